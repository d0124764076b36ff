import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFile, scratchFolder } from '../../support/files.ts'
import { pick, semevalFile } from '../support/corpus.ts'
import { createProject, expect, expectAccessible, test } from '../support/index.ts'

const labelled = semevalFile(
  ['<e1>Austen</e1> wrote <e2>Emma</e2>.', 'wrote(e1,e2)'],
  ['<e1>Austen</e1> lived in <e2>Bath</e2>.', 'lived-in(e1,e2)'],
)
const proposed =
  'head,relation,tail,status,confidence\nShelley,lived-in,Bath,pending,0.6\nR&D,wrote,Notes,pending,0.2'

test('the graph is explored, reviewed and saved, and leads to the table and to an entity’s page', async ({
  app,
}) => {
  const { page } = app
  const size = page.getByRole('status', { name: 'Size of the graph' })
  const fact = page.getByRole('region', { name: 'Selected fact' })
  const entity = page.getByRole('region', { name: 'Selected entity' })
  const press = (key: string) => page.keyboard.press(key)
  await createProject(app)
  await app.goTo('Graph')
  await expect(page.getByRole('heading', { name: 'No facts yet' })).toBeVisible()
  await app.call('import.run', {
    paths: [scratchFile('a.txt', labelled), scratchFile('facts.csv', proposed)],
  })
  await expect(size).toHaveText('2 facts, 3 entities')
  await press('Shift+KeyP')
  await expect(size).toHaveText('4 facts, 6 entities')

  const svg = join(scratchFolder(), 'graph.svg')
  await app.answerSaveDialog(svg)
  await page.getByRole('button', { name: 'Save as SVG…' }).click()
  await expect(page.getByText('Wrote the graph')).toBeVisible()
  const texts = await page.evaluate(
    (source) =>
      [...new DOMParser().parseFromString(source, 'image/svg+xml').querySelectorAll('text')].map(
        (each) => each.textContent,
      ),
    readFileSync(svg, 'utf8'),
  )
  expect(texts).toEqual(expect.arrayContaining(['Austen', 'R&D', 'lived-in']))

  await press('KeyT')
  await pick(app, 'Emma')
  await pick(app, 'Shelley')
  await expect(page.getByText('1 path between Emma and Shelley, the shortest of 3 steps.')).toBeVisible()

  // A lone fact lies across the middle of the picture.
  await press('Slash')
  await pick(app, 'Emma')
  await expect(size).toHaveText('1 fact, 2 entities')
  await page.locator('[data-state=painted]').waitFor({ state: 'attached' })
  const canvas = page.getByRole('application')
  const { width, height } = (await canvas.boundingBox())!
  await canvas.click({ position: { x: width / 2, y: height / 2 } })
  await expect(fact.locator('.marked-text')).toHaveText('Austen wrote Emma.')
  await expectAccessible(page)
  await press('KeyF')
  await expect(size).toHaveText('0 facts, 1 entity')
  await press('ControlOrMeta+KeyZ')
  await expect(size).toHaveText('1 fact, 2 entities')

  await press('Escape')
  await press('ArrowLeft')
  await press('ArrowLeft')
  await expect(entity.getByRole('heading').first()).toHaveText('Austen')
  await press('KeyE')
  await expect(size).toHaveText('2 facts, 3 entities')
  await press('Enter')
  await expect(page.getByRole('region', { name: 'Mentions' }).getByRole('listitem')).toHaveCount(2)
  await press('Escape')
  await expect(size).toHaveText('2 facts, 3 entities')

  await press('Digit2')
  const rows = page.getByRole('row').filter({ has: page.getByRole('gridcell') })
  await page.getByLabel('Search facts').fill('bath')
  await expect(rows).toHaveText([/^Austen.*Accepted/, /^Shelley.*Pending~60%/])
  await page.getByRole('button', { name: 'Confidence' }).click()
  await expect(rows.first()).toContainText('Shelley')
  await press('KeyJ')
  await expect(fact).toContainText('Shelley')
  await press('KeyA')
  await expect(rows).toHaveText([/Accepted/, /Accepted/])
})
