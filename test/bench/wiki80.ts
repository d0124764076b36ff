import { readFileSync } from 'node:fs'
import { join } from 'node:path'

export interface Wiki80Sentence {
  readonly token: string[]
  readonly h: { name: string; pos: [number, number] }
  readonly t: Wiki80Sentence['h']
  readonly relation: string
}

/** The 8,902 cased sentences. */
export const readWiki80 = (dataFolder: string): Wiki80Sentence[] =>
  ['wiki80_val.jsonl', 'wiki80_train_sample.jsonl']
    .flatMap((name) =>
      readFileSync(join(dataFolder, 'wiki80', name), 'utf8')
        .trim()
        .split('\n'),
    )
    .map((line) => JSON.parse(line) as Wiki80Sentence)
