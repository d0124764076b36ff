import type { Page } from '@playwright/test'
import type { FactStatus } from '../../../shared/corpus.ts'
import { hasData, scratchFile } from '../../support/files.ts'
import { createProject, expect, test, type App } from '../support/index.ts'
import { fewrelPart, semevalPart } from '../support/projects.ts'

const rows = (page: Page) => page.getByRole('listbox', { name: 'Facts' }).getByRole('option')
const readings = (page: Page) => rows(page).locator('.reading').allTextContents()
const selected = (page: Page) => page.getByRole('region', { name: 'Selected fact' })
const heading = (page: Page) => selected(page).getByRole('heading').first()
const report = (page: Page) => page.getByRole('status', { name: 'Last round' })
const tab = (page: Page, name: string) => page.getByRole('tab', { name })

/** What the project holds, as the screen would read it, with each rejection's reason. The labels' own facts are left out. */
async function stored(app: App, status: FactStatus) {
  const facts = await app.call('facts.list', { relation: 'wrote', status, offset: 0, limit: 1000 })
  return facts
    .filter(({ byLabels }) => !byLabels)
    .map(({ head, tail, reason }) => `${head} wrote ${tail}${reason ? ` (${reason})` : ''}`)
    .sort()
}

async function runRound(page: Page) {
  if (await report(page).isVisible()) await report(page).getByRole('button', { name: 'Dismiss' }).click()
  await expect(report(page)).toBeHidden()
  await expect(page.getByRole('button', { name: /^Run round/ })).toBeEnabled()
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(report(page)).toBeVisible()
}

async function openFacts(app: App) {
  await app.openSample()
  await app.goTo('Facts')
  await app.page.getByLabel('Relation', { exact: true }).selectOption('wrote')
}

async function firstRound(app: App) {
  await openFacts(app)
  await runRound(app.page)
  await expect(rows(app.page).nth(5)).toBeVisible()
}

const paste = (page: Page, text: string) =>
  page.getByLabel('Head').evaluate((input, text) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', text)
    input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
  }, text)

test('a rejected fact never returns, also after a restart', { tag: '@slow' }, async ({ app, relaunch }) => {
  const { page } = app
  await firstRound(app)
  await expect(selected(page).locator('mark').first()).toBeVisible()
  await expect(selected(page).locator('.ancestry')).toContainText('seed')

  const [rejected = '', accepted] = await readings(page)
  await page.keyboard.press('f')
  await page.keyboard.press('a')
  await expect(page.getByText('Accepted 50% of 2 reviewed')).toBeVisible()
  await runRound(page)
  expect(await stored(app, 'accepted')).toEqual([accepted])
  expect(await stored(app, 'pending')).not.toContain(rejected)

  const again = await relaunch(app, (await app.call('project.current', {}))?.path)
  await again.goTo('Facts')
  await again.page.getByLabel('Relation', { exact: true }).selectOption('wrote')
  await runRound(again.page)
  expect(await stored(again, 'pending')).not.toContain(rejected)
  await tab(again.page, 'Rejected').click()
  await expect(rows(again.page)).toHaveText([`${rejected}False`])
})

test('quick reviews land on the facts that were on screen, and can be undone', async ({ app }) => {
  const { page } = app
  await firstRound(app)
  const seen = await readings(page)
  for (const key of 'fabua') await page.keyboard.press(key)

  await expect.poll(() => stored(app, 'accepted')).toEqual([seen[1], seen[4]].sort())
  expect(await stored(app, 'rejected')).toEqual(
    [`${seen[0]} (false)`, `${seen[2]} (boundary)`, `${seen[3]} (unsupported)`].sort(),
  )

  // At a pause the rest take their new order, around the selected fact.
  await expect(async () => {
    const ranked = await app.call('facts.list', { relation: 'wrote', status: 'pending', offset: 0, limit: 4 })
    const rest = ranked.map(({ head, tail }) => `${head} wrote ${tail}`).filter((fact) => fact !== seen[5])
    expect((await readings(page)).slice(0, rest.length + 1)).toEqual([seen[5], ...rest])
  }).toPass()
  await expect(heading(page)).toHaveText(seen[5]!)

  await page.keyboard.press('ControlOrMeta+z')
  await expect(heading(page)).toHaveText(seen[4]!)
  expect(await stored(app, 'accepted')).toEqual([seen[1]])
})

test('seeds are typed, pasted, suggested and removed, and stay text', { tag: '@slow' }, async ({ app }) => {
  const { page } = app
  const markup = '<img src=x onerror=alert(1)>'
  await openFacts(app)
  const before = (await stored(app, 'seed')).length
  await page.keyboard.press('s')
  await page.keyboard.type(markup)
  await page.keyboard.press('Tab')
  await page.keyboard.type('Nothing\n')
  await expect(rows(page).first()).toHaveText(`${markup} wrote Nothing`)

  await paste(page, 'Franz Kafka\tThe Trial\nAlbert Camus, The Stranger')
  await expect(page.getByRole('alert')).toContainText('Line 2 has no tab')
  await paste(page, 'Franz Kafka\tThe Trial\r\n\r\n Albert Camus \tThe Stranger\t\r\n')
  await expect(rows(page)).toHaveCount(before + 3)
  await page.getByRole('group', { name: 'From your labels' }).getByRole('button').first().click()
  await expect(rows(page)).toHaveCount(before + 4)

  await runRound(page)
  await expect(report(page)).toContainText(`“${markup}” with “Nothing”`)
  await tab(page, 'Seeds').click()
  await rows(page).filter({ hasText: markup }).click()
  await page.keyboard.press('Delete')
  await expect.poll(() => stored(app, 'seed')).toHaveLength(before + 3)
  expect(await stored(app, 'seed')).not.toContain(`${markup} wrote Nothing`)
})

