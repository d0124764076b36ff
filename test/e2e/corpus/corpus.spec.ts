import type { Locator } from '@playwright/test'
import { slice } from '../../../shared/text.ts'
import { scratchFile } from '../../support/files.ts'
import { openTab, pick, semevalFile } from '../support/corpus.ts'
import { createProject, expect, expectAccessible, labelScreen, test, type App } from '../support/index.ts'

/** The texts here name nobody, so the tagger marks nothing, and no test need wait for the analysis. */
async function importText(app: App, text: string) {
  await createProject(app)
  await app.call('import.run', { paths: [scratchFile('notes.txt', text)], split: 'train' })
}

/** Marks by hand, since a job would have to wait for the analysis. */
async function markTerms(app: App, type: string, ...terms: string[]) {
  for (const term of terms) {
    const { items } = await app.call('corpus.search', { filter: { query: term }, limit: 10 })
    for (const { id, text } of items) {
      const start = text.indexOf(term)
      await app.call('mentions.add', { sentenceId: id, span: { start, end: start + term.length }, type })
    }
  }
}

async function openDocument(app: App) {
  await openTab(app, 'Documents')
  await app.page.getByRole('list', { name: 'Documents' }).getByRole('button').click()
  const text = app.page.getByRole('region', { name: 'Text' })
  await text.locator('[data-position="0"]').waitFor()
  return { text, inspector: app.page.getByRole('complementary', { name: 'Selection' }) }
}

/** Each mention as its offsets cut it from its sentence, with its type. */
async function marked(app: App) {
  const { items } = await app.call('corpus.search', { filter: {}, limit: 1000 })
  return items.flatMap(({ text, mentions }) =>
    mentions.map(({ spans, type }) => `${spans.map((span) => slice(text, span)).join()}/${type}`),
  )
}

/** Drags the pointer over some letters, which must lie in one text node. */
async function dragOver({ page }: App, text: Locator, letters: string) {
  const ends = await text.evaluate((element, sought) => {
    const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
    let node = nodes.nextNode()
    while (node && !node.textContent?.includes(sought)) node = nodes.nextNode()
    if (!node?.textContent) throw new Error(`"${sought}" is not shown.`)
    const start = node.textContent.indexOf(sought)
    return [start, start + sought.length].map((offset) => {
      const caret = new Range()
      caret.setStart(node, offset)
      const { x, y, height } = caret.getBoundingClientRect()
      return { x, y: y + height / 2 }
    })
  }, letters)
  for (const [index, { x, y }] of ends.entries()) {
    await page.mouse.move(x, y)
    await (index === 0 ? page.mouse.down() : page.mouse.up())
  }
}

/** Scrolls a virtual list a step at a time, letting each step be drawn, until it shows the words. */
async function scrollDownTo(list: Locator, words: string, step = 500) {
  await list.evaluate(
    async (element, { words, step }) => {
      const frame = () => new Promise(requestAnimationFrame)
      while (!element.textContent.includes(words)) {
        element.closest('.scroll')?.scrollBy(0, step)
        await frame().then(frame)
      }
    },
    { words, step },
  )
}

const eats = { name: 'eats', reading: '{head} eats {tail}' }

const filler = (count: number) =>
  Array.from({ length: count }, (_, day) => `It rained for ${day + 2} days.`).join('\n\n')

test('search highlights, filters, reads on as it scrolls, and opens a document at its sentence', async ({
  app,
}) => {
  const { page } = app
  await importText(app, `${filler(400)}\n\nAt last a heron caught an eel.\n\n${filler(60)}`)
  await markTerms(app, 'Animal', 'heron', 'eel')
  await app.call('relations.add', eats)
  const storm = semevalFile(['A <e1>storm</e1> brought the <e2>flood</e2>.', 'causes(e1,e2)'])
  await app.call('import.run', { paths: [scratchFile('storm.txt', storm)], split: 'test' })
  const results = page.getByRole('list', { name: 'Sentences' })

  await page.keyboard.press('Control+KeyF')
  await scrollDownTo(results, 'for 130 days')
  expect(await results.getByRole('listitem').count()).toBeLessThan(50)

  await page.getByLabel('Relation', { exact: true }).selectOption('causes')
  await expect(results.getByRole('listitem')).toHaveText([/storm causes\W+flood/])
  await page.getByLabel('Split').selectOption('train')
  await page.getByRole('button', { name: 'Clear the search' }).click()

  await page.getByRole('searchbox').fill('hero*')
  await expect(results.locator('mark')).toHaveText(['heron'])
  await results.getByRole('button').click()
  await expect(page.locator('[aria-current] [data-position="400"]')).toBeInViewport()
  expect(await page.locator('[data-position]').count()).toBeLessThan(60)

  await page.getByRole('button', { name: 'Close the document' }).click()
  await page.getByRole('button', { name: 'Label these' }).click()
  await expect(labelScreen(app).sentence).toContainText('heron')
})

test('selected letters become a mention of whole words, after emoji, CRLF and right-to-left text', async ({
  app,
}) => {
  await importText(
    app,
    'The 👩‍👩‍👧 family 🎉 kept a\r\ngrey he\u0301ron’s egg, and wrote שלום עולם on a stone.\r\n',
  )
  const { text, inspector } = await openDocument(app)

  await dragOver(app, text, 'ey he')
  await expect(inspector.getByRole('heading', { level: 3 })).toHaveText('grey he\u0301ron')
  await app.page.keyboard.press('KeyT')
  await pick(app, 'Thing')
  await expect(text.getByRole('button', { name: /grey.*Thing/ })).toBeVisible()

  for (const letters of ['ול', 'ton', 'ron']) {
    await dragOver(app, text, letters)
    await inspector.getByRole('button', { name: 'Thing' }).click()
    await expect(inspector).toContainText('Marked by hand')
  }
  expect(await marked(app)).toEqual([
    'grey he\u0301ron/Thing',
    'he\u0301ron/Thing',
    'עולם/Thing',
    'stone/Thing',
  ])
})

