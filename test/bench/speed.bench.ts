/**
 * The networks beside PyTorch's, with the same layers and the same batches. `only=` is a regular expression that
 * chooses races by name, and `models=` a folder of checkpoints, as OWNER/NAME, to use instead of downloads.
 */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { encoderFolder, openCheckpoint } from '../../main/language/encoder/checkpoint.ts'
import { SequenceClassifier, type TextPair } from '../../main/language/encoder/classifier.ts'
import { Encoder } from '../../main/language/encoder/encoder.ts'
import { buildTokeniser } from '../../main/language/encoder/tokeniser/tokeniser.ts'
import { argmax, toRow, toUnitLength, type Dense } from '../../main/math/arrays.ts'
import { readingLimits as limits } from '../../main/math/batches.ts'
import type { Example } from '../../main/models/learner.ts'
import { smallEncoder, taggingEncoder } from '../../shared/encoders.ts'
import { accurateEntailment, smallEntailment } from '../../shared/entailment.ts'
import { slice } from '../../shared/text.ts'
import { mean, relata, type Options, type Row } from './bench.ts'
import { reportTurns, takeTurns, useOneThread, type Peer } from './race.ts'
import { readSemEval } from './semeval.ts'
import { buildPcnnContest, openPyTorch, race, transformerContest, withoutPyTorch } from './torch.ts'

/** With the first, which is a warm-up. */
const count = 4

const divide = <Item>(items: readonly Item[], size: number) =>
  Array.from({ length: count }, (_, turn) => items.slice(turn * size, (turn + 1) * size))

function poolStates(states: Dense): Float32Array {
  const sum = new Float32Array(states.shape[1])
  for (let piece = 0; piece < states.shape[0]; piece++) {
    const row = toRow(states, piece)
    for (let column = 0; column < sum.length; column++) sum[column] += row[column]
  }
  return toUnitLength(sum)
}

/** From texts to their mean vectors. It goes round the cache of vectors. */
async function* raceFrozen(name: string, peer: Peer, checkpoint: string, turns: readonly string[][]) {
  await peer.ask('load', { folder: encoderFolder(checkpoint), classifies: false })
  const tokeniser = buildTokeniser(openCheckpoint(checkpoint).tokeniser)
  using encoder = new Encoder(checkpoint, { quantised: true })
  const [ours, theirs]: [Float32Array[], number[][]] = [[], []]
  const taken = await takeTurns(
    turns,
    async (texts) => {
      const sequences = texts.map((text) => [tokeniser.opening, ...tokeniser.pieces(text), tokeniser.closing])
      ours.push(...(await encoder.states(sequences)).map(poolStates))
    },
    async (texts) => {
      const answer = await peer.ask<number[][]>('embed', { texts, limits })
      theirs.push(...answer.result)
      return answer
    },
  )
  yield reportTurns(`${name}: speed in 8 bits`, taken, peer, '≥ 1.8')
  const cosines = ours.map((vector, text) =>
    vector.reduce((sum, value, at) => sum + value * theirs[text][at], 0),
  )
  yield {
    measure: `${name}: cosine to PyTorch’s vector, mean and lowest`,
    value: [mean(cosines), Math.min(...cosines)].map((cosine) => cosine.toFixed(4)).join(', '),
  }
}

function computeFirstProbability(logits: ArrayLike<number>): number {
  return 1 / Array.from(logits).reduce((sum, logit) => sum + Math.exp(logit - logits[0]), 0)
}

async function* raceEntailment(name: string, peer: Peer, checkpoint: string, turns: readonly TextPair[][]) {
  await peer.ask('load', { folder: encoderFolder(checkpoint), classifies: true })
  using classifier = new SequenceClassifier(checkpoint)
  const [ours, theirs]: [Float32Array[], number[][]] = [[], []]
  const taken = await takeTurns(
    turns,
    async (pairs) => ours.push(...(await classifier.logits(pairs))),
    async (pairs) => {
      const [first, second] = [pairs.map((pair) => pair.first), pairs.map((pair) => pair.second)]
      const answer = await peer.ask<number[][]>('classify', { first, second, limits })
      theirs.push(...answer.result)
      return answer
    },
  )
  yield reportTurns(`${name}: speed in 8 bits`, taken, peer, '≥ 1.8')
  const gaps = ours.map((logits, pair) =>
    Math.abs(computeFirstProbability(logits) - computeFirstProbability(theirs[pair])),
  )
  const agreed = ours.filter((logits, pair) => argmax(logits) === argmax(theirs[pair])).length
  yield {
    measure: `${name}: distance from PyTorch’s probability, mean and largest; answers in common`,
    value: `${mean(gaps).toFixed(3)}, ${Math.max(...gaps).toFixed(3)}; ${agreed} of ${ours.length}`,
  }
}

const wordings = ['causes', 'is part of', 'is inside', 'comes from']

const toTextPair = ({ instance: { text, first, second } }: Example, index: number): TextPair => ({
  first: text,
  second: `The ${slice(text, first)} ${wordings[index % wordings.length]} the ${slice(text, second)}.`,
})

export default async function* speed(dataFolder: string, { only = '', models }: Options): AsyncIterable<Row> {
  await using peer = await openPyTorch()
  if (!peer) return yield { measure: 'Speed against PyTorch', value: withoutPyTorch }
  using cleanUp = new DisposableStack()
  cleanUp.use(useOneThread())
  const { train } = readSemEval(dataFolder)
  const isChosen = (name: string) => new RegExp(only).test(name)
  function obtain({ name }: { name: string }): string {
    if (models && existsSync(join(models, name))) return join(models, name)
    relata('download', name)
    return name
  }

  const texts = train.map(({ instance }) => instance.text)
  for (const [name, encoder, size] of [
    ['Frozen MiniLM', smallEncoder, 160],
    ['Frozen BERT-base', taggingEncoder, 48],
  ] as const)
    if (isChosen(name)) yield* raceFrozen(name, peer, obtain(encoder), divide(texts, size))

  for (const [model, size] of [
    [smallEntailment, 64],
    [accurateEntailment, 32],
  ] as const) {
    const name = `Entailment by ${model.title}`
    if (isChosen(name)) yield* raceEntailment(name, peer, obtain(model), divide(train.map(toTextPair), size))
  }

  // With mean pooling, Relata too computes the whole of the last layer.
  for (const [name, encoder, turns, target] of [
    ['Fine-tuned MiniLM', smallEncoder, { count: 10, steps: 2, pairs: 64 }, '≥ 1.3'],
    ['Fine-tuned BERT-base', taggingEncoder, { count: 6, steps: 1, pairs: 16 }, '≥ 1.15'],
  ] as const) {
    if (!isChosen(name)) continue
    const settings = { encoder: obtain(encoder), output: 'mean', epochs: 1, heldOut: 0 }
    yield* race(name, peer, transformerContest(settings, train.length), train, turns, target)
  }
  if (isChosen('PCNN'))
    yield* race('PCNN', peer, await buildPcnnContest(train), train, { count, steps: 40, pairs: 2000 }, '≥ 1')
}
