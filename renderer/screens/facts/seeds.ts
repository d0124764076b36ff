import { RelataError } from '../../../shared/errors.ts'
import type { NamePair } from '../../../shared/views/facts.ts'

/** Reads `head<TAB>tail` lines, as two columns of a spreadsheet are copied. Blank lines and cells are passed over. */
export function parseSeeds(text: string): NamePair[] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const [head, tail, ...more] = line
      .split('\t')
      .map((cell) => cell.trim())
      .filter(Boolean)
    if (head === undefined) return []
    if (tail !== undefined && more.length === 0) return [{ head, tail }]
    const cause = tail === undefined ? 'no tab between a head and a tail' : 'more than two columns'
    throw new RelataError('bad-input', `Line ${index + 1} has ${cause}, so no seed was added.`)
  })
}
