/** Formats as a user meets them: imported into a project, exported from it, and predicted. */
import fc from 'fast-check'
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { detectFormat, getFormat, formats } from '../../../main/formats/catalogue.ts'
import { listDocuments } from '../../../main/formats/common/items.ts'
import { writeStore } from '../../../main/features/corpus/export/export.ts'
import { predictFile } from '../../../main/features/training/predict.ts'
import { openScratch } from '../../../main/features/corpus/import/scratch-project.ts'
import { readRelations } from '../../../main/store/corpus/relations.ts'
import { readStats } from '../../../main/store/corpus/stats.ts'
import type { Store } from '../../../main/store/store.ts'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { overlaps } from '../../../shared/text.ts'
import { awkwardDocument, surfacesOf, unspaced } from '../../support/awkward.ts'
import { data, hasData, scratchFile, scratchFolder } from '../../support/files.ts'
import { asItems, mentionOf, readCorpus, statementsOf, writeCorpus } from '../../support/formats.ts'
import { contentsOf, corpusOf, newProjectPath, relataJson, semevalFile } from '../../support/workspace.ts'

const context = { progress: () => undefined, signal: new AbortController().signal }
const imported = (...paths: string[]) => openScratch({ paths, strict: true }, context)

async function exported(store: Store, format: string) {
  const { writesFolder, extensions } = getFormat(format)
  const path = join(scratchFolder(), writesFolder ? 'out' : `out${extensions[0]}`)
  return writeStore(store, { format, path }, context)
}

const holding = (feature: 'documents' | 'relations') =>
  formats.filter(({ read, holds }) => read && holds?.includes(feature)).map(({ id }) => id)
const relationsIn = (store: Store) =>
  unspaced(statementsOf(contentsOf(store)).filter((said) => !/ \| [-?] \| /.test(said)))

/** doccano cannot load overlapping mentions, so its export drops them and says so. */
const hasNoOverlap = ({ mentions: [first, second] }: DocumentRecord) =>
  !overlaps(first!.spans[0]!, second!.spans[0]!)

test.each(holding('documents'))('%s keeps awkward offsets from project to project', async (id) => {
  const property = fc.asyncProperty(
    fc.array(id === 'doccano' ? awkwardDocument.filter(hasNoOverlap) : awkwardDocument, {
      minLength: 4,
      maxLength: 8,
    }),
    async (all) => {
      using first = await imported((await writeCorpus(getFormat('relata'), asItems(...all))).path)
      using second = await imported((await exported(first.store, id)).path)
      expect(unspaced(surfacesOf(contentsOf(second.store)))).toEqual(unspaced(surfacesOf(asItems(...all))))
      if (holding('relations').includes(id))
        expect(relationsIn(second.store)).toEqual(relationsIn(first.store))
    },
  )
  await fc.assert(property, { numRuns: 3 })
})

const text = ' Ada wrote Notes . \n\nByron wrote Manfred '
/** Its mentions are as a mouse leaves them, with spaces at their ends. */
const letter: DocumentRecord = {
  text,
  pairing: 'all',
  complete: true,
  mentions: [' Ada ', 'Notes ', 'Byron ', 'Manfred '].map((words) => mentionOf(text, words, 'Thing')),
  pairs: [0, 2].map((e1) => ({ e1, e2: e1 + 1, labels: [{ relation: 'wrote', reversed: false }] })),
}

async function letterAs(id: string) {
  using project = await imported((await writeCorpus(getFormat('relata'), asItems(letter))).path)
  return (await exported(project.store, id)).path
}

test.each(holding('documents'))('a second copy of a %s file adds nothing', async (id) => {
  const path = await letterAs(id)
  const copy = join(scratchFolder(), basename(path))
  cpSync(path, copy, { recursive: true })
  using once = await imported(path)
  using thrice = await imported(path, path, copy)
  expect(readStats(once.store).mentions).toBe(4)
  expect(readStats(thrice.store)).toEqual(readStats(once.store))
})

test.each(formats.filter(({ writesFolder, read }) => writesFolder && read).map(({ id }) => id))(
  "a document's name cannot lead a %s export out of its folder",
  async (id) => {
    const names = [
      '../up',
      '..',
      '.',
      '',
      'a/../../b',
      '..\\c',
      'NUL',
      'Same',
      'same',
      'x\0y',
      '東'.repeat(300),
    ]
    const { path, files } = await writeCorpus(
      getFormat(id),
      asItems(...names.map((name, at) => ({ ...letter, name, text: `${text}${at}` }))),
    )
    expect(readdirSync(dirname(path))).toEqual([basename(path)])
    expect(files).toHaveLength(names.length)
    using project = await imported(path)
    expect(readStats(project.store).documents).toBe(names.length)
  },
)

