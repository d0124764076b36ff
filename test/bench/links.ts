/** A link-prediction data set: a folder of three files of tab-separated triples. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Triple } from '../../main/models/terms/method.ts'

export function readLinks(folder: string) {
  const [terms, relations] = [new Map<string, number>(), new Map<string, number>()]
  const numberOf = (numbers: Map<string, number>, name: string) =>
    numbers.get(name) ?? numbers.set(name, numbers.size).size - 1
  const [train, valid, test] = ['train', 'valid', 'test'].map((split) =>
    readFileSync(join(folder, `${split}.txt`), 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((line): Triple => {
        const [head, relation, tail] = line.split('\t')
        return [numberOf(terms, head), numberOf(relations, relation), numberOf(terms, tail)]
      }),
  )
  return { termCount: terms.size, relationCount: relations.size, train, valid, test }
}
