/** Training and prediction, done by Relata and by PyTorch on the very same batches. */
import { encoderFolder } from '../../main/language/encoder/checkpoint.ts'
import type { Feeds } from '../../main/math/autodiff/program.ts'
import { batchesByLength, readingLimits } from '../../main/math/batches.ts'
import { listClasses } from '../../main/models/examples.ts'
import type { Example } from '../../main/models/learner.ts'
import {
  buildPredictor,
  withFreshWeights,
  type Encoded,
  type Network,
} from '../../main/models/neural/network.ts'
import { drawSeed, minimise } from '../../main/models/neural/loop.ts'
import { buildLoss, buildTrainingSchedule, type Recipe } from '../../main/models/neural/training.ts'
import { buildBlueprint, buildRecipe } from '../../main/models/pcnn/learner.ts'
import { pcnnArchitecture } from '../../main/models/pcnn/network.ts'
import { pcnnSettings } from '../../main/models/pcnn/settings.ts'
import { buildVocabulary } from '../../main/models/pcnn/vocabulary.ts'
import { buildPlan } from '../../main/models/transformer/learner.ts'
import { transformerSettings } from '../../main/models/transformer/settings.ts'
import { seededRandom } from '../../shared/random.ts'
import { withoutPeer, type Row } from './bench.ts'
import {
  openPeer,
  readProcessorSeconds,
  reportTurns,
  takeTurns,
  type Peer,
  type Timed,
  type Turn,
} from './race.ts'
import { fitContext, officialF1, type Split } from './semeval.ts'

export interface Contest {
  readonly network: Network<Encoded>
  readonly recipe: Recipe
  /** What `peers/torch_networks.py` builds its own network from. */
  readonly twin: { model: 'transformer' | 'pcnn'; layout: object }
}

export function transformerContest(given: object, pairs: number): Contest {
  const settings = transformerSettings.parse(given)
  const { network, recipe, blueprint } = buildPlan(settings, pairs)
  const { dropout, encoder, output } = settings
  const layout = { folder: encoderFolder(encoder), vocabulary: blueprint.config.vocab_size, dropout, output }
  return { network, recipe, twin: { model: 'transformer', layout } }
}

/** The word vectors are random, since the speed does not depend on them. */
export async function buildPcnnContest(examples: readonly Example[]): Promise<Contest> {
  const settings = pcnnSettings.parse({ epochs: 1, heldOut: 0 })
  const { words, table } = await buildVocabulary(examples, settings, fitContext())
  const blueprint = buildBlueprint(settings, words, table.shape[1])
  const { width, filters, window, dropout } = blueprint
  return {
    network: pcnnArchitecture.build(blueprint),
    recipe: buildRecipe(settings, examples.length),
    twin: { model: 'pcnn', layout: { words: table.shape[0], width, filters, window, dropout } },
  }
}

export const openPyTorch = (threads?: number) => openPeer('torch_networks.py', threads)

export const withoutPyTorch = withoutPeer('torch and transformers')

type Batch = readonly { readonly input: Encoded; readonly target: number }[]

const plain = (feeds: Feeds) =>
  Object.fromEntries(
    feeds.entries().map(([name, { shape, values }]) => [name, { shape, values: Array.from(values, Number) }]),
  )

/** The batches that Relata trains on. */
export function listBatches({ network, recipe }: Contest, examples: readonly Example[]): Batch[] {
  const seed = drawSeed(fitContext().random)
  const { steps } = buildTrainingSchedule(network, listClasses(examples), examples, recipe, seed)
  return steps.map(({ batch }) => batch.flat())
}

export function buildTwin(peer: Peer, { recipe, twin }: Contest, classes: number, steps: number) {
  return peer.ask('build', {
    model: twin.model,
    layout: { ...twin.layout, classes },
    rates: { body: recipe.rateOf('embeddings'), head: recipe.rateOf('classifier') },
    decay: recipe.weightDecay,
    warmUp: recipe.warmUp,
    batchSize: recipe.batch.items,
    steps,
  })
}