test('mentions are marked, retyped, related and rejected by keyboard alone', async ({ app }) => {
  const { keyboard } = app.page
  await importText(app, 'The grey heron caught an eel. An eel is slippery. Every eel knows it.')
  await markTerms(app, 'Fish', 'eel')
  await app.call('relations.add', eats)
  const { text, inspector } = await openDocument(app)

  for (const key of ['Alt+ArrowRight', 'Alt+ArrowRight', 'Shift+ArrowRight', 'Digit1'])
    await keyboard.press(key)
  await expect(inspector).toContainText('Marked by hand')
  await keyboard.press('KeyT')
  await pick(app, 'Bird')
  await expect(text.getByRole('button', { name: 'grey heron, Bird' })).toBeVisible()

  for (const key of ['Enter', 'ArrowRight', 'Shift+Digit1']) await keyboard.press(key)
  await expect(text.getByRole('button', { name: 'eel eats grey heron' })).toBeVisible()
  await keyboard.press('Delete')
  await expect(text.getByRole('button', eats)).toBeHidden()
  await keyboard.press('Slash')
  await pick(app, 'eats')
  await expect(text.getByRole('button', { name: 'grey heron eats eel' })).toBeVisible()

  for (const key of ['Escape', 'ArrowRight', 'Delete']) await keyboard.press(key)
  await expect(text.getByRole('button', { name: 'eel, Fish' })).toHaveCount(2)
  for (const key of ['ArrowRight', 'Shift+Delete']) await keyboard.press(key)
  await expect(text.getByRole('button', { name: 'eel, Fish' })).toHaveCount(0)
  expect(await marked(app)).toEqual(['grey heron/Bird'])

  for (const key of ['Alt+ArrowRight', 'Shift+KeyT']) await keyboard.press(key)
  await pick(app, 'Word')
  await expect.poll(() => marked(app)).toContain('Every/Word')
})

test(
  'an arc joins sentences that are far apart, can be followed, and dims when it is beside the point',
  { tag: '@slow' },
  async ({ app }) => {
    const { page } = app
    await importText(app, `A heron saw a frog and a newt.\n\n${filler(300)}\n\nThen it caught an eel.`)
    await markTerms(app, 'Animal', 'heron', 'frog', 'newt', 'eel')
    await app.call('relations.add', eats)
    const { text } = await openDocument(app)
    const mention = (name: string) => text.locator('mark', { hasText: name })
    const far = text.getByRole('button', { name: 'heron eats eel' })

    await mention('heron').click()
    await scrollDownTo(text, 'caught an eel', 50_000)
    await mention('eel').click()
    await page.keyboard.press('Digit1')
    await expect(far).toContainText('↑301')
    await far.click()
    await expect(mention('heron')).toBeInViewport()
    await expect(far).toContainText('↓301')

    await mention('frog').click()
    await mention('newt').click()
    await page.keyboard.press('Digit1')
    const near = text.getByRole('button', { name: 'frog eats newt' })
    await expect(near).not.toHaveAttribute('data-emphasis', 'dimmed')
    await expect(far).toHaveAttribute('data-emphasis', 'dimmed')
    await expectAccessible(page)
    await mention('heron').hover()
    await expect(near).toHaveCSS('border-color', 'rgba(0, 0, 0, 0)')
  },
)

test(
  'mentions are found by a file of terms and by an expression, and their entities merged',
  { tag: '@slow' },
  async ({ app }) => {
    const { page } = app
    const dialog = page.getByRole('dialog')
    await importText(app, 'A heron ate 12 eels. The hern ate 7 more.')
    await openTab(app, 'Entities')

    await page.getByRole('button', { name: 'Find mentions…' }).click()
    await dialog
      .locator('input[type=file]')
      .setInputFiles(scratchFile('birds.txt', '\uFEFFheron\r\n\r\nhern'))
    await expect(dialog.locator('mark')).toHaveText(['heron', 'hern'])
    await dialog.getByLabel('Type').fill('Bird')
    await dialog.getByRole('button', { name: 'Mark all' }).click()
    await expect(page.getByText('Marked 2 mentions')).toBeVisible()

    await page.getByRole('button', { name: 'Find mentions', exact: true }).click()
    await dialog.getByRole('radio', { name: 'Regular expression' }).click()
    await dialog.getByLabel('Expression').fill('(\\d+')
    await expect(dialog.getByRole('alert')).toBeVisible()
    await dialog.getByLabel('Expression').fill('\\d+')
    await expect(dialog.locator('mark')).toHaveText(['12', '7'])
    await page.keyboard.press('Enter')
    await expect.poll(() => marked(app)).toEqual(['heron/Bird', '12/Quantity', 'hern/Bird', '7/Quantity'])

    const entities = page.getByRole('list', { name: 'Entities' }).getByRole('listitem')
    await page.getByLabel('Search entities').fill('her')
    await entities.filter({ hasText: 'hern' }).getByRole('button', { name: 'Merge' }).click()
    await pick(app, 'heron')
    await expect(entities).toHaveText([/heron.*2 mentions/])
  },
)
