/** Estimating what a run spends on its extractor: fitting the CRF tagger, and marking the test text to score from it. */
import { noEncoder } from '../../../shared/encoders.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { seededRandom, shuffled } from '../../../shared/random.ts'
import type { Extractor } from '../../models/extractor/extractor.ts'
import { countSteps } from '../../models/taggers/crf/trainer.ts'
import { sentenceRow } from '../../store/corpus/sentences.ts'
import type { StoredTaggingExample } from '../../store/entities/tagging-examples.ts'
import type { Store } from '../../store/store.ts'
import { parseSentence } from '../corpus/sentence-text.ts'
import { fitExtractor, readExamplesToFit } from '../entities/extractor/fit.ts'
import { markTexts, type BareText } from '../evaluation/from-text/extract.ts'
import { readGoldTexts } from '../evaluation/from-text/gold.ts'

/** The size of a timed trial. A smaller one goes before it, which loads what the work needs. */
const trial = { examples: 100, characters: 20_000 }
const warmUp = { examples: 20, characters: 2000 }

export async function measureSeconds(work: () => unknown): Promise<number> {
  const started = performance.now()
  await work()
  return (performance.now() - started) / 1000
}

export async function estimateExtractor(store: Store, context: WorkContext): Promise<number> {
  const started = performance.now()
  const examples = shuffled(readExamplesToFit(store), seededRandom(1))
  using extractor = await fit(store, examples.slice(0, warmUp.examples), context)
  const texts = store.reading(() => readGoldTexts(store))
  const loading = (performance.now() - started) / 1000
  return (
    loading +
    (await estimateFit(store, examples, context)) +
    (await estimateMarking(texts, extractor, context))
  )
}

const fit = (store: Store, examples: readonly StoredTaggingExample[], context: WorkContext) =>
  fitExtractor(store, { tagger: noEncoder, examples }, { ...context, random: seededRandom(1) })

/** Parsing grows with the examples, but a large set gets fewer epochs. Reading an example's features counts as a step. */
async function estimateFit(
  store: Store,
  examples: readonly StoredTaggingExample[],
  context: WorkContext,
): Promise<number> {
  const sample = examples.slice(0, trial.examples)
  if (sample.length === 0) return 0
  const fitting = await measureSeconds(async () => {
    using _extractor = await fit(store, sample, context)
  })
  const parsing = await measureSeconds(() => sample.map(({ id }) => parseSentence(sentenceRow(store, id))))
  const countWork = (some: typeof examples) => some.length + countSteps(some)
  return (
    (parsing * examples.length) / sample.length +
    (Math.max(0, fitting - parsing) * countWork(examples)) / countWork(sample)
  )
}

async function estimateMarking(
  texts: readonly BareText[],
  extractor: Extractor,
  context: WorkContext,
): Promise<number> {
  const characters = texts.reduce((sum, { text }) => sum + text.length, 0)
  if (characters === 0) return 0
  const timeMarking = (most: number) =>
    measureSeconds(async () => {
      using _scratch = await markTexts([...takeCharacters(texts, most)], extractor, context)
    })
  const loading = await timeMarking(warmUp.characters)
  if (characters <= warmUp.characters) return loading
  return loading + (await timeMarking(trial.characters)) * Math.max(1, characters / trial.characters)
}

function* takeCharacters(texts: readonly BareText[], count: number): Generator<BareText> {
  let left = count
  for (const { text } of texts) {
    if (left <= 0) return
    yield { text: text.slice(0, left), markup: [] }
    left -= text.length
  }
}
