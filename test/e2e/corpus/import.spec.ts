import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { data, hasData, scratchFile, scratchFolder } from '../../support/files.ts'
import { semevalFile } from '../support/corpus.ts'
import { createProject, expect, labelScreen, test, type App } from '../support/index.ts'

const storm = ['The <e1>storm</e1> caused a <e2>flood</e2>.', 'Cause-Effect(e1,e2)'] as const
const jar = ['A <e1>jar</e1> stood by the <e2>door</e2>.', 'Other'] as const

const dialogOf = ({ page }: App) => page.getByRole('dialog')
const press = (app: App, name: string) => dialogOf(app).getByRole('button', { name, exact: true }).click()
const summaryOf = (app: App) => app.call('corpus.summary', {})

async function confirm(app: App) {
  await press(app, 'Import')
  await expect(dialogOf(app).getByRole('heading', { name: 'Imported' })).toBeVisible({ timeout: 120_000 })
}

test.beforeEach(async ({ app }) => {
  await createProject(app)
  await app.goTo('Corpus')
  await app.page.getByRole('heading', { name: 'Bring your text' }).waitFor()
})

test('a file is previewed, imported with its broken record named, and exported', async ({ app }) => {
  const dialog = dialogOf(app)
  const markup = ['<img src=x onerror=alert(1)> The <e1>tag</e1> is <e2>text</e2>.', 'Other'] as const
  const path = scratchFile(
    'my_train.txt',
    semevalFile(storm, ['Only <e1>one</e1> is marked.', 'Other'], markup),
  )
  await app.answerOpenDialog(path)
  await app.page.keyboard.press('Control+KeyI')
  await expect(dialog.locator('[data-mark=second]').first()).toHaveText('flood')
  await expect(dialog.getByLabel('First records')).toContainText('<img src=x onerror=alert(1)>')
  await expect(dialog.getByLabel('Problems')).toContainText('my_train.txt, line 5')
  await expect(dialog.getByLabel('Split')).toHaveValue('train')

  await dialog.getByLabel('Refuse if any record is broken').check()
  await press(app, 'Import')
  await expect(dialog.getByRole('alert')).toContainText('line 5')
  expect((await summaryOf(app)).documents).toBe(0)

  await dialog.getByLabel('Refuse if any record is broken').uncheck()
  await dialog.getByLabel('Annotator').fill('Ines')
  await confirm(app)
  await expect(dialog).toContainText('1 broken record left out')
  expect(await summaryOf(app)).toMatchObject({ labels: 2, annotators: ['Ines'] })
  await press(app, 'Done')

  const out = join(scratchFolder(), 'answers.txt')
  await app.answerSaveDialog(out)
  await app.page.keyboard.press('Control+KeyE')
  await dialog.getByLabel('Format').selectOption('answers')
  await press(app, 'Export…')
  await expect(dialog.getByRole('list', { name: 'Left out' })).toBeVisible()
  expect(readFileSync(out, 'utf8')).toContain('1\tCause-Effect(e1,e2)')
})

test('an unreadable file is refused, read afresh once mended, and adds nothing the second time', async ({
  app,
}) => {
  const path = scratchFile('pairs.txt', '')
  await app.drop(path)
  await expect(dialogOf(app).getByRole('alert')).toContainText('empty')
  await expect(dialogOf(app).getByRole('button', { name: 'Import', exact: true })).toBeDisabled()
  await press(app, 'Cancel')

  writeFileSync(path, semevalFile(storm, jar))
  await app.drop(path)
  await confirm(app)
  await press(app, 'Done')
  await app.drop(path)
  await press(app, 'Import')
  await expect(dialogOf(app)).toContainText('Nothing new to import')
})

test('another encoding is one click away', async ({ app }) => {
  await app.drop(scratchFile('sisters.txt', Buffer.from('Emily Brontë kept a café in Haworth.\n', 'latin1')))
  await expect(dialogOf(app)).toContainText('line 1: the text is not valid UTF-8.')
  await press(app, 'Windows-1252')
  await expect(dialogOf(app).getByLabel('First records')).toContainText('Brontë kept a café')
  await confirm(app)
  await press(app, 'Define relations')
  await expect(app.page.getByRole('heading', { name: 'What do you want to find?' })).toBeVisible()
})

