import type { Span } from '../../shared/text.ts'
import type { Store } from './store.ts'

/** Quoted, so that nothing a user types is read as query syntax. */
export const phraseQuery = (text: string): string => `"${text.replaceAll('"', '""').replaceAll('\0', ' ')}"`

/** The index knows only words between spaces. Terms in these scripts, or with no letter at all, are scanned for. */
const needsScan = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|^[^\p{L}\p{N}]+$/u

interface Search {
  /** An FTS5 query; empty where every term is scanned for. */
  readonly words: string
  readonly scanned: readonly string[]
}

/** Every term must occur; "quoted words" are one term, and a final * matches any ending. */
function parseSearch(query: string): Search {
  const terms = [...query.matchAll(/["“]([^"”]+)["”]|[^\s"“”]+/g)].map(([whole, quoted]) => quoted ?? whole)
  const { words = [], scanned = [] } = Object.groupBy(terms, (term) =>
    needsScan.test(term) ? 'scanned' : 'words',
  )
  return {
    words: words.map((term) => phraseQuery(term) + (term.endsWith('*') ? '*' : '')).join(' '),
    scanned,
  }
}

export interface Condition {
  readonly sql: string
  readonly parameters: readonly unknown[]
}

export const allOf = (conditions: readonly Condition[]): Condition => ({
  sql: conditions.map(({ sql }) => `(${sql})`).join(' AND ') || '1',
  parameters: conditions.flatMap(({ parameters }) => parameters),
})

const fewHits = 2000

/** A word's beginning always is, since each look-up of one would gather all its endings anew. */
const isQuickToList = (store: Store, words: string) =>
  /"\*( |$)/.test(words) ||
  store.count('(SELECT 1 FROM sentence_index WHERE sentence_index MATCH ? LIMIT ?)', words, fewHits) < fewHits

export interface Narrowing {
  /** Only sentences with a higher id. */
  readonly after?: number
  /** A query of a few sentences' ids, to which the search keeps. */
  readonly among?: Condition
  /** Further conditions on the sentence `s`. */
  readonly where?: readonly Condition[]
}

export interface Highlighted {
  /** The text, with U+0001 before and after each word that the index matched. */
  readonly highlighted: string | null
}

/**
 * A query of the sentences that match, in order, with the columns of `Highlighted` too. The index gives them one
 * at a time, so reading the first few costs the same however many there are.
 */
export function matchingSentences(
  store: Store,
  query: string,
  { after = 0, among, where = [] }: Narrowing = {},
): Condition {
  const { words, scanned } = parseSearch(query)
  const id = words ? 'sentence_index.rowid' : 's.id'
  // A plus has the index list its hits, where it would else look up each sentence of `among`.
  const kept = among && words && isQuickToList(store, words) ? `+${id}` : id
  const { sql, parameters } = allOf([
    ...(words ? [{ sql: 'sentence_index MATCH ?', parameters: [words] }] : []),
    // The index passes over a bound that is not an integer, and numbers are bound as reals.
    { sql: `${id} > ?`, parameters: [BigInt(after)] },
    ...(among ? [{ ...among, sql: `${kept} IN (${among.sql})` }] : []),
    ...scanned.map((term) => ({ sql: 'instr(s.text, ?)', parameters: [term] })),
    ...where,
  ])
  const source = words
    ? `highlight(sentence_index, 0, char(1), char(1)) AS highlighted
       FROM sentence_index CROSS JOIN sentences s ON s.id = ${id}`
    : 'NULL AS highlighted FROM sentences s'
  return { sql: `SELECT s.*, ${source} WHERE ${sql} ORDER BY ${id}`, parameters }
}

/** Where a query matches in one of its `matchingSentences`. */
export function matchedSpans({ text, highlighted }: Highlighted & { text: string }, query: string): Span[] {
  const spans: Span[] = []
  let start = 0
  highlighted?.split('\u0001').forEach((piece, index) => {
    if (index % 2 === 1) spans.push({ start, end: start + piece.length })
    start += piece.length
  })
  for (const term of parseSearch(query).scanned) {
    const at = text.indexOf(term)
    if (at >= 0) spans.push({ start: at, end: at + term.length })
  }
  return spans.sort((a, b) => a.start - b.start)
}