test("SemEval's relations get readings, which no export counts as lost", async () => {
  const lines = [['[Rain] brings [floods].', 'Cause-Effect(e1,e2)'] as const, ...corpusOf(1)]
  using project = await imported(semevalFile(lines))
  expect(readRelations(project.store).map(({ reading }) => reading)).toEqual(['{head} causes {tail}', ''])
  expect((await exported(project.store, 'semeval')).losses).toEqual([])
})

test('an import says what it passed over, and a strict one refuses a broken part', async () => {
  using project = await imported(scratchFile('a.jsonl', '{"text":"No.","spans":[],"answer":"reject"}'))
  expect(project.report.notes).toEqual(['Passed over the annotations of rejected and ignored tasks: 1.'])
  const path = scratchFile('a.jsonl', '{"text":"Ada","label":[[0,3,"P"]]}\n{"text":"Bo","label":[[0,9,"P"]]}')
  await expect(imported(path)).rejects.toThrow('line 2: entity 0 lies outside the text.')
})

describe('predict', () => {
  const project = newProjectPath()
  let runId = 0
  beforeAll(async () => {
    await relataJson('import', project, semevalFile(corpusOf(60)), '--split', 'train')
    runId = Number((await relataJson('train', project, '--model', 'live')).run)
  }, 120_000)

  test.each(holding('documents'))('reads and writes %s', async (format) => {
    const file = await letterAs(format)
    const path = join(scratchFolder(), basename(file))
    expect((await predictFile({ project, runId, file, format, path }, context)).pairs).toBe(2)
    using result = await imported(path)
    const { labels, assertions } = readStats(result.store)
    expect(labels + assertions).toBe(format === 'conllu' ? 0 : 2)
  })
})

describe.skipIf(!hasData)("other tools' own files", { tags: ['slow'] }, () => {
  // The table counts this file's parts of speech as mentions and its dependencies as labels. Relata reads them as trees.
  const withTrees = 'webanno-tsv/inception-example2.tsv'
  const samples = (hasData ? readFileSync(data('formats/expected.tsv'), 'utf8') : '')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'))
    .map(([file = '', ...counts]) => ({
      file,
      path: data(`formats/${file}`),
      id: file.replace(/(-tsv)?\/.*/, ''),
      counts: file === withTrees ? [1, 9, 0] : counts.slice(0, 3).map(Number),
      // The table counts the source's records, and one with two labels stores two.
      surplus: Number(/multi-label relations=(\d+)/.exec(counts[3] ?? '')?.[1] ?? 0),
    }))

  test.each(samples)('$file gives its counts', async ({ path, id, counts, surplus }) => {
    expect((await detectFormat(path)).id).toBe(id)
    using project = await imported(path)
    const found = readStats(project.store)
    expect([found.documents, found.mentions, found.labels + found.assertions - surplus]).toEqual(counts)
  })

  test.each(samples)('$file comes back from its own format', async ({ file, path, id }) => {
    using first = await imported(path)
    const report = await exported(first.store, id)
    using second = await imported(report.path)
    const mentions = (store: Store) => surfacesOf(contentsOf(store)).sort()
    const assertions = (store: Store) => [...listDocuments(contentsOf(store))].map((each) => each.assertions)
    expect(readStats(second.store)).toEqual(readStats(first.store))
    expect(mentions(second.store)).toEqual(mentions(first.store))
    expect(relationsIn(second.store)).toEqual(relationsIn(first.store))
    expect(assertions(second.store)).toEqual(assertions(first.store))
    expect(report.losses).toEqual(file === withTrees ? [{ what: 'imported trees', count: 5 }] : [])
  })

  test.each(samples)('$file exports to every format without a broken record', async ({ path }) => {
    using project = await imported(path)
    // Formats of one pair a record would repeat these sentences a thousand times, so a part must do.
    const items = asItems(
      ...listDocuments(contentsOf(project.store))
        .filter((_, at) => at % 29 === 0)
        .map((document) => ({ ...document, pairs: document.pairs.slice(0, 20) })),
    )
    const { labels } = readStats(project.store)
    for (const id of holding('documents').filter(
      (each) => labels > 0 || getFormat(each).holds?.includes('loneMentions'),
    )) {
      for (const file of (await writeCorpus(getFormat(id), items)).files)
        expect(await readCorpus(file)).toMatchObject({ format: id, problems: [] })
    }
  })
})
