/**
 * Vectors from how terms are spelt, for a project with neither text nor an encoder. A term's words and their runs of
 * three letters are hashed to a column and a sign (Weinberger et al. 2009), so "atenolol" lies near "propranolol".
 */
import { normalise } from '../../../shared/text.ts'
import { combine, hashText } from '../perceptron/features.ts'
import { computeMean } from './lookup.ts'
import type { Term } from './terms.ts'

function listPieces(name: string): string[] {
  return normalise(name)
    .split(' ')
    .flatMap((word) => {
      const letters = Array.from(` ${word} `)
      return [word, ...letters.slice(2).map((_, at) => letters.slice(at, at + 3).join(''))]
    })
}

export function fromSpelling({ name }: Term, width: number): Float32Array | undefined {
  const vector = new Float32Array(width)
  for (const piece of listPieces(name)) {
    const hash = combine(hashText(piece), width) >>> 0
    vector[(hash >>> 1) % width]! += hash & 1 ? 1 : -1
  }
  // The pieces of a short name may cancel each other.
  if (!vector.some(Boolean)) vector[(hashText(name) >>> 0) % width] = 1
  return computeMean([vector])
}
