import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { writeStore } from '../../../../main/features/corpus/export/export.ts'
import { addOutsideRun } from '../../../../main/features/evaluation/outside/index.ts'
import { readExamples } from '../../../../main/features/evaluation/scoring.ts'
import { train } from '../../../../main/features/training/train.ts'
import { getFormat } from '../../../../main/formats/catalogue.ts'
import { searchSentences } from '../../../../main/store/corpus/browsing.ts'
import { sentenceTexts } from '../../../../main/store/corpus/texts.ts'
import { assertingDocuments } from '../../../../main/store/entities/entity-pairs.ts'
import {
  readDevelopmentExamples,
  readTaggingExamples,
} from '../../../../main/store/entities/tagging-examples.ts'
import { act } from '../../../../main/store/history/history.ts'
import { readGold, readSealed, type GoldPair } from '../../../../main/store/labels/gold.ts'
import { saveLabels } from '../../../../main/store/labels/labels.ts'
import { readSplitOverlap } from '../../../../main/store/labels/overlap.ts'
import { trainingPool } from '../../../../main/store/labels/queues.ts'
import { nextEventTime, recordSealEvent } from '../../../../main/store/labels/seal.ts'
import { testSide } from '../../../../main/store/labels/splits.ts'
import { listPredictions, listRuns } from '../../../../main/store/runs/runs.ts'
import type { Store } from '../../../../main/store/store.ts'
import { classKey, flip } from '../../../../shared/relations.ts'
import { slice } from '../../../../shared/text.ts'
import type { ExportSelection } from '../../../../shared/views/corpus.ts'
import { toDoccano } from '../../../bench/from-text/documents.ts'
import { unwatched } from '../../../support/context.ts'
import { tinyEncoder } from '../../../support/encoder.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { emptyStore, exportFrom, importInto } from '../../../support/importing.ts'
import { listTreatments } from '../../../support/treatments.ts'
import { corpusOf, said, semevalFile, unlabelled } from '../../../support/workspace.ts'

/** Sentences 36–39 are in the training and development splits, and 58–59 in the development and test splits. */
async function threeSplits() {
  const store = emptyStore()
  await importInto(store, semevalFile(corpusOf(40)), { split: 'train' })
  const dev = await importInto(store, semevalFile(corpusOf(24, 36), 101), { split: 'dev' })
  const test = await importInto(store, semevalFile(corpusOf(22, 58), 201), { split: 'test' })
  return { store, notes: [...dev.notes, ...test.notes] }
}

const countSplits = (store: Store) => {
  const gold = readGold(store)
  return [gold.train.length, gold.dev.length, gold.test.length]
}

async function exportPart(store: Store, format: string, selection: ExportSelection) {
  const path = join(scratchFolder(), `part${getFormat(format).extensions[0]}`)
  return writeStore(store, { format, path }, unwatched(), selection)
}

/** What a learner is given of each pair, with the head first. */
const describePairs = (store: Store, pairs: readonly GoldPair[]) =>
  readExamples(store, pairs)
    .map(({ instance: { text, first, second }, relationClass }) => {
      const names = [first, second].map((argument) => slice(text, argument))
      return relationClass.reversed
        ? [text, ...names.reverse(), classKey(flip(relationClass))].join('|')
        : [text, ...names, classKey(relationClass)].join('|')
    })
    .sort()

async function readBack(path: string) {
  const store = emptyStore()
  await importInto(store, path, { split: 'train' })
  return describePairs(store, readGold(store).train)
}

function seal(store: Store, share: number) {
  const side = testSide(store) === 'test' ? 'test' : 'reserved'
  recordSealEvent(store, { kind: 'sealed', at: nextEventTime(store), side, share, labelledBefore: 0 })
}

const trial = (n: number, middle = `Nothing else changed in group ${n}.`) => ({
  title: `Trial ${n}`,
  sents: [`Drug${n} causes rash${n} .`, middle, `We also saw fever${n} .`].map((text) => text.split(' ')),
  vertexSet: [
    [{ name: `Drug${n}`, sent_id: 0, pos: [0, 1], type: 'Drug' }],
    [{ name: `rash${n}`, sent_id: 0, pos: [2, 3], type: 'Disease' }],
    [{ name: `fever${n}`, sent_id: 2, pos: [3, 4], type: 'Disease' }],
  ],
  labels: [{ h: 0, t: 1 + Number(n === 0), r: 'causes', evidence: [0, 2] }],
})
const trials = (from: number, count: number) =>
  Array.from({ length: count }, (_, index) => trial(from + index))

async function projectOfDocuments() {
  const store = emptyStore()
  const copied = 'This sentence is tested on .'
  const splits = {
    train: [trial(0, copied), ...trials(1, 7)],
    dev: trials(10, 4),
    test: [trial(20, copied), ...trials(21, 9), { ...trial(30), labels: [] }],
  }
  for (const split of ['train', 'dev', 'test'] as const)
    await importInto(store, scratchFile(`${split}.json`, JSON.stringify(splits[split])), { split })
  return store
}

