import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { seededRandom, type Random } from '../../../shared/random.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import { scratchFile } from '../../support/files.ts'
import { createProject, expect, expectAccessible, labelScreen, test, type App } from '../support/index.ts'

interface Item {
  readonly id: number
  /** With SemEval's tags around its entities. */
  readonly sentence: string
  readonly label: string
}

const wordings = [
  ['wrote', 'wrote(e1,e2)'],
  ['was penned by', 'wrote(e2,e1)'],
  ['founded', 'founded(e1,e2)'],
  ['sat beside', 'Other'],
]
const items = Array.from({ length: 160 }, (_, n): Item => {
  const [verb, label] = wordings[n % wordings.length]
  return { id: n + 1, sentence: `<e1>Name${n}</e1> ${verb} <e2>Thing${n}</e2>.`, label }
})
const [labelled, unlabelled, tested] = [items.slice(0, 20), items.slice(20, 40), items.slice(40)]

const labels = [...new Set(labelled.map(({ label }) => label))]
const answer = ({ label }: Item, random: Random, noise: number) =>
  random() < noise ? labels[Math.floor(random() * labels.length)] : label

const toClass = (label: string): RelationClass => ({
  relation: label === 'Other' ? null : label.split('(')[0],
  reversed: label.endsWith('(e2,e1)'),
})

const writeCorpus = (some: readonly Item[], withLabels: boolean) =>
  scratchFile(
    'corpus.txt',
    some
      .map(({ id, sentence, label }) => `${id}\t"${sentence}"\n${withLabels ? `${label}\nComment:\n\n` : ''}`)
      .join(''),
  )

/** Opens a share, and labels it as an annotator would who guesses at some pairs. */
async function labelShare(app: App, path: string, annotator: string, pairs: number, random: Random) {
  await app.drop(path)
  await expect(app.page.getByRole('region', { name: `Share for ${annotator}` })).toBeVisible()
  await app.goTo('Patterns')
  const byText = new Map(items.map((item) => [item.sentence.replace(/<\/?e[12]>|\s/g, ''), item]))
  for (let pairId = 1; pairId <= pairs; pairId++) {
    const { text } = await labelScreen(app).stored(pairId)
    const relationClasses = [toClass(answer(byText.get(text.replace(/\s/g, ''))!, random, 0.2))]
    await app.call('label.save', { pairId, relationClasses, origin: 'typed' })
  }
}

