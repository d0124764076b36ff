/** `npm run check:tutorial`: follows docs/tutorial.md in the real window, and takes its pictures anew. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, expectAccessible, labelScreen, test, type App } from '../e2e/support/index.ts'
import { entitiesQueue, listKeys } from '../e2e/support/sentences.ts'
import { root, scratchFile, scratchFolder } from '../support/files.ts'

async function picture({ page }: App, name: string) {
  for (const toast of await page.getByRole('button', { name: 'Dismiss', exact: true }).all())
    await toast.dispatchEvent('click')
  await page.mouse.move(0, 700)
  await expectAccessible(page)
  await page.screenshot({ path: join(root, 'docs/images', `${name}.png`) })
}

async function label(app: App) {
  const screen = labelScreen(app)
  async function nextSuggestion() {
    // Only a person can label a test pair.
    while ((await screen.stored(await screen.pairId())).blind) await screen.press('Space')
    await screen.advice.getByText('Enter').waitFor()
  }
  for (let taken = 0; taken < 10; taken++) await nextSuggestion().then(() => screen.press('Enter'))
  await nextSuggestion()
  await picture(app, 'label')
}

async function growFacts(app: App) {
  const { page } = app
  await page.keyboard.press('ControlOrMeta+Digit3')
  await page.getByRole('button', { name: 'Run the first round' }).click()
  await page.getByRole('region', { name: 'Evidence' }).waitFor()
  for (const accepted of [1, 2, 3]) {
    await page.keyboard.press('a')
    await expect(page.getByText(`Accepted 100% of ${accepted} reviewed`)).toBeVisible()
  }
  await page.getByRole('region', { name: 'Evidence' }).waitFor()
  await picture(app, 'facts')
  expect(await app.export('triples')).toContain('Jane Austen\twrote\tEmma')
}

async function compareModels(app: App) {
  const { page } = app
  await page.keyboard.press('ControlOrMeta+Digit5')
  for (const [index, name] of ['Live', 'Maximum entropy', 'Feature SVM'].entries()) {
    await page.getByRole('radio', { name }).click()
    await page.keyboard.press('ControlOrMeta+Enter')
    await expect(page.getByRole('row', { name: `Run ${index + 1}` })).toHaveAttribute('aria-selected', 'true')
  }
  await picture(app, 'models')
  await page.keyboard.press('c')
  await page.getByRole('list', { name: 'Differences' }).getByRole('listitem').first().waitFor()
  await picture(app, 'compare')

  const path = join(scratchFolder(), 'report.html')
  await app.answerSaveDialog(path)
  await page.keyboard.press('Shift+KeyE')
  await page.getByRole('dialog').waitFor()
  await page.keyboard.press('Enter')
  await page.getByText('Wrote the report').waitFor()
  expect(readFileSync(path, 'utf8')).toContain('Every two runs compared')
}

const drugs = ['cisplatin', 'lithium', 'heparin', 'warfarin', 'clozapine', 'amiodarone', 'isoniazid']
const diseases = [
  'nausea',
  'tremor',
  'hepatitis',
  'bleeding',
  'seizures',
  'anaemia',
  'rash',
  'neuropathy',
  'fever',
]
const frames = [
  'Within a week, DRUG had caused DISEASE in two of the patients.',
  'We report a case of DISEASE that was induced by DRUG.',
  'The dose of DRUG was not related to DISEASE in this group.',
  'Patients with DISEASE were excluded before DRUG was given.',
  'High doses of DRUG led to DISEASE, which resolved after withdrawal.',
]

/** Made-up abstracts of one sentence each. */
function writeAbstracts(from: number, count: number): string {
  const folder = scratchFolder()
  for (let n = from; n < from + count; n++) {
    const text = frames[n % 5]!.replace('DRUG', drugs[n % 7]!).replace('DISEASE', diseases[n % 9]!)
    writeFileSync(join(folder, `abstract-${n}.txt`), text)
  }
  return folder
}

const findMentions = (text: string) =>
  [...text.matchAll(/\w+/g)].flatMap(({ index: start, 0: word }) => {
    const type = drugs.includes(word) ? 'Drug' : diseases.includes(word) ? 'Disease' : undefined
    return type ? [{ start, end: start + word.length, type }] : []
  })

async function bringText(app: App) {
  const { page } = app
  const click = (name: string) => page.getByRole('button', { name }).last().click()
  await click('Close the project')
  await app.answerSaveDialog(join(scratchFolder(), 'abstracts.relata'))
  await page.getByRole('button', { name: 'New project' }).waitFor()
  await app.drop(writeAbstracts(0, 120))
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Import/ })
    .click()
  await click('Name your entity types…')
  await page.getByLabel('Types', { exact: true }).fill('Drug, Disease')
  await page.keyboard.press('Enter')

  const queue = entitiesQueue(app)
  for (let checked = 0; checked < 20; checked++) {
    await app.call('checks.guess', { sentenceId: (await queue.read()).sentenceId })
    if (checked === 17) {
      await expect(queue.text.locator('mark')).toHaveCount(2)
      await picture(app, 'entities')
    }
    const sentence = await queue.read()
    const keys = listKeys({ ...sentence, mentions: [] }, findMentions(sentence.text), ['Drug', 'Disease'])
    await queue.leave(sentence, ['Shift+Backspace', ...keys, 'Enter'])
  }

  await click('Add a relation…')
  await page.keyboard.type('causes')
  await page.getByRole('group', { name: 'Head types' }).getByRole('button', { name: 'Drug' }).click()
  await page.getByRole('group', { name: 'Tail types' }).getByRole('button', { name: 'Disease' }).click()
  await click('Add relation')
  await click('Label pairs')
  const pairs = labelScreen(app)
  for (let labelled = 0; labelled < 25; labelled++) {
    const { text } = await pairs.stored(await pairs.pairId())
    await pairs.press(/caused|induced|led to/.test(text) ? 'Digit1' : 'Digit0')
  }

  const [table, nextTable] = [scratchFile('table.csv', ''), scratchFile('next.csv', '')]
  await page.keyboard.press('ControlOrMeta+Shift+KeyA')
  await click('Train and apply')
  await app.answerSaveDialog(table)
  await click('Export the table…')
  await page.getByText('Wrote the table of facts').waitFor()
  expect(readFileSync(table, 'utf8')).toContain('cisplatin,causes,nausea')

  await page.keyboard.press('ControlOrMeta+Digit5')
  await click('Apply to a file or folder…')
  await app.answerOpenDialog(writeAbstracts(200, 1))
  await click('A folder…')
  await app.answerSaveDialog(nextTable)
  await click('Predict and save…')
  await click('Done')
  expect(readFileSync(nextTable, 'utf8')).toContain('clozapine,causes,hepatitis')
}

test('the tutorial can be followed', async ({ app }) => {
  await app.setTheme('light')
  await app.openSample()
  await app.page.getByRole('button', { name: 'Dismiss the tour' }).click()
  for (const step of [label, growFacts, compareModels, bringText]) await step(app)
})