describe('a development split', () => {
  it('neither trains nor is tested on, and gives way only to test text', async () => {
    const { store, notes } = await threeSplits()
    expect(countSplits(store)).toEqual([36, 22, 22])
    expect([...sentenceTexts(store, 'training')]).toHaveLength(36)
    expect(readSplitOverlap(store)).toMatchObject({
      sharedSentences: 2,
      withheldPairs: 2,
      sharedDevSentences: 4,
      withheldForDev: 4,
    })
    expect(notes).toEqual([
      'The development split shares 4 sentences with the training split. No model is trained on those.',
      'The test split shares 2 sentences with the development split. Those are only tested on.',
    ])
    const found = searchSentences(store, { split: 'dev' }, { after: 0, limit: 100 }).items
    expect(found.map(({ split }) => split)).toEqual(Array(24).fill('dev'))

    await importInto(store, semevalFile(unlabelled(corpusOf(4, 300)), 301), { split: 'dev' })
    expect(trainingPool(store, 10)).toEqual([])
  })

  it.each(['relata', 'csv'])('survives an export as %s, also into the same project', async (format) => {
    const { store } = await threeSplits()
    const [path, copy] = [await exportFrom(store, format), emptyStore()]
    await importInto(copy, path)
    expect((await importInto(store, path)).added.documents).toBe(0)
    expect([countSplits(copy), countSplits(store)]).toEqual(Array(2).fill([36, 22, 22]))
  })

  it.each([
    ['live', {}, []],
    ['pcnn', { epochs: 2, filters: 8 }, ['stopping']],
    ['shallow-kernel', {}, ['threshold']],
  ])(
    'is scored by a run of %s, which says what it chose by it',
    { tags: ['slow'] },
    async (model, settings, uses) => {
      const { store } = await threeSplits()
      const curves: (number | undefined)[] = []
      const run = await train(
        { project: store.path, model, settings, seed: 1 },
        { ...unwatched(), progress: ({ history = [] }) => void curves.push(...history.map(({ f1 }) => f1)) },
      )
      expect(run).toMatchObject({ trainPairs: 36, testPairs: 22, development: { pairs: 22, uses } })
      // So few training pairs hold none out, so a score between epochs can only be the development split's.
      if (model === 'pcnn')
        expect(run.development?.scores?.f1).toBe(Math.max(...curves.map((f1) => f1 ?? -1)))
      else expect(run.development?.scores?.f1).toBeGreaterThan(60)

      const copy = emptyStore()
      await importInto(copy, await exportFrom(store, 'relata'))
      expect(listRuns(copy)[0]?.development).toEqual(run.development)
    },
  )

  it('teaches no tagger, and stops a fine-tuned one', { tags: ['slow'] }, async () => {
    const store = emptyStore()
    for (const [split, sentences] of [
      ['train', listTreatments(12)],
      ['dev', listTreatments(6, 10)],
    ] as const)
      await importInto(store, scratchFile(`${split}.jsonl`, sentences.map(toDoccano).join('\n')), {
        split,
        silence: 'no-relation',
      })
    expect([readTaggingExamples(store).length, readDevelopmentExamples(store).length]).toEqual([10, 6])
    const run = await train(
      { project: store.path, model: 'live', settings: {}, seed: 1, tagger: tinyEncoder() },
      unwatched(),
    )
    expect(run.development).toMatchObject({ pairs: 6, uses: ['tagger'] })
  })

  it('of documents sets the threshold of a run by document', async () => {
    const store = await projectOfDocuments()
    expect(Object.values(assertingDocuments(store)).map(({ length }) => length)).toEqual([8, 4, 10])
    const run = await train({ project: store.path, model: 'live', settings: {}, seed: 1 }, unwatched())
    expect(run).toMatchObject({ assertions: 8, development: { uses: ['threshold'], scores: { f1: 100 } } })
  })
})

