import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFile, scratchFolder } from '../../support/files.ts'
import { openTab, semevalFile } from '../support/corpus.ts'
import { createProject, expect, expectAccessible, labelScreen, test } from '../support/index.ts'

const fileOf = (name: string, from: number, count: number) =>
  scratchFile(
    name,
    semevalFile(
      ...Array.from({ length: count }, (_, index): [string, string] => {
        const n = from + index
        return n % 2
          ? [`<e1>Author${n}</e1> wrote <e2>Book${n}</e2>.`, 'wrote(e1,e2)']
          : [`<e1>Guest${n}</e1> sat beside <e2>Host${n}</e2>.`, 'Other']
      }),
    ),
  )

test('a development split is imported, searched and exported alone', async ({ app }) => {
  const { page } = app
  const dialog = page.getByRole('dialog')
  await createProject(app)
  await app.call('import.run', { paths: [fileOf('train.txt', 0, 20)], split: 'train' })
  await app.answerOpenDialog(fileOf('books_dev.txt', 18, 6))
  await app.goTo('Corpus')
  await page.getByRole('button', { name: 'Import', exact: true }).click()
  await expect(dialog.getByLabel('Split')).toHaveValue('dev')
  await dialog.getByRole('button', { name: 'Import', exact: true }).click()
  await expect(dialog).toContainText('The development split shares 2 sentences with the training split.')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('list', { name: 'Counts' })).toContainText('6 development documents')

  await openTab(app, 'Search')
  await page.getByLabel('Split').selectOption('dev')
  await expect(page.locator('.browse-result')).toHaveCount(6)

  const path = join(scratchFolder(), 'train.csv')
  await app.answerSaveDialog(path)
  await page.keyboard.press('ControlOrMeta+KeyE')
  await dialog.getByLabel('Format').selectOption('csv')
  await dialog.getByLabel('Split').selectOption('train')
  await dialog.getByLabel('Only labelled pairs').check()
  await expectAccessible(page)
  await dialog.getByRole('button', { name: 'Export…' }).click()
  await expect(dialog).toContainText('The training split has 18 labelled pairs.')
  expect(readFileSync(path, 'utf8').trim().split('\n')).toHaveLength(19)
})

test('a long sentence shows both entities, and "no rel" labels it', { tag: '@slow' }, async ({ app }) => {
  const { page } = app
  const filler = 'and then some more words followed '.repeat(40)
  const records = semevalFile([
    `First ${filler}<e1>Ann</e1> ${filler}wrote <e2>Emma</e2> ${filler}at last.`,
    'wrote(e1,e2)',
  ])
  await createProject(app)
  await app.call('import.run', { paths: [scratchFile('one.txt', records)], split: 'train' })
  const unlabelled = records.replace('First', 'Second').replace(/\nwrote\(.*/s, '\n')
  await app.call('import.run', { paths: [scratchFile('two.txt', unlabelled)], split: 'train' })
  await app.goTo('Label')
  const { sentence, pairId, stored } = labelScreen(app)
  await expect(sentence).toContainText('…')
  for (const mark of ['first', 'second'])
    await expect(sentence.locator(`[data-mark~=${mark}]`)).toBeInViewport({ ratio: 1 })

  const id = await pairId()
  await page.keyboard.type('no rel')
  await expect(page.getByRole('region', { name: 'Relations' }).locator('[aria-current]')).toContainText(
    'No relation',
  )
  await page.keyboard.press('Enter')
  await expect.poll(async () => (await stored(id)).mine).toMatchObject([{ relation: null }])
})
