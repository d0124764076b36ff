import type { Page } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { computeEstimate, type Metric } from '../../../shared/metrics/types.ts'
import { data, hasData, scratchFile, scratchFolder } from '../../support/files.ts'
import { createProject, expect, expectAccessible, test, type App } from '../support/index.ts'
import { semevalPart } from '../support/projects.ts'

const headline = (page: Page) => page.getByRole('region', { name: 'Score', exact: true })
const matrix = (page: Page) => page.getByRole('grid', { name: 'Confusion matrix' })
const sentences = (page: Page) => page.getByRole('region', { name: 'Sentences' })

/** Waits until the headline gives the live model's score under a metric. */
async function expectHeadline(app: App, metric: Metric) {
  await expect(async () => {
    const { learning, evaluation } = await app.call('live.status', {})
    expect(learning).toBe(false)
    const { f1, low, high } = computeEstimate(evaluation!.estimates!, metric)
    const text = await headline(app.page).textContent({ timeout: 1000 })
    expect(text).toContain(
      `F1 given the entities ${f1.toFixed(1)}95% interval ${low.toFixed(1)}–${high.toFixed(1)}`,
    )
  }).toPass({ timeout: 90_000 })
}

test('the switches choose the metric, which the project keeps', async ({ app }) => {
  const { page } = app
  await app.openSample()
  await app.goTo('Scores')
  await expectHeadline(app, { direction: 'halfDirected', average: 'micro', countOther: false })
  await expect(page.getByRole('img', { name: /^F1 by training pairs/ }).locator('svg')).toBeVisible()
  const classes = page.getByRole('region', { name: 'By relation' }).getByRole('rowheader')
  await expect(classes).toHaveText(['born in', 'founded', 'wrote'])
  await expectAccessible(page)

  for (const key of 'mdo') await page.keyboard.press(key)
  const switched = { direction: 'undirected', average: 'macro', countOther: true } as const
  await expectHeadline(app, switched)
  await expect(classes).toHaveText(['born in', 'founded', 'wrote', 'No relation'])
  expect((await app.call('project.current', {}))?.settings.metric).toEqual(switched)

  await page.getByRole('radio', { name: 'Directed', exact: true }).click()
  await expect(classes.getByRole('img', { name: 'reversed' }).first()).toBeVisible()
})

test('a cell opens its sentences by keyboard, and a sentence opens in Label', async ({ app }) => {
  const { page } = app
  await app.openSample()
  await app.goTo('Scores')
  await page.getByRole('tab', { name: 'Confusion matrix' }).click()
  await expect(page.getByText('really a development set')).toBeVisible()

  await app.setTheme('dark')
  await page.keyboard.press('ArrowDown')
  await expect(matrix(page).getByRole('gridcell').first()).toBeFocused()
  await page.keyboard.press('ArrowDown')
  const cell = matrix(page).getByRole('row').nth(2).getByRole('gridcell', { selected: true })
  await expect(sentences(page).getByRole('listitem')).toHaveCount(Number(await cell.textContent()))
  await expectAccessible(page)

  const text = await sentences(page).locator('.marked-text').first().textContent()
  await page.keyboard.press('l')
  await expect(page.locator('[data-pair-id]')).toContainText(text!)
})

test('with too few test pairs there is no number, but a way to get one', async ({ app }) => {
  const { page } = app
  await createProject(app)
  await app.goTo('Scores')
  await expect(page.getByRole('heading', { name: 'Too few test pairs for a score' })).toBeVisible()
  await expect(headline(page)).toHaveCount(0)
  await page.getByRole('button', { name: 'Label pairs' }).click()
  await expect(page.getByRole('heading', { name: 'Label', level: 1 })).toBeVisible()
})

