/** Fine-tunes an encoder to tag words, by minimising the cross-entropy of each word's tag. */
import { prf } from '../../../../shared/metrics/tally.ts'
import { seededRandom } from '../../../../shared/random.ts'
import { byPosition, overlaps } from '../../../../shared/text.ts'
import { buildArchitecture } from '../../../language/encoder/catalogue.ts'
import type { Checkpoint, TokenClassifier } from '../../../language/encoder/checkpoint.ts'
import { filled, stacked, toRow, type Dense, type Matrices } from '../../../math/arrays.ts'
import { crossEntropy } from '../../../math/autodiff/layers.ts'
import { input } from '../../../math/autodiff/tensor.ts'
import { drawSeed, listSteps, minimise, type Optimisation } from '../../neural/loop.ts'
import type { TaggerContext, TaggingExample } from '../tagger.ts'
import { chooseMentions } from './combining.ts'
import type { SoftExample } from './examples.ts'
import { countPieces, newLayers, TaggingNetwork, type Blueprint, type Input } from './network.ts'
import { adaptClassifier } from './published-head.ts'
import { countTags, listCandidates, toTagProbabilities } from './tags.ts'
import { splitWords } from './words.ts'

interface TrainingWindow extends Input {
  /** Words × tags. Each row sums to its word's weight. */
  readonly targets: Dense
}

/** What a word counts for if its tag is only the CRF's guess. */
const guessWeight = 0.3
const batchSize = 8
/** Training stops after this many epochs without a better F1 on the development split. */
const patience = 3
/** The classifiers start from nothing. The hints change what the encoder reads, so they must grow more slowly. */
const newLayerRates = { classifier: 2e-3, hints: 5e-4 }
/** The encoder's top layers are tuned, as many as have this many weights: all of MiniLM's, and 4 of BERT-base's 12. */
const tunedWeights = 30e6
/** The frozen states are kept until they take this many numbers. The rest are computed in each epoch. */
const keptNumbers = 100e6
/** How many windows a published tagger's labels are matched on. */
const matchedWindows = 200

export function buildBlueprint({ config, tokeniser }: Checkpoint): Blueprint {
  const weightsPerLayer = config.hidden_size * (4 * config.hidden_size + 2 * config.intermediate_size)
  const tunedLayers = Math.max(1, Math.floor(tunedWeights / weightsPerLayer))
  return { config, tokeniser, frozenLayers: Math.max(0, config.num_hidden_layers - tunedLayers) }
}

/** The number of steps grows with the square root of the data: 100 sentences get 10 epochs, and 1,000 get 3. */
function planOptimisation({ config, frozenLayers }: Blueprint, windows: number): Optimisation {
  const { getLayer } = buildArchitecture(config)
  // Narrower encoders need a higher learning rate.
  const rate = 1e-4 * Math.sqrt(768 / config.hidden_size)
  return {
    epochs: Math.max(1, Math.round(100 / Math.sqrt(windows))),
    batch: { items: batchSize, places: 64 * batchSize },
    warmUp: 0.1,
    weightDecay: 0.01,
    rateOf(name) {
      const layer = getLayer(name)
      if (layer !== undefined) return layer >= frozenLayers ? rate : 0
      return name.startsWith(newLayers.hints) ? newLayerRates.hints : newLayerRates.classifier
    },
  }
}

