/** The live model on SemEval-2010 Task 8, by the commands that a user would type. */
import { join } from 'node:path'
import type { Scores } from '../../shared/metrics/types.ts'
import { scratchFolder } from '../support/files.ts'
import { relata, type Row } from './bench.ts'

export default async function* live(dataFolder: string): AsyncIterable<Row> {
  const semeval = (name: string) => join(dataFolder, 'semeval2010-task8', name)
  const folder = scratchFolder()
  const [project, answers] = [join(folder, 'semeval.relata'), join(folder, 'answers.txt')]

  // The project never holds the test labels.
  relata('import', project, semeval('TRAIN_FILE.TXT'), '--split', 'train')
  const { run } = relata<{ run: number }>('train', project, '--model', 'live')
  relata('predict', project, semeval('TEST_FILE.txt'), '--run', String(run), '--out', answers)
  const { halfDirected } = relata<Scores>('score', semeval('TEST_FILE_FULL.TXT'), answers)
  yield {
    measure: 'live, trained on SemEval’s 8,000: official F1 on its test set',
    value: halfDirected.macro.f1.toFixed(2),
    target: '≥ 78',
  }
}
