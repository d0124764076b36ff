/** MiniLM, fine-tuned on SemEval with the default settings, by Relata and by PyTorch. */
import { availableParallelism } from 'node:os'
import { transformer } from '../../../main/models/transformer/learner.ts'
import { smallEncoder } from '../../../shared/encoders.ts'
import { relata, type Row } from '../bench.ts'
import { readSemEval, trainAndTest } from '../semeval.ts'
import { fitTwin, openPyTorch, transformerContest, withoutPyTorch } from '../torch.ts'

export default async function* minilm(dataFolder: string): AsyncIterable<Row> {
  relata('download', smallEncoder.name)
  const split = readSemEval(dataFolder)
  const { f1 } = await trainAndTest(transformer, {}, split)
  yield { measure: 'MiniLM: official F1 on SemEval', value: f1.toFixed(2), target: '≥ 83' }
  await using peer = await openPyTorch(availableParallelism())
  const twin = peer && (await fitTwin(peer, transformerContest({}, split.train.length), split))
  yield {
    measure: 'The same recipe in PyTorch, at its last epoch',
    value: twin?.toFixed(2) ?? withoutPyTorch,
    target: 'at most 1 more',
  }
}
