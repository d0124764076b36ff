/** SemEval's training file as records that can be drawn from, altered, and written out again. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFile } from '../support/files.ts'

export interface SemEvalRecord {
  readonly id: string
  readonly sentence: string
  readonly label: string
}

export function trainingRecords(dataFolder: string): SemEvalRecord[] {
  const text = readFileSync(join(dataFolder, 'semeval2010-task8', 'TRAIN_FILE.TXT'), 'utf8')
  return [...text.matchAll(/^(\d+)\t(.+)\r?\n(.+)/gm)].map(([, id, sentence, label]) => ({
    id,
    sentence,
    label,
  }))
}

export const fileOf = (records: readonly SemEvalRecord[]): string =>
  scratchFile(
    'records.txt',
    records.map(({ id, sentence, label }) => `${id}\t${sentence}\n${label}\nComment:\n\n`).join(''),
  )
