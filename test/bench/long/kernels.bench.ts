/** The kernel models on SemEval: their defaults on all of it, and their variants on slices of its training set. */
import { dependencyKernel, shallowKernel } from '../../../main/models/kernels/learner.ts'
import type { Learner } from '../../../main/models/learner.ts'
import { seededRandom, shuffled } from '../../../shared/random.ts'
import type { Row } from '../bench.ts'
import { readSemEval, trainAndTest } from '../semeval.ts'

type Variant = readonly [learner: Learner, settings: object, target?: string]

/** The process's peak memory never falls, so the least hungry comes first. */
const inFull: Variant[] = [
  [dependencyKernel, { cache: 64 }, '≥ 75'],
  [shallowKernel, {}],
  [dependencyKernel, {}, '≥ 75'],
]

const onASlice: Variant[] = [
  ...['svm', 'perceptron'].flatMap((learner) =>
    ['contiguous', 'sparse'].map((kernel): Variant => [shallowKernel, { kernel, learner }]),
  ),
  [shallowKernel, { tree: 'subtree' }],
  [shallowKernel, { wordnet: true }],
  ...['K0', 'K1', 'K2', 'K3', 'K4'].map((kernel): Variant => [dependencyKernel, { kernel }]),
  [dependencyKernel, { cascade: false }],
  [dependencyKernel, { learner: 'perceptron' }],
  [dependencyKernel, { tree: 'subtree', features: 'plain', degree: 1 }],
]

const nameOf = ({ id }: Learner, settings: object) =>
  [id, ...Object.entries(settings).map((setting) => setting.join('='))].join(' ')

export default async function* kernels(dataFolder: string): AsyncIterable<Row> {
  const semeval = readSemEval(dataFolder)
  for (const [learner, settings, target] of inFull) {
    const name = nameOf(learner, settings)
    const { f1, seconds } = await trainAndTest(learner, settings, semeval)
    const megabytes = Math.round(process.resourceUsage().maxRSS / 1024)
    yield { measure: `${name}, trained on 8,000: official F1 on the test set`, value: f1.toFixed(2), target }
    yield { measure: `${name}: parsing and training`, value: `${Math.round(seconds)} s`, target: 'minutes' }
    yield { measure: `${name}: the process’s peak memory so far`, value: `${megabytes} MB` }
  }

  const examples = shuffled(semeval.train, seededRandom(1))
  const slices = { train: examples.slice(0, 2000), test: examples.slice(-2000) }
  for (const [learner, settings] of onASlice) {
    const { f1 } = await trainAndTest(learner, settings, slices)
    yield {
      measure: `${nameOf(learner, settings)}, 2,000 training sentences against 2,000 others`,
      value: f1.toFixed(1),
    }
  }
}