test(
  'three shares, a seal, two runs and an outside system lead to a report',
  { tag: '@slow' },
  async ({ app }) => {
    test.setTimeout(600_000)
    const { page } = app
    const dialog = page.getByRole('dialog')
    const random = seededRandom(1)
    const project = await createProject(app)
    await app.call('import.run', { paths: [writeCorpus(labelled, true)], split: 'train' })
    await app.call('import.run', { paths: [writeCorpus(unlabelled, false)], split: 'train' })
    await app.call('import.run', { paths: [writeCorpus(tested, false)], split: 'test' })

    await app.goTo('Scores')
    await page.getByRole('tab', { name: 'Experiments' }).click()
    await page.getByRole('button', { name: 'Sealed test split' }).click()
    await page.getByRole('button', { name: 'Seal a part…' }).click()
    await dialog.getByRole('button', { name: 'Seal', exact: true }).click()
    await expect(page.getByText('50% of the test split is sealed')).toBeVisible()

    const shares = [
      { annotator: 'first', pairs: unlabelled.length + tested.length, overlap: 0 },
      { annotator: 'second', pairs: items.length, overlap: items.length },
      { annotator: 'third', pairs: 0.75 * items.length, overlap: 0.75 * items.length },
    ]
    for (const { annotator, pairs, overlap } of shares) {
      const path = join(app.home, `${annotator}.relata`)
      await app.answerSaveDialog(path)
      await app.run('Hand out a share')
      await dialog.getByLabel('Annotator').fill(annotator)
      await dialog.getByLabel('How many').fill(String(pairs))
      await dialog.getByLabel('Overlap').fill(String(overlap))
      await page.keyboard.press('Enter')
      await expect(dialog).toContainText(`${pairs} pairs for ${annotator}`)
      await dialog.getByRole('button', { name: 'Done' }).click()

      await labelShare(app, path, annotator, pairs, random)
      await app.drop(project)
      await expect(page).toHaveTitle(/^study(?! for)/)
      await app.answerOpenDialog(path)
      await app.run('Merge a share')
      await expect(dialog).toContainText(`Merged the labels of ${annotator}: ${pairs} added.`)
      await dialog.getByRole('button', { name: 'See the agreement' }).click()
    }

    const before = await app.call('team.agreement', {})
    const countDisagreements = async () => (await app.call('team.agreement', {})).disagreements
    await page.getByRole('button', { name: 'Settle by majority' }).click()
    await expect.poll(countDisagreements).toBeLessThan(before.disagreements)
    const ties = await countDisagreements()
    await page.getByRole('button', { name: `Settle ${ties} disagreements` }).click()
    for (let turn = 0; turn < 3; turn++) await labelScreen(app).press('Alt+Digit1')
    expect(await app.call('team.agreement', {})).toMatchObject({
      kappa: before.kappa,
      disagreements: ties - 3,
    })

    await app.goTo('Models')
    const form = page.getByRole('region', { name: 'New run' })
    for (const [index, model] of [/^Live/, /SVM/].entries()) {
      await form.getByRole('radio', { name: model }).first().check()
      await form.getByRole('button', { name: 'Train' }).click()
      await expect(page.getByRole('row', { name: `Run ${index + 1} ` })).toBeVisible()
    }

    // The outside system leaves every twelfth pair unanswered.
    const answers = tested
      .filter(({ id }) => id % 12 > 0)
      .map((item) => `${item.id}\t${answer(item, random, 0.4)}\t${random().toFixed(3)}\n`)
    await app.goTo('Scores')
    await app.answerOpenDialog(scratchFile('rival.txt', answers.join('')))
    await app.run('Score a prediction file')
    await dialog.getByRole('button', { name: 'Choose a file…' }).click()
    await dialog.getByRole('button', { name: 'Score', exact: true }).click()
    await expect(dialog).toContainText('sealed pairs are kept out of sight')
    await dialog.getByRole('button', { name: 'Done' }).click()

    await page.getByRole('tab', { name: 'Experiments' }).click()
    const seal = page.getByRole('article', { name: 'Sealed test split' })
    for (const [index, runId] of ['2', '3'].entries()) {
      await app.run('Score the sealed split')
      await dialog.getByLabel('Run to score').selectOption(runId)
      await dialog.getByLabel('Test it against').selectOption('1')
      await expect(dialog).toContainText(
        runId === '3' ? /Run 3 · rival has no answer for \d+ of the/ : 'This is use 1',
      )
      await expectAccessible(page)
      await dialog
        .getByRole('button', { name: runId === '3' ? 'Score anyway' : 'Score', exact: true })
        .click()
      await expect(seal.getByRole('table', { name: 'Uses' }).getByRole('rowheader')).toHaveCount(
        2 * (index + 1),
      )
    }
    await expect(seal).toContainText(/Use 2: Run 3 · rival gave no answer for \d+ sealed pairs/)
    await expectAccessible(page)

    const path = join(app.home, 'report.html')
    await app.answerSaveDialog(path)
    await page.getByRole('button', { name: 'Report…' }).click()
    await dialog.getByRole('button', { name: 'Export…' }).click()
    await expect(dialog).toHaveCount(0)
    const report = readFileSync(path, 'utf8')
    expect([...report.matchAll(/<h2>\d+\. (.*)<\/h2>/g)].map(([, title]) => title).slice(0, 3)).toEqual([
      'Scores on the sealed test split',
      'Differences on the sealed test split',
      'Runs',
    ])
    for (const words of [
      'used 2 times',
      'Confusion matrix',
      '<mark class="e2">',
      'the annotators disagree',
      'Run 3 gave no answer',
      before.kappa!.toFixed(3),
    ])
      expect(report).toContain(words)

    await app.run('Search the corpus')
    await page.getByRole('search').getByLabel('Split').selectOption('test')
    await page.getByRole('button', { name: 'Sealed: labels hidden' }).first().click()
    await expect(page.getByRole('region', { name: 'Text' })).toContainText('Sealed: labels hidden')
    await expect(page.locator('.document-arc')).toHaveCount(0)
  },
)