/** PyTorch is handed its batches ready made, while Relata's time includes padding them. */
export const trainTwin = (peer: Peer, { network }: Contest, batches: readonly Batch[]) =>
  peer.ask('train', {
    batches: batches.map((batch) => ({
      ...plain(network.feeds(batch.map(({ input }) => input))),
      targets: { shape: [batch.length], values: batch.map(({ target }) => target) },
    })),
  })

async function applyTwin(
  peer: Peer,
  { network }: Contest,
  inputs: readonly Encoded[],
): Promise<Timed<number[]>> {
  const batches = batchesByLength(
    inputs.map(({ length }) => length),
    readingLimits,
  )
  const { result, seconds } = await peer.ask<number[]>('predict', {
    batches: batches.map((batch) => plain(network.feeds(batch.map((index) => inputs[index])))),
  })
  const answers: number[] = []
  batches.flat().forEach((index, place) => (answers[index] = result[place]))
  return { result: answers, seconds }
}

/** The twin's official F1. */
export async function testTwin(peer: Peer, contest: Contest, { train, test }: Split): Promise<number> {
  const classes = listClasses(train)
  const inputs = test.map(({ instance }) => contest.network.encode(instance))
  const { result } = await applyTwin(peer, contest, inputs)
  return officialF1(
    test,
    result.map((answer) => classes[answer]),
  )
}

/** Trains the twin on Relata's batches, and gives its official F1. */
export async function fitTwin(peer: Peer, contest: Contest, split: Split): Promise<number> {
  const batches = listBatches(contest, split.train)
  await buildTwin(peer, contest, listClasses(split.train).length, batches.length)
  await trainTwin(peer, contest, batches)
  return testTwin(peer, contest, split)
}

export interface Turns {
  /** With the first, which is a warm-up. */
  readonly count: number
  /** The training steps, and the pairs to predict, in each turn. */
  readonly steps: number
  readonly pairs: number
}

/** Trains and then applies the network on both sides by turns. The speed does not depend on the weights, so ours are random. */
export async function* race(
  name: string,
  peer: Peer,
  contest: Contest,
  examples: readonly Example[],
  { count, steps, pairs }: Turns,
  target: string,
): AsyncIterable<Row> {
  const { network, recipe } = contest
  const classes = listClasses(examples).length
  const weights = withFreshWeights(new Map(), network.scores(classes, false), seededRandom(1))
  const batches = listBatches(contest, examples).slice(0, count * steps)
  await buildTwin(peer, contest, classes, batches.length)

  const turns: Turn[] = []
  let started = 0
  /** Stops our clock, and lets the peer take the steps that we have just taken. */
  async function endTurn() {
    const ours = readProcessorSeconds() - started
    const taken = batches.slice(turns.length * steps, (turns.length + 1) * steps)
    turns.push({ ours, theirs: (await trainTwin(peer, contest, taken)).seconds })
    started = readProcessorSeconds()
  }
  const objective = {
    ...buildLoss(network, classes, recipe),
    steps: batches.map((batch, step) => ({ batch, epoch: (step + 1) / batches.length })),
    seed: 1,
  }
  let step = 0
  async function feeds(batch: Batch) {
    if (step++ === (turns.length + 1) * steps) await endTurn()
    return objective.feeds(batch)
  }
  await minimise({ ...objective, feeds }, weights, recipe, fitContext())
  await endTurn()
  yield reportTurns(`${name}: speed of training`, turns, peer, target)

  const predict = buildPredictor(network, classes, weights, { fixed: true })
  const inputs = Array.from({ length: count }, (_, turn) =>
    examples.slice(turn * pairs, (turn + 1) * pairs).map(({ instance }) => network.encode(instance)),
  )
  const taken = await takeTurns(inputs, predict, (some) => applyTwin(peer, contest, some))
  yield reportTurns(`${name}: speed of prediction`, taken, peer)
}