test('a round that finds nothing says why, and offers a way on', async ({ app }) => {
  const { page } = app
  const lines = ['Austen Emma', 'Stoker Dracula', 'Scott Ivanhoe'].map((names, index) => {
    const [head, tail] = names.split(' ')
    return `${index + 1}\t"<e1>${head}</e1> is the author of <e2>${tail}</e2>."\n`
  })
  await createProject(app)
  await app.call('import.run', { paths: [scratchFile('authors.txt', lines.join(''))] })
  await app.call('relations.add', { name: 'wrote' })
  await app.call('facts.seed', { relation: 'wrote', pairs: [{ head: 'Austen', tail: 'Emma' }] })
  await app.goTo('Facts')

  await page.getByRole('button', { name: 'Method: combined' }).click()
  await page.getByRole('radio', { name: 'dipre' }).click()
  await page.getByRole('button', { name: 'Use it' }).click()
  await runRound(page)
  await expect(report(page)).toContainText('found nothing')
  await page.getByRole('button', { name: 'Try patterns seen with a single fact' }).click()
  await expect(report(page)).toContainText(/Round 1 found \d+ new fact/)
  await expect(rows(page).first()).toBeVisible()
})

test('a fact is corrected, a pattern is accepted at once, and facts are exported', async ({ app }) => {
  const { page } = app
  await firstRound(app)
  const [found = ''] = await readings(page)
  await page.keyboard.press('c')
  await page.getByRole('dialog').getByLabel('Tail').fill('Another Book')
  await page.keyboard.press('Enter')
  const corrected = found.replace(/ wrote .*/, ' wrote Another Book')
  await expect.poll(() => stored(app, 'accepted')).toEqual([corrected])
  expect(await stored(app, 'rejected')).toEqual([`${found} (boundary)`])

  await tab(page, 'Patterns').click()
  await expect(page.getByRole('row', { selected: true })).toContainText(
    /(HEAD.*TAIL|TAIL.*HEAD).*For example/,
  )
  await page.keyboard.press('Enter')
  await expect(page.getByRole('group', { name: 'Pattern filter' })).toBeVisible()
  await expect(rows(page).first()).toBeVisible()
  const ofPattern = await readings(page)
  await page.keyboard.press('Shift+A')
  await expect(page.getByText('None of this pattern’s facts is pending')).toBeVisible()
  expect(await stored(app, 'accepted')).toEqual(expect.arrayContaining(ofPattern))

  expect(await app.export('triples')).toContain('Another Book')
})

test('rejecting a pattern shows what would go, and one undo brings it back', async ({ app }) => {
  const { page } = app
  await firstRound(app)
  await expect(selected(page).getByRole('region', { name: 'Line of descent' })).toContainText('seed')
  const before = await stored(app, 'pending')
  await selected(page)
    .getByRole('button', { name: /^Show its/ })
    .first()
    .click()
  await page.keyboard.press('Shift+X')
  await expect(page.getByRole('dialog')).toContainText(/withdraws \d+ pending fact/)
  expect(await stored(app, 'pending')).toEqual(before)
  await page.keyboard.press('Enter')
  await expect(page.getByText(/^Withdrew \d+ pending fact/)).toBeVisible()
  expect((await stored(app, 'pending')).length).toBeLessThan(before.length)
  await page.keyboard.press('ControlOrMeta+z')
  await expect.poll(() => stored(app, 'pending')).toEqual(before)
})

test(
  'an audit gives a precision, and false facts raise a warning of drift',
  { tag: '@slow' },
  async ({ app }) => {
    const { page } = app
    await firstRound(app)
    await tab(page, 'Audit').click()
    await page.getByRole('button', { name: 'Draw a sample' }).click()
    await expect(rows(page).nth(5)).toBeVisible()
    for (const key of 'aaau') await page.keyboard.press(key)
    await expect(page.getByRole('status', { name: 'Audit' })).toContainText(
      'Precision 75% (95% interval 30–95)',
    )

    const [pattern] = await app.call('facts.patterns', { relation: 'wrote' })
    const facts = await app.call('facts.list', {
      relation: 'wrote',
      status: 'pending',
      patternId: pattern!.id,
      offset: 0,
      limit: 4,
    })
    await app.call('facts.judge', { factIds: facts.map(({ id }) => id), status: 'rejected' })
    await tab(page, 'Pending').click()
    await expect(page.getByRole('status', { name: 'Drift' })).toContainText(
      /4 of its last \d facts were false/,
    )
  },
)

test('a project with no relation leads to one, and then to seeds', async ({ app }) => {
  const { page } = app
  await createProject(app)
  await app.goTo('Facts')
  await page.getByRole('button', { name: 'New relation…' }).click()
  await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill('cures')
  await page.keyboard.press('Enter')
  await expect(page.getByText('Start with a few facts that you know')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Start from the reading' })).toBeEnabled()
})

const corpora = [
  { name: 'SemEval', file: () => semevalPart('TRAIN_FILE.TXT', 1000), relation: 'Cause-Effect' },
  // P26 is Wikidata's "spouse".
  { name: 'FewRel', file: () => fewrelPart(60), relation: 'P26' },
]

for (const { name, file, relation } of corpora)
  test(`${name}: its labels are facts with their sentences`, { tag: '@slow' }, async ({ app }) => {
    test.skip(!hasData, 'The public corpora are not on this machine.')
    const { page } = app
    await createProject(app)
    await app.call('import.run', { paths: [file()] })
    await app.goTo('Facts')
    await page.getByLabel('Relation', { exact: true }).selectOption(relation)
    await expect(selected(page).locator('mark').first()).toBeVisible()
    const head = await heading(page).locator('bdi').first().innerText()
    expect(await app.export('triples')).toContain(head)
  })
