/** The facts that term-pair methods learn from: the reviewed ones, and those that training labels and assertions state. */
import { createHash } from 'node:crypto'
import { phraseQuery } from '../corpus/full-text.ts'
import { readRelations } from '../corpus/relations.ts'
import { tallied } from '../corpus/tallies.ts'
import type { Ends } from '../facts/facts.ts'
import { listAssertionStatements, listLabelStatements } from '../facts/statements.ts'
import type { Store } from '../store.ts'
import { isHeldOutText, mayTrain } from '../views.ts'

export interface KnownPair extends Ends {
  /** 0 for a fact that was rejected as false. */
  readonly holds: number
}

export const isKnown = `(status IN ('seed', 'accepted') OR status = 'rejected' AND coalesce(reason, 'false') = 'false')`

/** The facts that only statements give, each once. Only training text states any, and a review overrules a statement. */
export function listStatedPairs(store: Store, relationId: number): KnownPair[] {
  const relation = readRelations(store).find(({ id }) => id === relationId)
  if (!relation) return []
  const statements = [
    ...listAssertionStatements(
      store,
      relationId,
      `NOT EXISTS (SELECT 1 FROM stored_sentences s WHERE s.document_id = a.document_id AND ${isHeldOutText('s.id')})`,
    ),
    ...listLabelStatements(store, relation, { condition: `p.side <> :testedSide AND ${mayTrain}` }),
  ]
  if (statements.length === 0) return []
  const getKey = ({ headId, tailId }: Ends) =>
    relation.symmetric && tailId < headId ? `${tailId} ${headId}` : `${headId} ${tailId}`
  const reviewed = store.all<Ends>(
    `SELECT head_id AS headId, tail_id AS tailId FROM facts WHERE relation_id = ? AND status <> 'pending'`,
    relationId,
  )
  const seen = new Set(reviewed.map(getKey))
  return statements
    .filter((ends) => seen.size < seen.add(getKey(ends)).size)
    .map(({ headId, tailId }) => ({ headId, tailId, holds: 1 }))
}

export const listKnownPairs = (store: Store, relationId: number): KnownPair[] => [
  ...store.all<KnownPair>(
    `SELECT head_id AS headId, tail_id AS tailId, status <> 'rejected' AS holds FROM facts
     WHERE relation_id = ? AND ${isKnown} ORDER BY id`,
    relationId,
  ),
  ...listStatedPairs(store, relationId),
]

/** A hash that changes with a relation's known facts and rejections, and with nothing else. */
export function factsFingerprint(store: Store, relationId: number): string {
  const lines = store.value<string | null>(
    `SELECT group_concat(concat_ws(char(9), h.key, t.key, NOT f.value ->> 'holds'), char(10) ORDER BY h.key, t.key)
     FROM json_each(?) f CROSS JOIN entities h ON h.id = f.value ->> 'headId' CROSS JOIN entities t ON t.id = f.value ->> 'tailId'`,
    JSON.stringify(listKnownPairs(store, relationId)),
  )
  return createHash('sha256')
    .update(lines ?? '')
    .digest('hex')
    .slice(0, 12)
}

/** A quick count of a relation's seeds, accepted facts, labels and assertions. Several may give one fact. */
export const countSupport = (store: Store, relationId: number): number =>
  tallied(store, `fact_counts WHERE relation_id = ? AND status IN ('seed', 'accepted')`, relationId) +
  tallied(store, 'label_counts WHERE relation_id = ?', relationId) +
  store.count('assertions WHERE relation_id = ?', relationId)

/** Whether the project's text has a name. */
export const isInText = (store: Store, name: string): boolean =>
  store.value(
    `SELECT EXISTS (SELECT 1 FROM sentence_index CROSS JOIN sentences s ON s.id = sentence_index.rowid
       WHERE sentence_index MATCH ?)`,
    phraseQuery(name),
  ) === 1

/** The characters of the project's first sentences. */
export const measureOpening = (store: Store, sentences: number): number =>
  store.value('SELECT total(length(text)) FROM (SELECT text FROM sentences LIMIT ?)', sentences) ?? 0
