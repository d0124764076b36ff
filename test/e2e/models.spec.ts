import type { Page } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasData, scratchFile, scratchFolder } from '../support/files.ts'
import { createProject, expect, test, type App } from './support/index.ts'
import { semevalPart } from './support/projects.ts'

const run = (page: Page, id: number) => page.getByRole('row', { name: `Run ${id} ` })
const train = (page: Page) => page.getByRole('button', { name: /^Train (?!a first)/ })

async function predict(app: App, file: string) {
  const path = join(scratchFolder(), 'answers.txt')
  const dialog = app.page.getByRole('dialog')
  await app.answerOpenDialog(file)
  await app.answerSaveDialog(path)
  await dialog.getByRole('button', { name: 'Choose a file…' }).click()
  await dialog.getByLabel('Write predictions as').selectOption('answers')
  await dialog.getByRole('button', { name: 'Predict and save…' }).click()
  return path
}

test('runs are trained, set side by side and opened in Scores', async ({ app }) => {
  const { page } = app
  await app.openSample()
  await app.goTo('Models')
  await page.getByRole('button', { name: 'Train a first run' }).click()
  await expect(run(page, 1)).toContainText('seed 1')

  await page.getByLabel('Cost').fill('0,5')
  await expect(page.getByRole('alert')).toHaveText('Write a number, such as 0.5.')
  await expect(train(page)).toBeDisabled()
  await page.getByLabel('Cost').fill('-3')
  await expect(page.getByRole('alert')).toContainText('cost')

  await page.getByLabel('Cost').fill('0.5')
  await page.getByLabel('Seed').fill('7')
  await page.getByLabel('Replay the Label queue').check()
  await page.getByLabel('Labels', { exact: true }).fill('30')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(run(page, 2)).toContainText('cost 0.5, seed 7')
  await expect(page.getByRole('img', { name: /^F1 by labels.* 30 labels$/ })).toBeVisible()

  const f1 = await run(page, 1).getByRole('gridcell').locator('strong').textContent()
  await run(page, 1).click()
  await page.getByRole('button', { name: 'Open run 1 in Scores' }).click()
  await expect(page.getByLabel('Model to score')).toHaveValue('1')
  await expect(page.getByRole('region', { name: 'Score', exact: true })).toContainText(`F1 ${f1}`)
})

test('a run is applied to a file, and an unreadable one is explained', async ({ app }) => {
  const { page } = app
  await app.openSample()
  await app.goTo('Models')
  await train(page).click()
  await page.getByRole('button', { name: 'Apply to a file…' }).click()

  await predict(app, scratchFile('broken.json', '{"P1": [{"tokens": '))
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('broken.json')

  const lines = [
    '7\t"<e1>Ann Radcliffe</e1> was born in <e2>Holborn</e2>."',
    '9\t"<e1>Ann Radcliffe</e1> wrote <e2>The Italian</e2>."',
  ]
  const path = await predict(app, scratchFile('new.txt', lines.join('\n')))
  await expect(page.getByRole('dialog')).toContainText('Predicted 2 pairs into answers.txt')
  expect(readFileSync(path, 'utf8')).toMatch(/^7\t.+\n9\t.+\n$/)
})

test('SemEval: a run answers the test file', async ({ app }) => {
  test.skip(!hasData, 'The public corpora are not on this machine.')
  const { page } = app
  await createProject(app)
  await app.call('import.run', { paths: [semevalPart('TRAIN_FILE.TXT', 300)], split: 'train' })
  await app.goTo('Models')
  await train(page).click()
  await page.getByRole('button', { name: 'Apply to a file…' }).click()
  const path = await predict(app, semevalPart('TEST_FILE.txt', 200))
  await expect(page.getByRole('dialog')).toContainText('Predicted 200 pairs')
  expect(readFileSync(path, 'utf8')).toMatch(/^8001\t[\w-]+(\(e\d,e\d\))?$/m)
})
