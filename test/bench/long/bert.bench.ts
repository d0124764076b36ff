/**
 * BERT-base, or `encoder=NAME`, fine-tuned on SemEval with the default settings. Run it alone, so that the peak memory
 * is its own.
 */
import { transformer } from '../../../main/models/transformer/learner.ts'
import { hasEncoder } from '../../../main/language/encoder/checkpoint.ts'
import { accurateEncoder } from '../../../shared/encoders.ts'
import { relata, type Options, type Row } from '../bench.ts'
import { readSemEval, trainAndTest } from '../semeval.ts'

export default async function* bert(dataFolder: string, options: Options): AsyncIterable<Row> {
  const { encoder = accurateEncoder.name } = options
  if (!hasEncoder(encoder)) relata('download', encoder)
  const { f1 } = await trainAndTest(transformer, { encoder }, readSemEval(dataFolder))
  yield { measure: `${encoder}: official F1 on SemEval`, value: f1.toFixed(2), target: '≥ 88' }
  const gigabytes = (process.resourceUsage().maxRSS * 1024) / 1e9
  yield { measure: 'Peak memory', value: `${gigabytes.toFixed(1)} GB`, target: '< 6 GB' }
}
