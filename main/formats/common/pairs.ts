/** Helpers for formats that have one pair in each record: SemEval, FewRel, OpenNRE, TACRED and tables. */
import type {
  CorpusItem,
  DocumentRecord,
  EntityRecord,
  LabelRecord,
  MentionRecord,
  PairRecord,
  SentenceRecord,
} from '../../../shared/corpus.ts'
import { limits, pastLimit } from '../../../shared/limits.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import { hull, overlaps, type Span, type Token } from '../../../shared/text.ts'
import { agreedGold, listDocuments, listSentences, getSurface } from './items.ts'
import { countWhile } from './offsets.ts'
import { broken } from './records.ts'

interface PairSource extends Pick<DocumentRecord, 'id' | 'text' | 'split' | 'extra'> {
  readonly tokens?: Token[]
  /** The first two mentions are the pair's arguments. */
  readonly mentions: MentionRecord[]
  readonly labels: LabelRecord[]
}

export type DocumentItem = Extract<CorpusItem, { kind: 'document' }>

/** The pair of a table's row. */
export interface RowPair extends PairRecord {
  /** Whether the row only names its arguments, so that it may mean other occurrences of them than the reader chose. */
  readonly hasOnlyNames?: boolean
}

/** A pair of a part of a project, whose rows keep the ids that they have in the whole. */
export interface NumberedPair extends PairRecord {
  /** The ids of the rows of its second and later relations. */
  readonly furtherIds?: readonly string[]
}

/** A record as a document of one sentence and one pair. */
export function pairDocument({ tokens, labels, ...source }: PairSource): DocumentItem {
  const sentences = [{ start: 0, end: source.text.length, tokens }]
  const pairs = [{ e1: 0, e2: 1, id: source.id, labels }]
  return { kind: 'document', document: { ...source, pairing: 'given', sentences, pairs } }
}

/** An argument that a record names by its text, and by an id if it has one. */
export function argument(
  text: string,
  spans: Span[],
  { id, type }: { id?: string; type?: string | null },
): MentionRecord {
  const mention = { spans, type: type?.trim() ?? '' }
  return id ? { ...mention, entity: { name: getSurface(text, mention), id } } : mention
}

/** Of several occurrences of each argument, the two with the least between them, overlapping only if they must. */
export function closestTwo<T extends { spans: Span[] }>(heads: readonly T[], tails: readonly T[]): [T, T] {
  const gap = (a: Span, b: Span) => (overlaps(a, b) ? Infinity : Math.max(a.start - b.end, b.start - a.end))
  const excess = pastLimit('a sentence', heads.length + tails.length, 'mentions', limits.mentionsPerSentence)
  if (excess) broken(excess)
  const [head, tail] = heads
    .flatMap((a) => tails.map((b) => [a, b, gap(hull(a.spans), hull(b.spans))] as const))
    .reduce((best, next) => (next[2] < best[2] ? next : best))
  return [head, tail]
}

/** A record to write. Offsets are the document's. */
export interface PairRow {
  /** The pair's own id. A new one is made if it has none, or an earlier pair has the same. */
  readonly id: string
  readonly document: DocumentRecord
  readonly pair: PairRecord
  readonly e1: MentionRecord
  readonly e2: MentionRecord
  /** The run of sentences that holds both mentions, and its span. */
  readonly sentences: readonly SentenceRecord[]
  readonly context: Span
  /** Left out for an unlabelled or disputed pair. */
  readonly relationClass?: RelationClass
}

/**
 * A row for each pair, and one more for each further relation that it bears. Those are numbered after
 * all the pairs, so that a pair has the same id whatever the labels are.
 */
export function* pairRows(items: Iterable<CorpusItem>): Generator<PairRow> {
  const ownIds = listDocuments(items)
    .flatMap((document) => livePairs(document).map(({ pair }) => pair.id?.trim()))
    .toArray()
  const reserved = new Set(ownIds)
  const unclaimed = new Set(ownIds.filter((id) => id && !/[\t\r\n]/.test(id)))
  const [nextId, nextExtraId] = [freeNumbers(1, reserved), freeNumbers(ownIds.length + 1, reserved)]
  for (const document of listDocuments(items)) {
    for (const { pair, e1, e2 } of livePairs(document)) {
      const own = pair.id?.trim() ?? ''
      const row = { document, pair, e1, e2, ...getContext(document, hull([...e1.spans, ...e2.spans])) }
      const [relationClass, ...further] = agreedGold(pair, document)
      yield { ...row, id: unclaimed.delete(own) ? own : nextId(), relationClass }
      const { furtherIds = [] }: NumberedPair = pair
      for (const [index, relationClass] of further.entries())
        yield { ...row, id: furtherIds[index] ?? nextExtraId(), relationClass }
    }
  }
}

/** A row with its head as `e1`. */
export function headFirst(row: PairRow): PairRow {
  if (!row.relationClass?.reversed) return row
  return { ...row, e1: row.e2, e2: row.e1, relationClass: { ...row.relationClass, reversed: false } }
}

/** A document's pairs with their mentions, less those of a rejected mention. */
export function livePairs({ pairs, mentions }: DocumentRecord) {
  return pairs.flatMap((pair) => {
    const [e1, e2] = [mentions[pair.e1], mentions[pair.e2]]
    return e1 && e2 && !e1.rejected && !e2.rejected ? [{ pair, e1, e2 }] : []
  })
}

/** The other mentions of an argument's entity that came in its record, as FewRel's do. */
export function listRepeats(
  { pairing, mentions, pairs }: DocumentRecord,
  { entity }: MentionRecord,
): MentionRecord[] {
  const [pair, another] = pairs
  if (pairing !== 'given' || !pair || another || !entity) return []
  const isSame = (other?: EntityRecord) => other && (other.id ?? other.name) === (entity.id ?? entity.name)
  return mentions.filter(
    (other, index) => index !== pair.e1 && index !== pair.e2 && !other.rejected && isSame(other.entity),
  )
}

/** The sentences that a span touches, and the span of them all. */
export function getContext(document: DocumentRecord, span: Span): Pick<PairRow, 'sentences' | 'context'> {
  const all = listSentences(document)
  const sentences = all.slice(
    countWhile(all, ({ end }) => end <= span.start),
    countWhile(all, ({ start }) => start < span.end),
  )
  return { sentences, context: hull([span, ...sentences]) }
}

function freeNumbers(first: number, reserved: ReadonlySet<string | undefined>): () => string {
  let next = first
  return () => {
    while (reserved.has(String(next))) next++
    return String(next++)
  }
}
