import { split, type Split } from '../../../../shared/corpus.ts'
import { fileName } from '../paths.ts'

/** The split that a file's name gives as a word of its own: TRAIN_FILE.TXT and myTest.json, but not contest.txt. */
export function splitInName(path: string): Split | undefined {
  const words = fileName(path)
    .split(/\P{L}+|(?<=\p{Ll})(?=\p{Lu})/u)
    .map((word) => word.toLowerCase())
  const named = split.options.filter((name) => words.includes(name) || words.includes(`${name}ing`))
  return named.length === 1 ? named[0] : undefined
}
