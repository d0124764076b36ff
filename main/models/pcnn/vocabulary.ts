/** The words that a PCNN knows, and the vectors that they start from. */
import { RelataError } from '../../../shared/errors.ts'
import { noEncoder } from '../../../shared/encoders.ts'
import type { Random } from '../../../shared/random.ts'
import { Encoder } from '../../language/encoder/encoder.ts'
import { readVectors, vectorEntries } from '../../language/vectors/file.ts'
import { randomised, rowOf, type Dense } from '../../math/arrays.ts'
import type { Example, FitContext } from '../learner.ts'
import { firstWord, wordsIn } from './network.ts'
import type { PcnnSettings } from './settings.ts'

const randomWidth = 100
/** The length of a word's vector at the start, whatever its source. */
const startingLength = 4

function sourceOf({ vectors, encoder }: PcnnSettings): string {
  if (vectors === 'auto') return encoder === noEncoder ? 'random' : 'encoder'
  if (vectors === 'encoder' && encoder === noEncoder)
    throw new RelataError(
      'bad-input',
      'Vectors from the encoder need an encoder: name one in the setting "encoder".',
    )
  return vectors
}

/** The width of the vectors, without reading them all. */
export async function widthOf(settings: PcnnSettings): Promise<number> {
  const source = sourceOf(settings)
  if (source === 'encoder') {
    using encoder = new Encoder(settings.encoder)
    return encoder.width
  }
  if (source !== 'random') for await (const { vector } of vectorEntries(source)) return vector().length
  return randomWidth
}

async function pretrained(settings: PcnnSettings, used: ReadonlyMap<string, unknown>, context: FitContext) {
  const source = sourceOf(settings)
  if (source === 'random') return new Map<string, Float32Array>()
  if (source !== 'encoder') {
    return readVectors(source, (word, rank) => {
      if (rank % 10_000 === 0) context.progress({ stage: 'Reading the word vectors' })
      return rank < settings.vocabulary || used.has(word)
    })
  }
  using encoder = new Encoder(settings.encoder)
  const known = encoder.words.slice(0, settings.vocabulary).map((word) => word.toLowerCase())
  const words = [...new Set([...used.keys(), ...known])]
  const vectors = await encoder.texts(words, context)
  return new Map(words.map((word, index) => [word, vectors[index]!]))
}

export async function vocabularyOf(
  examples: readonly Example[],
  settings: PcnnSettings,
  context: FitContext,
) {
  const sentences = new Set(examples.map(({ instance }) => instance.text))
  const uses = Map.groupBy(sentences.values().flatMap(wordsIn), (word) => word)
  const vectors = await pretrained(settings, uses, context)
  // A word with no vector and one use is left unknown, so that the unknown word is learnt too.
  const recurring = uses.keys().filter((word) => uses.get(word)!.length > 1)
  const words = [...new Set([...vectors.keys(), ...recurring])]
  return { words, table: tableOf(words, vectors, await widthOf(settings), context.random) }
}

function tableOf(
  words: readonly string[],
  vectors: ReadonlyMap<string, Float32Array>,
  width: number,
  random: Random,
): Dense {
  const table = randomised([firstWord + words.length, width], startingLength / 4 / Math.sqrt(width), random)
  words.forEach((word, index) => {
    const row = rowOf(table, firstWord + index)
    vectors.get(word)?.forEach((value, column) => (row[column] = startingLength * value))
  })
  return table
}
