import type { Split } from '../../../../shared/corpus.ts'
import { parseSplit } from '../../../../shared/splits.ts'
import { fileName } from '../paths.ts'

/** The split that a file's name gives as a word of its own: TRAIN_FILE.TXT and myTest.json, but not contest.txt. */
export function splitInName(path: string): Split | undefined {
  const words = fileName(path).split(/\P{L}+|(?<=\p{Ll})(?=\p{Lu})/u)
  const named = [...new Set(words.flatMap((word) => parseSplit(word) ?? []))]
  return named.length === 1 ? named[0] : undefined
}