describe('an export of one split', () => {
  /** Relata's own split, beside a development split, with unlabelled, disputed and implied pairs, and one of two relations. */
  async function untidyProject() {
    const store = emptyStore()
    await importInto(store, semevalFile([...corpusOf(60), ...unlabelled(corpusOf(10, 60))]))
    await importInto(store, semevalFile(corpusOf(12, 56), 101), { split: 'dev' })
    const annotated = scratchFile('drugs.jsonl', listTreatments(30).map(toDoccano).join('\n'))
    await importInto(store, annotated, { silence: 'no-relation' })
    const {
      train: [one, other],
      test: [tested],
    } = readGold(store)
    act(store, { title: 'label', subject: { kind: 'corpus' } }, () => {
      for (const { pairId } of [one!, tested!])
        for (const [annotator, relation] of [
          ['Ann', 'wrote'],
          ['Bo', 'founded'],
        ] as const)
          store.insert('stored_labels', {
            import_id: 0,
            pair_id: pairId,
            annotator,
            relation_id: store.value('SELECT id FROM relations WHERE name = ?', relation),
            reversed: false,
            origin: 'typed',
            adjudicated: false,
            at: new Date().toISOString(),
          })
      saveLabels(store, other!.pairId, [said('wrote'), said('founded', true)], {
        annotator: 'Ann',
        origin: 'typed',
      })
    })
    return store
  }

  it.each(['csv', 'relata'])('as %s holds exactly the pairs that runs use', async (format) => {
    const store = await untidyProject()
    const gold = readGold(store)
    expect(gold.disputed).toBe(1)
    for (const split of ['train', 'dev', 'test'] as const)
      for (const labelled of [true, false]) {
        const { path } = await exportPart(store, format, { split, labelled })
        expect(await readBack(path), `${split} ${labelled}`).toEqual(describePairs(store, gold[split]))
      }
    const { path } = await exportPart(store, 'semeval', { labelled: true })
    const text = readFileSync(path, 'utf8')
    expect(text.match(/^Comment:/gm)?.length).toBe(text.match(/<e1>/g)?.length)
  })

  it.each(['semeval', 'opennre', 'tacred'])(
    'as %s lets an outside system answer the sealed pairs, without their labels',
    async (format) => {
      const store = await untidyProject()
      seal(store, 0.5)
      const [open, sealed] = [readGold(store).test, readSealed(store)]
      const { path, notes } = await exportPart(store, format, { split: 'test', labelled: true })
      expect(notes?.[1]).toContain(`${sealed.length} sealed pairs, without labels`)
      const hasRelation = (line: string) => !line.endsWith(classKey(said(null)))
      expect((await readBack(path)).filter(hasRelation)).toHaveLength(
        describePairs(store, open).filter(hasRelation).length,
      )

      const text = readFileSync(path, 'utf8')
      const answers =
        format === 'semeval'
          ? Array.from(text.matchAll(/^(\S+)\t"/gm), ([, id]) => `${id}\twrote(e1,e2)`).join('\n')
          : text.replace(/"relation": ?"[^"]*"/g, '"relation": "wrote"')
      await addOutsideRun({ project: store.path, file: scratchFile('answers.txt', answers) }, unwatched())
      const answered = listPredictions(store, 1).filter(
        ({ relationClass }) => relationClass.relation === 'wrote',
      )
      expect(new Set(answered.map(({ pairId }) => pairId))).toEqual(
        new Set([...open, ...sealed].map(({ pairId }) => pairId)),
      )
    },
  )

  it('leaves out a sealed row’s other columns, which may repeat its label', async () => {
    const store = emptyStore()
    const rows = Array.from(
      { length: 20 },
      (_, n) => `Ann${n} met Bo${n} there.,Ann${n},Bo${n},met,surely met`,
    )
    const table = scratchFile('test.csv', ['text,head,tail,relation,remark', ...rows].join('\n'))
    await importInto(store, table, { split: 'test' })
    seal(store, 0.5)
    const { path } = await exportPart(store, 'csv', { split: 'test' })
    expect(readSealed(store).length).toBeGreaterThan(0)
    expect(readFileSync(path, 'utf8').match(/surely met/g)).toHaveLength(readGold(store).test.length)
  })

  it('of documents cuts test text out of training, and the assertions out of sealed documents', async () => {
    const store = await projectOfDocuments()
    const read = async (split: 'train' | 'test'): Promise<ReturnType<typeof trial>[]> =>
      JSON.parse(readFileSync((await exportPart(store, 'docred', { split, labelled: true })).path, 'utf8'))
    const [cut, ...whole] = await read('train')
    expect(whole).toEqual(trials(1, 7))
    expect(cut?.sents.map((words) => words.join(' '))).toEqual([
      'Drug0 causes rash0 .',
      'We also saw fever0 .',
    ])
    expect(cut?.vertexSet[2]).toMatchObject([{ sent_id: 1, pos: [3, 4] }])
    expect(cut?.labels).toEqual([{ h: 0, t: 2, r: 'causes', evidence: [0, 1] }])

    seal(store, 0.5)
    const open = assertingDocuments(store).test.length
    const tested = await read('test')
    expect(open).toBeLessThan(10)
    expect([tested.length, tested.filter(({ labels }) => labels.length > 0).length]).toEqual([11, open])
  })

  it('is refused if the split is empty, or the format holds only facts', async () => {
    const store = emptyStore()
    await importInto(store, semevalFile(corpusOf(8)))
    await expect(exportPart(store, 'csv', { split: 'dev' })).rejects.toThrow(
      'The development split has no pair',
    )
    await expect(exportPart(store, 'triples', { labelled: true })).rejects.toThrow('holds facts')
  })
})