test('an outside system is scored, compared, sliced and reported', async ({ app }) => {
  const { page } = app
  const ids = Array.from({ length: 60 }, (_, index) => index + 1)
  const labelOf = (id: number) => (id % 2 ? 'wrote(e1,e2)' : 'Other')
  const corpus = ids.map((id) => `${id}\t"<e1>A${id}</e1> and <e2>B${id}</e2>."\n${labelOf(id)}\n`).join('')
  await createProject(app)
  await app.call('import.run', { paths: [scratchFile('test.txt', corpus)], split: 'test' })
  await app.goTo('Scores')
  await page.keyboard.press('4')
  await expect(page.getByRole('heading', { name: 'A comparison needs two runs' })).toBeVisible()
  const nothing = scratchFile('silent.txt', ids.map((id) => `${id}\tOther\n`).join(''))
  await app.call('runs.addOutside', { file: nothing })

  const dialog = page.getByRole('dialog')
  const answers = ids.slice(0, -1).map((id) => `${id}\t${labelOf(id)}\t0.${id}\n`)
  await app.answerOpenDialog(scratchFile('rival.txt', answers.join('')))
  await page.keyboard.press('Shift+I')
  await dialog.getByRole('button', { name: 'Choose a file…' }).click()
  await dialog.getByRole('button', { name: 'Score', exact: true }).click()
  await expect(dialog).toContainText('No answer for 1 test pair, such as id 60')
  await dialog.getByRole('button', { name: 'Done' }).click()

  await expect(page.getByRole('region', { name: 'Difference', exact: true })).toContainText(
    /\+100\.0.*p = 0\.0001/,
  )
  await page.keyboard.press(']')
  await expect(sentences(page).getByRole('listitem')).toHaveCount(10)
  await page.keyboard.press('n')
  await expect(sentences(page).getByRole('listitem').nth(1)).toHaveAttribute('aria-current', 'true')
  await expectAccessible(page)
  await page.keyboard.press('3')
  await expect(page.getByRole('img', { name: /^Precision by recall/ }).locator('svg')).toBeVisible()
  await expect(page.getByRole('row', { name: /^Seen/ })).toContainText('Too few pairs')
  await expectAccessible(page)

  const path = join(scratchFolder(), 'report.html')
  await app.answerSaveDialog(path)
  await page.keyboard.press('Shift+E')
  await dialog.getByRole('button', { name: 'Export…' }).click()
  await expect(dialog).toHaveCount(0)
  expect(readFileSync(path, 'utf8')).toContain('Run 2 is better')
  const tops = await page
    .locator('.screen-header')
    .getByRole('tab')
    .or(page.getByLabel('Model to score'))
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().top))
  expect(Math.max(...tops) - Math.min(...tops)).toBeLessThan(5)
})

test('of 300 relations, only the rows near the view exist', async ({ app }) => {
  const { page } = app
  const names = Array.from({ length: 300 }, (_, index) => `kind${100 + index}`)
  const records = names.map((name, id) => `${id}\t"<e1>A${id}</e1> and <e2>B${id}</e2>."\n${name}(e1,e2)\n`)
  await createProject(app)
  await app.call('import.run', { paths: [scratchFile('test.txt', records.join(''))], split: 'test' })
  const answers = names.map((name, id) => `${id}\t${name}(e1,e2)\n`)
  await app.call('runs.addOutside', { file: scratchFile('answers.txt', answers.join('')) })
  await app.goTo('Scores')
  await page.getByLabel('Model to score').selectOption('1')

  for (const [tab, table] of [
    ['Overview', page.getByRole('table', { name: 'Classes' })],
    ['Confusion matrix', matrix(page)],
  ] as const) {
    await page.getByRole('tab', { name: tab }).click()
    await table.locator('..').evaluate((frame) => frame.scrollTo(0, frame.scrollHeight))
    await expect(table.getByRole('rowheader').last()).toHaveText('kind399')
    expect(await table.getByRole('row').count()).toBeLessThan(60)
  }
})

test(
  'SemEval: the most confused classes are in sight, and a large cell is paged',
  { tag: '@slow' },
  async ({ app }) => {
    test.skip(!hasData, 'The public corpora are not on this machine.')
    const { page } = app
    await createProject(app)
    await app.call('import.run', { paths: [data('semeval2010-task8/TEST_FILE_FULL.TXT')], split: 'test' })
    await app.call('import.run', { paths: [semevalPart('TRAIN_FILE.TXT', 600)], split: 'train' })
    await app.goTo('Scores')
    await expectHeadline(app, (await app.call('project.current', {}))!.settings.metric)
    await expect(headline(page)).toContainText('Test pairs2,717')

    await page.keyboard.press('2')
    await expect(matrix(page).getByRole('rowheader')).toHaveCount(16)
    await expect(matrix(page).getByRole('gridcell').last()).toBeInViewport({ ratio: 1 })
    await page.getByLabel('Show all 19 classes').check()
    await expect(matrix(page).getByRole('rowheader')).toHaveCount(19)
    await matrix(page).getByTitle('Cause-Effect predicted as Cause-Effect:').click()
    const first = sentences(page).getByRole('listitem').first()
    const opening = await first.textContent()
    await page.keyboard.press(']')
    await expect(sentences(page)).toContainText('21–40 of')
    await expect(first).not.toHaveText(opening!)
  },
)
