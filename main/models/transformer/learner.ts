/** A pretrained encoder, fine-tuned to classify a pair (Soares et al. 2019). */
import { noEncoder } from '../../../shared/encoders.ts'
import { RelataError } from '../../../shared/errors.ts'
import type { Random } from '../../../shared/random.ts'
import { tables } from '../../language/encoder/architecture.ts'
import { openCheckpoint, type Checkpoint } from '../../language/encoder/checkpoint.ts'
import { buildTokeniser } from '../../language/encoder/tokeniser/tokeniser.ts'
import { filled, randomised, toRow, type Dense } from '../../math/arrays.ts'
import type { QuantisedPasses } from '../../math/autodiff/quantise-training.ts'
import type { Learner } from '../learner.ts'
import { computeCost } from '../neural/cost.ts'
import { listClasses } from '../examples.ts'
import { loadModel, buildModel } from '../neural/model.ts'
import { withFreshWeights } from '../neural/network.ts'
import { buildSchedule } from '../neural/settings.ts'
import { trainNetwork, type Recipe } from '../neural/training.ts'
import { markerCount, transformerArchitecture, type Blueprint } from './network.ts'
import { transformerSettings, type TransformerSettings } from './settings.ts'

/** There are three token types: other words, the first entity and the second entity. */
const tokenTypes = 3
/** The learning rate of randomly initialised layers, relative to that of the pretrained ones. */
const newLayerSpeed = 10

export const transformer: Learner<TransformerSettings> = {
  id: 'transformer',
  name: 'Transformer',
  summary:
    'A fine-tuned encoder: the most accurate, given some hundreds of labels, a download and minutes to train.',
  settings: transformerSettings,

  async fit(examples, settings, context) {
    context.progress({ stage: 'Reading the encoder' })
    const { checkpoint, blueprint, network, recipe } = buildPlan(settings, examples.length)
    const classes = listClasses(examples)
    const pretrained = pretrainedWeights(checkpoint, context.random)
    const weights = withFreshWeights(pretrained, network.scores(classes.length, false), context.random)
    await trainNetwork(network, { classes, weights }, examples, recipe, context)
    return buildModel(transformerArchitecture, { blueprint, classes, weights })
  },

  load: (saved) => loadModel(transformerArchitecture, saved),

  estimate(sample, count, settings) {
    const { network, recipe } = buildPlan(settings, count)
    return computeCost(network, sample, count, recipe)
  },
}

export function buildPlan(settings: TransformerSettings, pairs: number) {
  const { encoder, entities, output, head, window, dropout } = settings
  if (encoder === noEncoder)
    throw new RelataError('bad-input', 'A transformer needs an encoder to fine-tune.')
  const checkpoint = openCheckpoint(encoder)
  const { config, tokeniser } = checkpoint
  const widened = { ...config, vocab_size: config.vocab_size + markerCount, type_vocab_size: tokenTypes }
  const blueprint: Blueprint = {
    config: widened,
    tokeniser,
    tokenisation: 'whole',
    entities,
    output,
    head,
    window,
    dropout,
  }
  return {
    checkpoint,
    blueprint,
    network: transformerArchitecture.build(blueprint),
    recipe: buildRecipe(settings, checkpoint, pairs),
  }
}

function buildRecipe(
  settings: TransformerSettings,
  { config, architecture }: Checkpoint,
  pairs: number,
): Recipe {
  // The usual learning rate for BERT-base is 5e-5. Narrower encoders need a higher rate and more epochs.
  const narrowness = 768 / config.hidden_size
  const rate = settings.learningRate || 5e-5 * narrowness ** 1.5
  const lowestTuned = settings.layers === 0 ? -1 : Math.max(0, config.num_hidden_layers - settings.layers)
  return {
    ...buildSchedule(settings, pairs, { epochs: narrowness > 1 ? 4 : 3, steps: 200 }),
    quantised: settings.quantised ? choosePasses(config) : 'none',
    rateOf(name) {
      const layer = architecture.getLayer(name)
      return layer === undefined ? newLayerSpeed * rate : layer >= lowestTuned ? rate : 0
    },
  }
}

/**
 * A few huge channels leave the others of their row few bits, and wider encoders have larger ones. ModernBERT's spoil
 * even some of its gradients.
 */
function choosePasses({ model_type, hidden_size }: Checkpoint['config']): QuantisedPasses {
  if (model_type === 'modernbert') return 'none'
  return model_type === 'bert' && hidden_size <= 384 ? 'both' : 'backward'
}

/**
 * The checkpoint's weights, with new embeddings. The entity markers start near those of "$" and "#", and the
 * entities' token types near that of other words.
 */
function pretrainedWeights(checkpoint: Checkpoint, random: Random): Map<string, Dense> {
  const weights = checkpoint.readWeights()
  function extend(name: string, kept: number, sourceRows: readonly number[]) {
    // An encoder without token types reads as if that of other words were all zeros.
    const table = weights.get(name) ?? filled([1, checkpoint.config.hidden_size])
    const width = table.shape[1]!
    const values = new Float32Array((kept + sourceRows.length) * width)
    values.set(table.values.subarray(0, kept * width))
    sourceRows.forEach((sourceRow, index) => {
      const jitter = randomised([width], 0.02, random).values
      values.set(
        toRow(table, sourceRow).map((value, column) => value + jitter[column]!),
        (kept + index) * width,
      )
    })
    weights.set(name, { shape: [kept + sourceRows.length, width], values })
  }
  const tokeniser = buildTokeniser(checkpoint.tokeniser)
  const signs = ['$', '$', '#', '#'].map((sign) => tokeniser.pieces(sign).at(-1) ?? tokeniser.closing)
  extend(tables.words, checkpoint.config.vocab_size, signs)
  extend(tables.types, 1, [0, 0])
  return weights
}
