/** A relation's facts as the records that writers take. */
import type {
  AuditPlace,
  CorpusItem,
  EvidenceRole,
  FactRecord,
  FactScorer,
  FactStatus,
  Rejection,
} from '../../../shared/corpus.ts'
import type { Grounds } from '../../../shared/terms.ts'
import type { FactView } from '../../../shared/views/facts.ts'
import type { StoredRelation } from '../corpus/relations.ts'
import { requireRow } from '../database/errors.ts'
import { readEntityRecord } from '../entities/entities.ts'
import { readFactEntity } from '../facts/fact-entities.ts'
import { factsById } from '../facts/fact-views.ts'
import type { Ends } from '../facts/facts.ts'
import { createPatternDescriber } from '../facts/pattern-wordings.ts'
import { readStatedFacts } from '../facts/stated-facts.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import type { DumpOptions } from './documents.ts'
import { extractQuotes } from './quotes.ts'

interface StoredFact extends Ends {
  readonly id: number
  readonly status: FactStatus
  readonly reason: Rejection | null
  readonly inBulk: number
  readonly round: number | null
  readonly confidence: number | null
  readonly scorer: FactScorer['kind']
  readonly scorerName: string
  readonly audit: Json<AuditPlace> | null
  readonly grounds: Json<Grounds> | null
}

type Refs = ReadonlyMap<number, number>

const isReviewed = (status: FactStatus) => status === 'accepted' || status === 'rejected'

/**
 * A whole project keeps each fact's own review and raw score, since its labels come with it. Any other export has the
 * facts as people see them, the surest first.
 */
export function* dumpFacts(
  store: Store,
  relation: StoredRelation,
  { refs, whole, quoted, stated }: DumpOptions & { readonly quoted: boolean; readonly stated: boolean },
  patternRefs: Refs,
): Generator<CorpusItem> {
  const rows = store.all<StoredFact>(
    `SELECT id, head_id AS headId, tail_id AS tailId, status, reason, in_bulk AS inBulk, round, confidence, scorer,
       scorer_name AS scorerName, audit, grounds FROM facts WHERE relation_id = ? ORDER BY id`,
    relation.id,
  )
  if (whole) {
    for (const row of rows)
      yield { kind: 'fact', fact: toWholeRecord(store, relation, row, refs, patternRefs) }
    return
  }
  const unstored = stated
    ? [...readStatedFacts(store, relation.id).stated.values()].filter(({ id }) => id < 0)
    : []
  const endsById = new Map([...rows, ...unstored].map((fact) => [fact.id, fact]))
  const views = factsById(store, relation.id, [...endsById.keys()]).sort((a, b) => getRank(b) - getRank(a))
  const describePattern = createPatternDescriber(store, relation.id)
  for (const { id, status, reason, confidence, round, inBulk } of views) {
    const { headId, tailId } = requireRow(endsById.get(id), 'fact')
    const fact: FactRecord = {
      head: readFactEntity(store, headId),
      relation: relation.name,
      tail: readFactEntity(store, tailId),
      status,
      reason: reason ?? undefined,
      confidence: confidence ?? undefined,
      inBulk: isReviewed(status) ? inBulk : undefined,
      round: round ?? undefined,
      quotes: quoted
        ? extractQuotes(store, { id, headId, tailId, relationId: relation.id }, describePattern)
        : undefined,
    }
    yield { kind: 'fact', fact }
  }
}

/** Seeds and accepted facts come first, then pending ones by their confidence, and rejected ones last. */
const getRank = ({ status, confidence }: FactView) =>
  status === 'pending' ? (confidence ?? 0) : status === 'rejected' ? -1 : 2

function toWholeRecord(
  store: Store,
  relation: StoredRelation,
  row: StoredFact,
  refs: Refs,
  patternRefs: Refs,
): FactRecord {
  const evidence = store
    .all<{ pair_id: number; pattern_id: number; role: EvidenceRole; similarity: number | null }>(
      'SELECT * FROM evidence WHERE fact_id = ? ORDER BY id',
      row.id,
    )
    .flatMap(({ pair_id, pattern_id, role, similarity }) => {
      const [pair, pattern] = [refs.get(pair_id), patternRefs.get(pattern_id)]
      return pair === undefined || pattern === undefined
        ? []
        : [{ pair, pattern, role, similarity: similarity ?? undefined }]
    })
  return {
    head: readEntityRecord(store, row.headId),
    relation: relation.name,
    tail: readEntityRecord(store, row.tailId),
    status: row.status,
    reason: row.reason ?? undefined,
    confidence: row.confidence ?? undefined,
    scorer: { kind: row.scorer, name: row.scorerName },
    inBulk: isReviewed(row.status) ? row.inBulk === 1 : undefined,
    round: row.round ?? undefined,
    audit: fromJson(row.audit),
    grounds: fromJson(row.grounds),
    evidence: evidence.length > 0 ? evidence : undefined,
  }
}
