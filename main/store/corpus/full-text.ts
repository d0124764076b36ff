/** Searching sentences, and documents' names and fields, through the full-text indexes. */
import { byPosition, type Span } from '../../../shared/text.ts'
import { searchableText, searchKeys, splitSearchWords } from '../../language/search-words.ts'
import type { Store } from '../store.ts'

export function indexSentence(store: Store, sentenceId: number, text: string): void {
  store.run(
    'INSERT INTO sentence_index (rowid, text) VALUES (?, ?)',
    BigInt(sentenceId),
    searchableText(text),
  )
}

export function indexDocument(store: Store, documentId: number): void {
  const text = store.value<string>(
    `SELECT concat_ws(' ', name, (SELECT group_concat(value, ' ') FROM stored_document_fields WHERE document_id = d.id))
     FROM stored_documents d WHERE id = ?`,
    documentId,
  )
  store.run(
    'INSERT OR REPLACE INTO document_index (rowid, text) VALUES (?, ?)',
    BigInt(documentId),
    searchableText(text ?? ''),
  )
}

/** Quoted, so that nothing a user types is read as query syntax. */
const quotePhrase = (keys: readonly string[]) => `"${keys.join(' ').replaceAll('"', '""')}"`

/** An FTS5 query for the words of a text, side by side. */
export const phraseQuery = (text: string): string => quotePhrase(searchKeys(text))

interface Phrase {
  readonly keys: readonly string[]
  /** Whether its last word may have any ending. */
  readonly isPrefix: boolean
}

interface Search {
  readonly phrases: readonly Phrase[]
  /** Terms with no letter or digit, such as "→". The index lacks them, so sentences are scanned for them. */
  readonly symbols: readonly string[]
}

/** Every term must occur; "quoted words" are one term, and a final * matches any ending. */
function parseSearch(query: string): Search {
  const terms = new Set(
    query.matchAll(/["“]([^"”]+)["”]|[^\s"“”]+/g).map(([whole, quoted]) => quoted ?? whole),
  )
  const parsed = [...terms].map((term) => ({ term, keys: searchKeys(term), isPrefix: term.endsWith('*') }))
  return {
    phrases: parsed.filter(({ keys }) => keys.length > 0),
    symbols: parsed.filter(({ keys }) => keys.length === 0).map(({ term }) => term),
  }
}

/** The FTS5 query for a search's words. Empty if it has none. */
export const toIndexQuery = (query: string): string =>
  parseSearch(query)
    .phrases.map(({ keys, isPrefix }) => quotePhrase(keys) + (isPrefix ? '*' : ''))
    .join(' ')

export interface Condition {
  readonly sql: string
  readonly parameters: readonly unknown[]
}

export const joinConditions = (conditions: readonly Condition[]): Condition => ({
  sql: conditions.map(({ sql }) => `(${sql})`).join(' AND ') || '1',
  parameters: conditions.flatMap(({ parameters }) => parameters),
})

const fewHits = 2000

/**
 * Whether to list all of a query's matches at once. For a prefix that is always quicker, since each separate look-up
 * would gather all the words that begin with it again.
 */
const isQuickToList = (store: Store, words: string) =>
  /"\*( |$)/.test(words) ||
  store.count('(SELECT 1 FROM sentence_index WHERE sentence_index MATCH ? LIMIT ?)', words, fewHits) < fewHits

export interface Narrowing {
  /** Only sentences with a higher id. */
  readonly after?: number
  /** A query that gives a few sentence ids. Only those sentences are searched. */
  readonly among?: Condition
  /** Further conditions on the sentence `s`. */
  readonly where?: readonly Condition[]
}

/**
 * A query of the sentences that match, in order. The index gives them one at a time, so reading the first few costs
 * the same however many there are.
 */
export function matchingSentences(
  store: Store,
  query: string,
  { after = 0, among, where = [] }: Narrowing = {},
): Condition {
  const { symbols } = parseSearch(query)
  const words = toIndexQuery(query)
  const id = words ? 'sentence_index.rowid' : 's.id'
  // The unary plus makes SQLite list the index's matches once, instead of looking up each sentence of `among`.
  const kept = among && words && isQuickToList(store, words) ? `+${id}` : id
  const hasSymbols = {
    sql: 'NOT EXISTS (SELECT 1 FROM json_each(?) WHERE NOT instr(s.text, value))',
    parameters: [JSON.stringify(symbols)],
  }
  const { sql, parameters } = joinConditions([
    ...(words ? [{ sql: 'sentence_index MATCH ?', parameters: [words] }] : []),
    // FTS5 ignores a bound that is not an integer, and a JavaScript number is bound as a real.
    { sql: `${id} > ?`, parameters: [BigInt(after)] },
    ...(among ? [{ ...among, sql: `${kept} IN (${among.sql})` }] : []),
    ...(symbols.length > 0 ? [hasSymbols] : []),
    ...where,
  ])
  const source = words ? `sentence_index CROSS JOIN sentences s ON s.id = ${id}` : 'sentences s'
  return { sql: `SELECT s.* FROM ${source} WHERE ${sql} ORDER BY ${id}`, parameters }
}

/** The spans that a query matches in a sentence, in text order and without overlaps. */
export function matchedSpans(text: string, query: string): Span[] {
  const { phrases, symbols } = parseSearch(query)
  const words = phrases.length > 0 ? splitSearchWords(text) : []
  const spans = phrases.flatMap(({ keys, isPrefix }) =>
    words.flatMap(({ start }, from) => {
      const last = words[from + keys.length - 1]
      const fits = (key: string, at: number) =>
        isPrefix && at === keys.length - 1 ? last?.key.startsWith(key) : words[from + at]?.key === key
      return last && keys.every(fits) ? [{ start, end: last.end }] : []
    }),
  )
  for (const symbol of symbols) {
    const start = text.indexOf(symbol)
    if (start >= 0) spans.push({ start, end: start + symbol.length })
  }

  const merged: Span[] = []
  for (const span of spans.sort(byPosition)) {
    const previous = merged.at(-1)
    if (previous && span.start < previous.end) previous.end = Math.max(previous.end, span.end)
    else merged.push(span)
  }
  return merged
}
