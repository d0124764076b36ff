/** Soares et al.'s six variants on MiniLM: trained on 2,000 sentences of SemEval's training set, scored on 1,500 others. */
import { transformer } from '../../../main/models/transformer/learner.ts'
import { smallEncoder } from '../../../shared/encoders.ts'
import { seededRandom, shuffled } from '../../../shared/random.ts'
import { relata, type Row } from '../bench.ts'
import { readSemEval, trainAndTest } from '../semeval.ts'

const variants = [
  ['unmarked', 'cls'],
  ['unmarked', 'max'],
  ['types', 'max'],
  ['markers', 'cls'],
  ['markers', 'max'],
  ['markers', 'start'],
]

export default async function* variantsBench(dataFolder: string): AsyncIterable<Row> {
  relata('download', smallEncoder.name)
  const examples = shuffled(readSemEval(dataFolder).train, seededRandom(1))
  const split = { train: examples.slice(0, 2000), test: examples.slice(-1500) }
  for (const [entities, output] of variants) {
    const { f1 } = await trainAndTest(transformer, { entities, output, epochs: 3, heldOut: 0 }, split)
    yield { measure: `entities=${entities}, output=${output}: official F1`, value: f1.toFixed(1) }
  }
}