test('the roles of fields are changed by hand, saved and loaded', async ({ app }) => {
  const dialog = dialogOf(app)
  const role = (path: string) => dialog.getByLabel(`Role of ${path}`, { exact: true })
  const arc = (name: string) => dialog.getByRole('img', { name })
  await app.drop(scratchFile('sheet.csv', 'text;who;what;how\nIda painted the gate.;Ida;gate;painted\n'))
  await expect(arc('Ida, painted, gate')).toBeVisible()
  await press(app, 'Cancel')

  await app.drop(join(import.meta.dirname, '../../fixtures/layouts/wrapped-in-german.json'))
  await expect(arc('Kitewell, based_in, Dorn')).toBeVisible()
  await dialog.getByText('Roles of the fields').click()
  // Between these two steps the records have no head, and the mapper must stay open.
  await role('kanten[].erste').selectOption('tailKey')
  await role('kanten[].zweite').selectOption('headKey')
  await expect(arc('Dorn, based_in, Kitewell')).toBeVisible()

  const saved = join(scratchFolder(), 'mapping.json')
  await app.answerSaveDialog(saved)
  await press(app, 'Save…')
  await expect(dialog).toContainText('Saved as mapping.json')
  await press(app, 'Start again')
  await expect(arc('Kitewell, based_in, Dorn')).toBeVisible()
  await app.answerOpenDialog(saved)
  await press(app, 'Load…')
  await expect(arc('Dorn, based_in, Kitewell')).toBeVisible()
  await confirm(app)
  expect(await summaryOf(app)).toMatchObject({ documents: 2, mentions: 5, labels: 3 })
})

test('a cancelled import leaves the project as it was', async ({ app }) => {
  const many = Array.from({ length: 60_000 }, (_, day) => [`Day ${day}: ${storm[0]}`, storm[1]] as const)
  await app.drop(scratchFile('days.txt', semevalFile(...many)))
  await press(app, 'Import')
  await expect(dialogOf(app).getByRole('progressbar')).toHaveAttribute('value', /^0\.\d+/)
  await press(app, 'Cancel')
  await expect(dialogOf(app)).toContainText('cancelled')
  expect(await summaryOf(app)).toMatchObject({ documents: 0, labels: 0 })
})

test.describe('public corpora', { tag: '@slow' }, () => {
  test.skip(!hasData, 'The data folder is absent.')

  test('SemEval’s test file comes in as the test split', async ({ app }) => {
    await app.drop(data('semeval2010-task8/TEST_FILE_FULL.TXT'))
    await expect(dialogOf(app).getByLabel('Split')).toHaveValue('test')
    await confirm(app)
    await expect(dialogOf(app)).toContainText('2,717 labels')
    expect((await app.call('corpus.search', { filter: { split: 'train' }, limit: 1 })).items).toEqual([])
  })

  async function labelWithStarters(app: App) {
    await press(app, 'Define relations')
    for (const name of ['born in', 'wrote']) {
      await app.page.getByRole('button', { name: `${name} Add` }).click()
      await app.page.getByRole('rowheader', { name }).waitFor()
    }
    await app.page.getByRole('button', { name: 'Start labelling' }).click({ timeout: 120_000 })
    for (let pairs = 0; pairs < 5; pairs++) {
      const { first, second } = await labelScreen(app).press('Space')
      expect(['Person Place', 'Person Work']).toContain([first.type, second.type].sort().join(' '))
    }
  }

  test('a Latin-1 book goes from a drop to labelling people with places and titles', async ({ app }) => {
    await app.drop(data('text/cousin-biographical-dictionary.latin1.txt'))
    await press(app, 'Windows-1252')
    await confirm(app)
    await labelWithStarters(app)
  })

  test('a folder of web pages does too, with their addresses', async ({ app }) => {
    await app.drop(data('web'))
    await expect(dialogOf(app).getByRole('heading', { name: 'Import 7 files' })).toBeVisible()
    await confirm(app)
    const { items } = await app.call('corpus.documents', { limit: 10 })
    expect(items.map(({ url }) => url)).toContain('https://en.wikipedia.org/wiki/Mozilla')
    await labelWithStarters(app)
  })
})
