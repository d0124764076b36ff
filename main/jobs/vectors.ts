/** Vectors for a project's terms and words: trained on its text, read from a file, or given by an encoder. */
import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { z } from 'zod'
import { noEncoder } from '../../shared/encoders.ts'
import { RelataError } from '../../shared/errors.ts'
import type { WorkContext } from '../../shared/progress.ts'
import { toUnitLength } from '../math/arrays.ts'
import { Encoder } from '../language/encoder/encoder.ts'
import { cachedTable } from '../language/vectors/cache.ts'
import { readVectors, widthOfFile } from '../language/vectors/file.ts'
import { fromCorpus, fromFile, keysOf } from '../language/vectors/lookup.ts'
import { spellingsOf, termTokeniser, type Term, type VectorTable } from '../language/vectors/terms.ts'
import { isTrained, trainVectors, vectorSettings, type Recipe } from '../language/vectors/training.ts'
import type { Store } from '../store/store.ts'
import { sentenceTexts } from '../store/texts.ts'

export interface VectorSource extends z.input<typeof vectorSettings> {
  /** `lsa`, `word2vec`, `encoder`, or a file's path. */
  readonly vectors: string
  readonly encoder: string
  readonly seed: number
}

export interface TermVectors {
  readonly width: number
  /** For each term, a vector of length 1 if there is any. */
  readonly vectors: (Float32Array | undefined)[]
}

export async function termVectors(
  store: Store,
  source: VectorSource,
  terms: readonly Term[],
  context: WorkContext,
): Promise<TermVectors> {
  const { vectors: method, seed } = source
  if (method === 'encoder') return encoded(source.encoder, terms, context)
  if (!isTrained(method)) return filed(method, terms, context)
  const recipe = { ...vectorSettings.parse(source), method, seed }
  const { width, vectors } = await trained(() => sentenceTexts(store, 'all'), recipe, terms, context)
  return { width, vectors: terms.map((term) => fromCorpus(vectors, term)) }
}

async function trained(
  texts: () => Iterable<string>,
  recipe: Recipe,
  terms: readonly Term[],
  context: WorkContext,
): Promise<VectorTable> {
  const digest = createHash('sha256')
  let total = 0
  for (const text of texts()) digest.update(`${total++} ${text}\n`)
  if (total === 0) {
    throw new RelataError(
      'bad-input',
      `The project has no text to train ${recipe.method} vectors on: import some, or use a file of vectors or the encoder.`,
    )
  }
  const spellings = spellingsOf(terms)
  function* sentences() {
    const tokensOf = termTokeniser(spellings)
    let done = 0
    for (const text of texts()) {
      if (done++ % 5000 === 0) context.progress({ stage: 'Reading the text', fraction: done / total })
      context.signal.throwIfAborted()
      yield tokensOf(text)
    }
  }
  const key = [digest.digest('hex'), recipe, [...spellings].map((pair) => pair.join('=')).sort()]
  return cachedTable(key, () => trainVectors(sentences(), recipe, context))
}

async function filed(file: string, terms: readonly Term[], context: WorkContext): Promise<TermVectors> {
  const width = await widthOfFile(file)
  const wanted = new Set(terms.flatMap(keysOf))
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
  // The encoder's cache rounds them.
  return {
    width: encoder.width,
    vectors: vectors.map((vector, index) => (names[index]!.trim() ? toUnitLength(vector) : undefined)),
  }
}

function encoderForVectors(name: string): Encoder {
  if (name !== noEncoder) return new Encoder(name)
  throw new RelataError(
    'bad-input',
    'Vectors from the encoder need an encoder: name one in the setting "encoder".',
  )
}
