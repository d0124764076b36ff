/** What the splits are called, by people and by their files. */
import type { Split } from './corpus.ts'

/** As in "the development split". */
export const splitNames = { train: 'training', dev: 'development', test: 'test' } as const

/** The split that a word names. */
export function parseSplit(name: string): Split | undefined {
  const plain = name.normalize('NFKC').replace(/\.$/, '')
  if (/^test(ing)?$/i.test(plain)) return 'test'
  if (/^train(ing)?$/i.test(plain)) return 'train'
  return /^(dev(el(opment)?)?|val(id(ation)?)?)$/i.test(plain) ? 'dev' : undefined
}

/** The split in a name such as "Test", "train_set" or "dev data 2", but not "Blood test" or "Train stations". */
export const findSplitInName = (name: string): Split | undefined =>
  parseSplit(name.replace(/(data)?set|data|split|pairs|sentences|examples|rows|[^\p{L}]/giu, ''))
