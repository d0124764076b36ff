/**
 * Entailment with no labels, and the live model with and without its judgements.
 *
 * Options: `corpus` (conll04, semeval or wiki80), `entailment` (checkpoints, with commas), `labels` (such as 25,100), `seeds` (how
 * many), `order` (smart or random), `sample` (so many test pairs, drawn with a fixed seed), and `split=dev`.
 */
import { join } from 'node:path'
import { stageFiles } from '../../../main/features/corpus/import/import.ts'
import { readExamples, toScoredItem } from '../../../main/features/evaluation/scoring.ts'
import { testModel } from '../../../main/features/evaluation/test-model.ts'
import { replayQueue } from '../../../main/features/training/replay.ts'
import { entailment } from '../../../main/models/entailment/learner.ts'
import type { Learner } from '../../../main/models/learner.ts'
import { live } from '../../../main/models/live/learner.ts'
import { findRelation, readRelations, updateRelation } from '../../../main/store/corpus/relations.ts'
import { readGold, type GoldPair } from '../../../main/store/labels/gold.ts'
import { beginImport } from '../../../main/store/staging/imports.ts'
import { publishStaged } from '../../../main/store/staging/publish.ts'
import { Store } from '../../../main/store/store.ts'
import { noEncoder } from '../../../shared/encoders.ts'
import { noEntailment, smallEntailment } from '../../../shared/entailment.ts'
import { score } from '../../../shared/metrics/scores.ts'
import { seededRandom, shuffled } from '../../../shared/random.ts'
import type { RelationDraft } from '../../../shared/relations.ts'
import { mean, type Options, type Row } from '../bench.ts'
import { conll04Relations, wiki80Relations } from '../readings.ts'
import { fitContext } from '../semeval.ts'

interface Corpus {
  readonly folder: string
  readonly train: string
  /** Without one, development pairs are drawn from the training file. */
  readonly dev?: string
  readonly test: string
  readonly relations: readonly RelationDraft[]
  readonly labels: string
}

const corpora: Record<string, Corpus> = {
  conll04: {
    folder: 'conll04',
    train: 'conll04_train.json',
    dev: 'conll04_dev.json',
    test: 'conll04_test.json',
    relations: conll04Relations,
    labels: '50',
  },
  // Its readings come with its format.
  semeval: {
    folder: 'semeval2010-task8',
    train: 'TRAIN_FILE.TXT',
    test: 'TEST_FILE_FULL.TXT',
    relations: [],
    labels: '25,100,500',
  },
  wiki80: {
    folder: 'wiki80',
    train: 'wiki80_train_sample.jsonl',
    test: 'wiki80_val.jsonl',
    relations: wiki80Relations,
    labels: '25,100,500',
  },
}

const devSize = 1000

export async function openCorpus(dataFolder: string, id: string, isDev: boolean) {
  const corpus = corpora[id]
  const store = new Store('', { create: true, bulk: true })
  const tested = isDev ? corpus.dev : corpus.test
  for (const [split, file] of [
    ['train', corpus.train],
    ['test', tested],
  ] as const) {
    if (file === undefined) continue
    const importId = beginImport(store)
    const request = { paths: [join(dataFolder, corpus.folder, file)], split }
    const { staged } = await stageFiles(store, { importId, request }, fitContext())
    store.transaction(() => publishStaged(store, importId, staged))
  }
  for (const draft of corpus.relations) {
    const stored = findRelation(readRelations(store), draft.name)
    if (stored) store.transaction(() => updateRelation(store, stored.id, { ...stored, ...draft }))
  }
  const gold = readGold(store)
  if (tested !== undefined) return { store, gold }
  const pairs = shuffled(gold.train, seededRandom(0))
  return { store, gold: { ...gold, train: pairs.slice(devSize), test: pairs.slice(0, devSize) } }
}

export default async function* entailmentBenchmark(dataFolder: string, options: Options): AsyncIterable<Row> {
  const { entailment: names = smallEntailment.name, sample, seeds: seedCount = '3' } = options
  const order = options.order === 'random' ? 'random' : 'smart'
  const seeds = Array.from({ length: Number(seedCount) }, (_, index) => index + 1)
  for (const id of options.corpus ? [options.corpus] : Object.keys(corpora)) {
    const { gold, ...opened } = await openCorpus(dataFolder, id, options.split === 'dev')
    using store = opened.store
    const test = sample ? shuffled(gold.test, seededRandom(1)).slice(0, Number(sample)) : gold.test

    async function measure(learner: Learner, settings: object, train: readonly GoldPair[], seed = 1) {
      const context = { ...fitContext(seed), relations: readRelations(store) }
      const model = await learner.fit(readExamples(store, train), learner.settings.parse(settings), context)
      const scores = score((await testModel(store, model, test, context)).map(toScoredItem), {
        countOther: false,
      })
      return id === 'semeval' ? scores.halfDirected.macro.f1 : scores.directed.micro.f1
    }

    const sizes = (options.labels ?? corpora[id].labels).split(',').map(Number).filter(Boolean)
    for (const name of [noEntailment, ...names.split(',')]) {
      const title = `${id}, ${test.length} test pairs, entailment ${name}`
      if (name !== noEntailment)
        yield {
          measure: `${title}, no labels`,
          value: (await measure(entailment, { entailment: name }, [])).toFixed(1),
        }
      const replays: GoldPair[][] = []
      for (const seed of sizes.length > 0 ? seeds : []) {
        const replay = {
          labels: Math.max(...sizes),
          order,
          seed,
          encoder: noEncoder,
          entailment: name,
        } as const
        replays.push(await replayQueue(store, gold, replay, fitContext()))
      }
      for (const size of sizes) {
        const each = []
        for (const [index, chosen] of replays.entries())
          each.push(await measure(live, { entailment: name }, chosen.slice(0, size), seeds[index]))
        yield {
          measure: `${title}, live with ${size} labels in ${order} order`,
          value: `${mean(each).toFixed(1)} (${each.map((f1) => f1.toFixed(1)).join(', ')})`,
        }
      }
    }
  }
}
