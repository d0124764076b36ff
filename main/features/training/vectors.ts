/** Vectors for a project's terms and words: trained on its text, read from a file, or given by an encoder. */
import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { z } from 'zod'
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { cachedTable, isCached } from '../../language/vectors/cache.ts'
import { encoderForVectors } from '../../language/vectors/encoder.ts'
import { readVectors, widthOfFile } from '../../language/vectors/file.ts'
import { fromCorpus, fromFile, getKeys } from '../../language/vectors/lookup.ts'
import { fromSpelling } from '../../language/vectors/spelling.ts'
import type { VectorTable } from '../../language/vectors/table.ts'
import { listSpellings, termTokeniser, type Term } from '../../language/vectors/terms.ts'
import {
  isTrained,
  secondsToTrain,
  trainVectors,
  vectorSettings,
  type Recipe,
  type TrainedSource,
} from '../../language/vectors/training.ts'
import { toUnitLength } from '../../math/arrays.ts'
import type { Store } from '../../store/store.ts'
import { sentenceTexts } from '../../store/corpus/texts.ts'

export interface VectorSource extends z.input<typeof vectorSettings> {
  /** `spelling`, `lsa`, `word2vec`, `encoder`, or a file's path. */
  readonly vectors: string
  readonly encoder: string
  readonly seed: number
}

export interface TermVectors {
  readonly width: number
  /** For each term, a vector of length 1 if there is any. */
  readonly vectors: (Float32Array | undefined)[]
}

const bytesReadASecond = 100e6
const charactersAWord = 6

export async function termVectors(
  store: Store,
  source: VectorSource,
  terms: readonly Term[],
  context: WorkContext,
): Promise<TermVectors> {
  const { vectors: method, seed } = source
  if (method === 'encoder') return encoded(source.encoder, terms, context)
  if (method === 'spelling') {
    const { dimensions: width } = vectorSettings.parse(source)
    return { width, vectors: terms.map((term) => fromSpelling(term, width)) }
  }
  if (!isTrained(method)) return filed(method, terms, context)
  const recipe = { ...vectorSettings.parse(source), method, seed }
  const { width, vectors } = await trained(getCourse(store, 'all', recipe, terms), context)
  return { width, vectors: terms.map((term) => fromCorpus(vectors, term)) }
}

/**
 * Returns a function that trains word vectors for a model, on text outside the test split. All seeds of the
 * model share them.
 */
export const getCorpusVectors = (store: Store) => (method: TrainedSource, context: WorkContext) =>
  trained(modelCourse(store, method), context)

/** Roughly what a model's setting `vectors` adds to its training. */
export function secondsForVectors(store: Store, source: string): number {
  if (!isTrained(source)) return (statSync(source, { throwIfNoEntry: false })?.size ?? 0) / bytesReadASecond
  const { key, characters } = modelCourse(store, source)
  return isCached(key) ? 0 : secondsToTrain(source, characters / charactersAWord)
}

const modelCourse = (store: Store, method: TrainedSource) =>
  getCourse(store, 'training', { ...vectorSettings.parse({}), method, seed: 1 }, [])

/** Describes a training of vectors, with a cache key that covers everything that the result depends on. */
function getCourse(store: Store, part: 'all' | 'training', recipe: Recipe, terms: readonly Term[]) {
  const texts = () => sentenceTexts(store, part)
  const digest = createHash('sha256')
  let characters = 0
  for (const text of texts()) {
    digest.update(`${text.length} ${text}`)
    characters += text.length
  }
  if (characters === 0) {
    throw new RelataError(
      'bad-input',
      `The project has no text${part === 'all' ? '' : ' outside the test split'} to train ${recipe.method} vectors on: import some, or use a file of vectors or the encoder.`,
    )
  }
  const spellings = listSpellings(terms)
  const key = [digest.digest('hex'), recipe, [...spellings].map((pair) => pair.join('=')).sort()]
  return { texts, characters, spellings, recipe, key }
}

function trained(
  { texts, characters, spellings, recipe, key }: ReturnType<typeof getCourse>,
  context: WorkContext,
): Promise<VectorTable> {
  function* sentences() {
    const tokenise = termTokeniser(spellings)
    let [count, read] = [0, 0]
    for (const text of texts()) {
      if (count++ % 2000 === 0) {
        context.signal.throwIfAborted()
        context.progress({ stage: 'Reading the text', fraction: read / characters })
      }
      read += text.length
      yield tokenise(text)
    }
  }
  return cachedTable(key, () => trainVectors(sentences(), recipe, context))
}

async function filed(file: string, terms: readonly Term[], context: WorkContext): Promise<TermVectors> {
  const width = await widthOfFile(file)
  const wanted = new Set(terms.flatMap(getKeys))
  const { size, mtimeMs, ctimeMs } = statSync(file)
  const { vectors } = await cachedTable(
    [resolve(file), size, mtimeMs, ctimeMs, [...wanted].sort()],
    async () => ({
      width,
      vectors: await readVectors(file, (word) => wanted.has(word), context),
    }),
  )
  return { width, vectors: terms.map((term) => fromFile(vectors, term)) }
}

async function encoded(name: string, terms: readonly Term[], context: WorkContext): Promise<TermVectors> {
  using encoder = encoderForVectors(name)
  const names = terms.map((term) => term.name)
  const vectors = await encoder.texts(names, context)
  // The encoder's cache rounds the vectors, so they are normalised again.
  return {
    width: encoder.width,
    vectors: vectors.map((vector, index) => (names[index]?.trim() ? toUnitLength(vector) : undefined)),
  }
}
