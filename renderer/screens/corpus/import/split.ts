import type { Split } from '../../../../shared/corpus.ts'
import { findSplitInName, parseSplit } from '../../../../shared/splits.ts'
import type { FilePreview } from '../../../../shared/views/corpus.ts'
import { fileName } from '../paths.ts'

/**
 * The split that a file's name gives. An annotated file may have it as any word, as TRAIN_FILE.TXT and myTest.json do.
 * Bare text, or a name with spaces, must be named for its split alone: “Drug development.csv” is named for its subject.
 */
export function splitInName({ path, counts }: FilePreview): Split | undefined {
  const name = fileName(path)
  if (counts.mentions + counts.facts === 0 || name.includes(' '))
    return findSplitInName(name.replace(/\..*/, ''))
  const words = name.split(/\P{L}+|(?<=\p{Ll})(?=\p{Lu})/u)
  const named = [...new Set(words.flatMap((word) => parseSplit(word) ?? []))]
  return named.length === 1 ? named[0] : undefined
}
