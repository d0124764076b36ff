import { scratchFile } from '../../support/files.ts'
import { openTab } from '../support/corpus.ts'
import { createProject, expect, expectAccessible, test } from '../support/index.ts'

const articles = [
  ['Radium found', '1898-12-26', 'Le Temps', 'Marie Curie', 'Paris'],
  ['A new engine', '1843-09-01', 'The Times', 'Ada Lovelace', 'London'],
  ['On light', '1905-06-09', 'Le Temps', 'Albert Einstein', 'Bern'],
].map(([title, date, source, person = '', place = '']) => {
  const text = `${person} worked in ${place}, where the news of that work was first printed.`
  const entity = (id: number, label: string, name: string) => {
    const start = text.indexOf(name)
    return { id, label, start_offset: start, end_offset: start + name.length }
  }
  return { title, date, source, text, entities: [entity(1, 'Person', person), entity(2, 'Place', place)] }
})

test('documents are filtered by their fields, removed after a preview, and brought back', async ({ app }) => {
  const { page } = app
  await createProject(app)
  const file = scratchFile('news.jsonl', articles.map((article) => JSON.stringify(article)).join('\n'))
  await app.call('import.run', { paths: [file], split: 'train' })
  await app.call('relations.add', { name: 'worked in' })
  await app.call('corpus.link', { headId: 1, tailId: 2, relation: 'worked in' })
  await openTab(app, 'Documents')
  const rows = page.getByRole('list', { name: 'Documents' }).getByRole('button')
  await expect(rows).toHaveText([
    /Radium found.*Marie Curie worked in Paris.*1 of 1$/,
    /A new engine/,
    /On light.*0 of 1$/,
  ])
  await page.getByRole('combobox', { name: 'Order' }).selectOption({ label: 'By “date”' })
  await expect(rows).toHaveText([/A new engine/, /Radium found/, /On light/])

  const dialog = page.getByRole('dialog')
  await page.getByRole('button', { name: 'Fields…' }).click()
  await dialog.getByRole('combobox', { name: 'Field' }).selectOption('date')
  await dialog.getByLabel('From').fill('1850')
  await page.keyboard.press('Enter')
  await expect(rows).toHaveText([/Radium found/, /On light/])
  await rows.first().click()
  await expect(page.getByLabel('Fields', { exact: true })).toContainText('Le Temps')
  await page.getByRole('button', { name: 'Close the document' }).click()

  await page.getByRole('checkbox', { name: 'Choose Radium found' }).check()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Remove…' }).click()
  await expect(dialog).toContainText('1 label, of which 1 given in Relata')
  await expect(dialog).toContainText('Marie Curie worked in Paris')
  await dialog.getByRole('button', { name: 'Remove' }).click()
  await expect(rows).toHaveText([/On light/])
  await page.getByRole('button', { name: 'Undo remove “Radium found”' }).click()
  await expect(rows).toHaveText([/Radium found.*1 of 1$/, /On light/])

  await openTab(app, 'Search')
  await page.getByRole('button', { name: 'Fields…' }).click()
  await dialog.getByRole('combobox', { name: 'Field' }).selectOption('source')
  await dialog.getByLabel('Value').fill('the times')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('list', { name: 'Sentences' }).getByRole('button')).toHaveText([/Ada Lovelace/])

  await openTab(app, 'Documents')
  await page.getByRole('button', { name: 'Imports' }).click()
  await dialog.getByRole('button', { name: 'Remove news.jsonl' }).click()
  await expect(dialog).toContainText('3 documents, with 3 sentences')
  await dialog.getByRole('button', { name: 'Remove' }).click()
  await expect(page.getByText('Bring your text')).toBeVisible()
})