export async function fineTune(
  checkpoint: Checkpoint,
  blueprint: Blueprint,
  types: readonly string[],
  examples: readonly SoftExample[],
  context: TaggerContext,
): Promise<Matrices> {
  const tags = countTags(types)
  await using network = new TaggingNetwork(blueprint, tags)
  const pretrained = checkpoint.readWeights()
  const weights = withNewLayers(network, pretrained)
  const windows = examples.flatMap((example) => encodeExample(network, example, types))
  if (types.length === 0 || windows.length === 0) return weights
  const readFrozen = cacheFrozenStates(network, weights)

  const published = checkpoint.readTokenClassifier()
  if (published) {
    await using publishedNetwork = new TaggingNetwork(blueprint, published.bias.values.length)
    const publishedWeights = setClassifier(withNewLayers(publishedNetwork, pretrained), published)
    const sample = windows.filter((_, index) => index % Math.ceil(windows.length / matchedWindows) === 0)
    const labels = await publishedNetwork.predict(sample, publishedWeights, (batch) => {
      context.signal.throwIfAborted()
      context.progress({ stage: 'Matching the published tagger’s types to the project’s' })
      return readFrozen(batch)
    })
    setClassifier(
      weights,
      adaptClassifier(
        published,
        labels,
        sample.map(({ targets }) => targets),
        tags,
      ),
    )
  }

  async function feeds(batch: readonly TrainingWindow[]) {
    const targets = stacked(batch.map(({ targets }) => targets))
    targets.values.forEach((weight, index) => (targets.values[index] = weight / batchSize))
    return new Map([...network.feeds(batch, await readFrozen(batch)), ['targets', targets]])
  }
  const optimisation = planOptimisation(blueprint, windows.length)
  const seed = drawSeed(context.random)
  const steps = listSteps(windows, windows.map(countPieces), optimisation, seededRandom(seed))
  const loss = crossEntropy(network.scores(true), input('targets', ['batch', 'words', tags]))
  const { signal, progress, development = [] } = context
  const validation =
    development.length > 0
      ? { patience, computeF1: buildScorer(network, weights, types, development, readFrozen) }
      : undefined
  await minimise({ loss, steps, seed, feeds, validation }, weights, optimisation, {
    signal,
    progress: ({ stage, fraction }) =>
      progress({ stage: `Fine-tuning the tagger: ${stage.toLowerCase()}`, fraction }),
  })
  return weights
}

/** Returns a function that gives the network's entity F1 on some examples, with the weights as they are then. */
function buildScorer(
  network: TaggingNetwork,
  weights: Matrices,
  types: readonly string[],
  examples: readonly TaggingExample[],
  readFrozen: ReturnType<typeof cacheFrozenStates>,
): () => Promise<number> {
  const encoded = examples.map(({ sentence, mentions }) => {
    const words = splitWords(sentence)
    return { words, mentions, windows: network.encode(sentence, words) }
  })
  return async () => {
    const rows = await network.predict(
      encoded.flatMap(({ windows }) => windows),
      weights,
      readFrozen,
    )
    const counts = { hits: 0, predicted: 0, gold: 0 }
    for (const { words, mentions, windows } of encoded) {
      const values = Float32Array.from(rows.splice(0, windows.length).flatMap((part) => [...part.values]))
      const candidates = listCandidates(words, { shape: [words.length, countTags(types)], values }, types)
      const found = chooseMentions(words, candidates).mentions
      counts.hits += found.filter((one) =>
        mentions.some((gold) => byPosition(one, gold) === 0 && one.type === gold.type),
      ).length
      counts.predicted += found.length
      counts.gold += mentions.length
    }
    return prf(counts).f1
  }
}

/** The new layers start at 0, so that they do not disturb the encoder before they have learnt anything. */
const withNewLayers = (network: TaggingNetwork, pretrained: Matrices) =>
  new Map(network.parameters.entries().map(([name, shape]) => [name, pretrained.get(name) ?? filled(shape)]))

const setClassifier = (weights: Map<string, Dense>, { weight, bias }: TokenClassifier) =>
  weights.set(`${newLayers.classifier}.weight`, weight).set(`${newLayers.classifier}.bias`, bias)

function encodeExample(
  network: TaggingNetwork,
  { sentence, mentions, known }: SoftExample,
  types: readonly string[],
): TrainingWindow[] {
  const words = splitWords(sentence)
  const targets = toTagProbabilities(words, mentions, types)
  words.forEach((word, index) => {
    const row = toRow(targets, index)
    if (!known.some((span) => overlaps(span, word))) row.set(row.map((share) => guessWeight * share))
  })
  const tags = countTags(types)
  return network.encode(sentence, words).map((window) => {
    const [from, count] = [window.firstWord, window.words.length]
    const values = targets.values.subarray(from * tags, (from + count) * tags)
    return { ...window, targets: { shape: [count, tags], values } }
  })
}

function cacheFrozenStates(network: TaggingNetwork, weights: Matrices) {
  const kept = new Map<Input, Dense>()
  let room = keptNumbers
  return async (batch: readonly Input[]): Promise<Dense[]> => {
    const missing = batch.filter((window) => !kept.has(window))
    const states = await network.readFrozen(missing, weights)
    missing.forEach((window, index) => {
      if ((room -= states[index]!.values.length) >= 0) kept.set(window, states[index]!)
    })
    return batch.map((window) => kept.get(window) ?? states[missing.indexOf(window)]!)
  }
}
