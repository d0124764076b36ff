/**
 * Copies of a corpus count offsets in different ways: with the end included or not, from 0 or from 1, or with a length. Where a file also
 * gives a mention's words, the file is taken to count in the way that agrees with them.
 */
import { slice, type Span } from '../../../shared/text.ts'
import type { ReadOptions } from '../format.ts'
import { listOccurrences } from './places.ts'
import { broken } from './records.ts'
import type { Joined } from './words.ts'

export interface Counting {
  /** Finishes "Offsets were read as counted…". */
  readonly description: string
  /** Converts the file's offsets to a range that counts from 0 and excludes its end. */
  readonly toRange: (start: number, end: number) => Span
}

const counting = (first: 0 | 1, includesEnd: boolean): Counting => ({
  description: `from ${first} with the end ${includesEnd ? 'included' : 'excluded'}`,
  toRange: (start, end) => ({ start: start - first, end: end - first + Number(includesEnd) }),
})

export const endExcluded = counting(0, false)
export const endIncluded = counting(0, true)
const withLength: Counting = {
  description: 'from 0 with a length in place of the end',
  toRange: (start, length) => ({ start, end: start + length }),
}
export const countings = [endExcluded, endIncluded, counting(1, true), counting(1, false), withLength]

/**
 * How well a mention fits a way of counting. Matching its words scores well above merely lying in the text, so one
 * faulty record cannot outweigh it.
 */
export const fit = { impossible: 0, possible: 1, agrees: 3 } as const

/** A mention's fit under each way of counting. */
export type Evidence = (counting: Counting) => number

const totalFit = (evidence: readonly Evidence[], counting: Counting) =>
  evidence.reduce((sum, fitUnder) => sum + fitUnder(counting), 0)

/** The way of counting that fits best, if it gains at least `margin` over the usual one. */
function bestCounting(evidence: readonly Evidence[], usual: Counting, margin: number): Counting {
  let best = { counting: usual, total: totalFit(evidence, usual) + margin - 1 }
  for (const counting of countings) {
    const total = totalFit(evidence, counting)
    if (total > best.total) best = { counting, total }
  }
  return best.counting
}

/** Decides how a file counts its offsets, and how each record does. `usual` is the format's own way. */
export function countingJudge(usual: Counting, { assume }: ReadOptions) {
  let ofFile = usual
  const announced = (counting: Counting, whose: string) => {
    if (counting !== usual)
      assume?.(
        `${whose} were read as counted ${counting.description}, though the format counts ${usual.description}, since that agrees with the rest of what the file says.`,
      )
    return counting
  }
  return {
    /** A few broken records must not change how all the others are read. */
    survey(evidence: readonly Evidence[]): void {
      ofFile = announced(
        bestCounting(evidence, usual, Math.max(2, Math.ceil(evidence.length / 10))),
        'Offsets',
      )
    },
    ofFile: () => ofFile,
    /**
     * People concatenate files, so a record whose mentions all agree with another way of counting is read in that way.
     */
    ofRecord(evidence: readonly Evidence[]): Counting {
      const agreesWith = (counting: Counting) =>
        evidence.every((fitUnder) => fitUnder(counting) === fit.agrees)
      const own = agreesWith(ofFile) ? undefined : countings.find(agreesWith)
      return own ? announced(own, "Some records' offsets") : ofFile
    },
  }
}
export type CountingJudge = ReturnType<typeof countingJudge>

/** Files write a name in lower case, with underscores or other quotation marks, or spaced otherwise than its tokens. */
const bare = (words: string) =>
  words
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, '-')

export const isSameName = (words: string, name: string): boolean => bare(words) === bare(name)

/** The words of a range of tokens, if it is one. */
export function wordsAt({ text, tokens }: Joined, { start, end }: Span): string | undefined {
  const [first, last] = [tokens[start], tokens[end - 1]]
  return first && last && start < end ? text.slice(first.start, last.end) : undefined
}

export function fitOfName(words: string | undefined, name: string | null | undefined): number {
  if (!words) return fit.impossible
  return name && isSameName(words, name) ? fit.agrees : fit.possible
}

/**
 * A name that stands elsewhere in the text shows that the offsets are wrong, which breaks the record. One that
 * does not is another name of the entity, as "United States" is beside "US".
 */
export function checkName(
  text: string,
  span: Span,
  name: string | null | undefined,
  what: string,
  { passOver }: ReadOptions,
): void {
  const words = slice(text, span)
  if (!name?.trim() || isSameName(words, name)) return
  if (name.length <= text.length && listOccurrences(name.trim(), text).length > 0)
    broken(`${what} is named "${name.slice(0, 60)}", but its offsets point at "${words.slice(0, 60)}".`)
  passOver?.('names that are not in their text, in favour of the words at their offsets')
}

const placeholderId = /^(n\/?a|nan|nil|null|none|unk(nown)?|-1|[-?_])$/i

/**
 * Decides whether a file's ids identify entities. Ids that only number the arguments of each record, such as `e1` and
 * `e2`, would make one entity of all the heads.
 */
export function idJudge({ assume }: ReadOptions) {
  let standForEntities = true
  const given = (id: string | undefined) => (id === undefined || placeholderId.test(id) ? undefined : id)
  return {
    survey(mentions: readonly { id: string | undefined; name: string }[]): void {
      const identified = mentions.filter(({ id }) => given(id) !== undefined)
      let unrelated = 0
      for (const same of Map.groupBy(identified, ({ id }) => id).values()) {
        const [first = [], ...others] = same.map(({ name }) => name.toLowerCase().split(/[\s_]+/))
        unrelated += others.filter((words) => !words.some((word) => first.includes(word))).length
      }
      standForEntities = unrelated < 2 || unrelated < identified.length / 2
      if (!standForEntities)
        assume?.('Entity ids were passed over, since the same id is mostly given to unrelated names.')
    },
    entityId: (id: string | undefined) => (standForEntities ? given(id) : undefined),
  }
}
