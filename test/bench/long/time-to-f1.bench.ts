/**
 * The processor time in which MiniLM reaches 85 F1 on SemEval, on one thread. Relata fits once, and is scored once.
 * PyTorch then trains until it has 85, or Relata's F1 if that is lower. `pairs=` makes both splits smaller.
 */
import { listClasses } from '../../../main/models/examples.ts'
import { transformer } from '../../../main/models/transformer/learner.ts'
import { smallEncoder } from '../../../shared/encoders.ts'
import { seededRandom, shuffled } from '../../../shared/random.ts'
import { relata, type Options, type Row } from '../bench.ts'
import { timeProcessor, useOneThread, type Peer } from '../race.ts'
import { fitContext, readSemEval, testModel, type Split } from '../semeval.ts'
import {
  buildTwin,
  listBatches,
  openPyTorch,
  testTwin,
  trainTwin,
  transformerContest,
  withoutPyTorch,
} from '../torch.ts'

/** A shorter schedule than the default. The window holds most of the training sentences whole. */
const settings = { epochs: 3, learningRate: 2e-4, window: 32, heldOut: 0 }
/** PyTorch is stopped when it has taken this many times as long as Relata. */
const patience = 2.5

/**
 * The plain recipe has Relata's default epochs and rates, but draws its batches at random and pads each to its longest.
 * It is scored after each epoch and when it is stopped, which is not timed.
 */
async function* trainPlainly(peer: Peer, split: Split, mostSeconds: number) {
  const { train } = split
  const contest = transformerContest({ heldOut: 0 }, train.length)
  const { epochs, batch: limits } = contest.recipe
  const examples = listBatches({ ...contest, recipe: { ...contest.recipe, epochs: 1 } }, train).flat()
  const steps = Math.ceil(examples.length / limits.items)
  await buildTwin(peer, contest, listClasses(train).length, epochs * steps)
  const random = seededRandom(1)
  let seconds = 0
  for (let epoch = 0; epoch < epochs && seconds < mostSeconds; epoch++) {
    const waiting = shuffled(examples, random)
    let step = 0
    for (; step < steps && seconds < mostSeconds; step++)
      seconds += (await trainTwin(peer, contest, [waiting.splice(0, limits.items)])).seconds
    yield { epochs: epoch + step / steps, seconds, f1: await testTwin(peer, contest, split) }
  }
}

const describe = (f1: number, seconds: number) => `F1 ${f1.toFixed(2)} in ${seconds.toFixed(0)} s`

export default async function* timeToF1(dataFolder: string, options: Options): AsyncIterable<Row> {
  await using peer = await openPyTorch()
  if (!peer) return yield { measure: 'Time to 85 F1 with MiniLM', value: withoutPyTorch }
  using cleanUp = new DisposableStack()
  cleanUp.use(useOneThread())
  relata('download', smallEncoder.name)
  const { train, test } = readSemEval(dataFolder)
  const pairs = Number(options.pairs ?? Infinity)
  const split = { train: train.slice(0, pairs), test: test.slice(0, pairs) }

  const ours = await timeProcessor(() =>
    transformer.fit(split.train, transformer.settings.parse(settings), fitContext()),
  )
  const f1 = await testModel(ours.result, split.test)
  yield { measure: 'Relata', value: describe(f1, ours.seconds), target: 'F1 ≥ 85' }

  const goal = Math.min(85, f1)
  let value = ''
  for await (const theirs of trainPlainly(peer, split, patience * ours.seconds)) {
    yield {
      measure: `${peer.version}, after ${theirs.epochs.toFixed(2)} epochs`,
      value: describe(theirs.f1, theirs.seconds),
    }
    value = `${theirs.f1 < goal ? 'over ' : ''}${(theirs.seconds / ours.seconds).toFixed(2)}`
    if (theirs.f1 >= goal) break
  }
  yield {
    measure: `Speed to ${goal.toFixed(1)} F1, as a ratio to PyTorch’s plain recipe`,
    value,
    target: '≥ 2',
  }
}
