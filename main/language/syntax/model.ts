/** The trained parts of the pipeline, and their files. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { z } from 'zod'
import { loadWeights, saveWeights } from '../perceptron/file.ts'
import type { Weights } from '../perceptron/weights.ts'
import type { LemmaRules } from './lemmas.ts'
import type { Entry, Lexicon } from './lexicon.ts'

export interface SyntaxModel {
  readonly lexicon: Lexicon
  readonly lemmaRules: LemmaRules
  readonly tagger: Weights
  readonly parser: Weights
  readonly labeller: Weights
}

const wordsFile = z.object({
  /** Classes, sense, and the words that have them, separated by spaces. */
  lexicon: z.array(z.tuple([z.string(), z.int(), z.string()])),
  exceptions: z.array(z.tuple([z.string(), z.string()])),
  edits: z.array(z.tuple([z.string(), z.array(z.tuple([z.int(), z.string()]).readonly()).readonly()])),
})

export function saveModel(folder: string, { lexicon, lemmaRules, ...classifiers }: SyntaxModel): void {
  const alike = Map.groupBy(lexicon, ([, { classes, sense }]) => `${classes} ${sense}`)
  const words: z.infer<typeof wordsFile> = {
    lexicon: [...alike.values()].map((group) => {
      const { classes, sense } = group[0]![1]
      return [classes, sense, group.map(([word]) => word).join(' ')]
    }),
    exceptions: [...lemmaRules.exceptions],
    edits: [...lemmaRules.edits],
  }
  writeFileSync(join(folder, 'words.json.gz'), gzipSync(JSON.stringify(words), { level: 9 }))
  for (const [name, weights] of Object.entries(classifiers)) saveWeights(join(folder, `${name}.bin`), weights)
}

export function loadModel(folder: string): SyntaxModel {
  const words = wordsFile.parse(
    JSON.parse(gunzipSync(readFileSync(join(folder, 'words.json.gz'))).toString()),
  )
  const lexicon = new Map<string, Entry>()
  for (const [classes, sense, group] of words.lexicon) {
    const entry = { classes, sense }
    for (const word of group.split(' ')) lexicon.set(word, entry)
  }
  return {
    lexicon,
    lemmaRules: { exceptions: new Map(words.exceptions), edits: new Map(words.edits) },
    tagger: loadWeights(join(folder, 'tagger.bin')),
    parser: loadWeights(join(folder, 'parser.bin')),
    labeller: loadWeights(join(folder, 'labeller.bin')),
  }
}
