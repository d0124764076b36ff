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

/** That the sentence with this id matches the query. */
export function matchesQuery(sentenceId: string, query: string): Condition {
  const { words, scanned } = parseSearch(query)
  const indexed = {
    sql: `${sentenceId} IN (SELECT rowid FROM sentence_index WHERE sentence_index MATCH ?)`,
    parameters: [words],
  }
  const scan = (term: string) => ({
    sql: `instr((SELECT text FROM stored_sentences WHERE id = ${sentenceId}), ?)`,
    parameters: [term],
  })
  return allOf([...(words ? [indexed] : []), ...scanned.map(scan)])
}

/** Where a query matches in one sentence. */
export function matchedSpans(store: Store, sentence: { id: number; text: string }, query: string): Span[] {
  const { words, scanned } = parseSearch(query)
  const highlighted = words
    ? store.value<string>(
        'SELECT highlight(sentence_index, 0, char(1), char(1)) FROM sentence_index WHERE sentence_index MATCH ? AND rowid = ?',
        words,
        BigInt(sentence.id),
      )
    : undefined
  const spans: Span[] = []
  let start = 0
  highlighted?.split('\u0001').forEach((piece, index) => {
    if (index % 2 === 1) spans.push({ start, end: start + piece.length })
    start += piece.length
  })
  for (const term of scanned) {
    const at = sentence.text.indexOf(term)
    if (at >= 0) spans.push({ start: at, end: at + term.length })
  }
  return spans.sort((a, b) => a.start - b.start)
}
