/** What a round of bootstrapping reads, and how its findings are kept. */
import { RelataError } from '../../shared/errors.ts'
import type { NamePair } from '../../shared/views/facts.ts'
import type { Finding, Occurrence, Sighting } from '../bootstrap/method.ts'
import { entityRecordOf } from './entities.ts'
import { factSummary, findFact, pairsOf, type Ends } from './facts.ts'
import { findPattern, insertEvidence, rejectedPatternTest } from './patterns.ts'
import type { StoredRelation } from './relations.ts'
import type { Store } from './store.ts'

const sightings = `
  SELECT p.id AS pairId, coalesce(d.url, iif(d.pairing = 'raw', d.name, '')) AS url, s.text,
    a.start AS firstStart, a.end AS firstEnd, a.type AS firstType, a.entity_id AS firstEntity,
    b.start AS secondStart, b.end AS secondEnd, b.type AS secondType, b.entity_id AS secondEntity
  FROM pairs p JOIN stored_mentions a ON a.id = p.first_id JOIN stored_mentions b ON b.id = p.second_id
    JOIN stored_sentences s ON s.id = a.sentence_id JOIN stored_documents d ON d.id = p.document_id
  WHERE a.sentence_id = b.sentence_id AND a.end <= b.start AND a.entity_id <> b.entity_id`

/** Every pair of two entities side by side in a sentence, in either split: users want all the facts. */
export const allSightings = (store: Store): Iterable<Sighting> => ({
  [Symbol.iterator]: () => store.each(sightings),
})

/** Refuses a relation from which no round can start. */
export function checkSeeded(store: Store, { id, name, removed }: StoredRelation): void {
  if (removed) throw new RelataError('bad-input', `"${name}" has been removed: restore it first.`)
  const { seed, accepted } = factSummary(store, id).counts
  if (seed + accepted === 0)
    throw new RelataError('bad-input', `"${name}" has no seeds yet: give a few pairs for which it holds.`)
}

/** Where the seeds and accepted facts occur, where those rejected as false do, and the seeds that occur nowhere. */
export function knownOccurrences(store: Store, relation: StoredRelation) {
  const facts = store.all<Ends & { id: number; status: string }>(
    `SELECT id, status, head_id AS headId, tail_id AS tailId FROM facts
     WHERE relation_id = ? AND (status IN ('seed', 'accepted') OR status = 'rejected' AND reason = 'false')`,
    relation.id,
  )
  const occurrences: Occurrence[] = []
  const negatives: Occurrence[] = []
  const unmatchedSeeds: NamePair[] = []
  for (const fact of facts) {
    const pairs = pairsOf(store, fact, -1)
    const found = fact.status === 'rejected' ? negatives : occurrences
    for (const { pairId, headFirst } of pairs) {
      const sighting = store.get<Sighting>(`${sightings} AND p.id = ?`, pairId)
      if (sighting)
        found.push({ ...sighting, factId: fact.id, headFirst: headFirst === 1 || relation.symmetric })
    }
    if (pairs.length === 0 && fact.status === 'seed') {
      unmatchedSeeds.push({
        head: entityRecordOf(store, fact.headId).name,
        tail: entityRecordOf(store, fact.tailId).name,
      })
    }
  }
  const known = facts.filter(({ status }) => status !== 'rejected').length
  return { known, occurrences, negatives, unmatchedSeeds }
}

/** To be called inside an action. */
export function saveRound(
  store: Store,
  relation: StoredRelation,
  method: string,
  findings: readonly Finding[],
) {
  const round = factSummary(store, relation.id).rounds + 1
  const isBarred = rejectedPatternTest(store, relation.id)
  const isRejected = rejectionTest(store, relation)
  const result = { round, newPatterns: 0, newFacts: 0 }
  const confidences = new Map<number, number>()
  for (const { definition, specificity, support, matches } of findings) {
    if (isBarred(definition)) continue
    const row = { relation_id: relation.id, method, definition }
    let patternId = findPattern(store, row)
    if (patternId === undefined) {
      patternId = store.insert('stored_patterns', { ...row, round, specificity })
      result.newPatterns++
    }
    for (const { factId, pairId } of support)
      insertEvidence(store, { factId, patternId, pairId, role: 'support' })
    for (const { pairId, similarity, confidence, ...ends } of matches) {
      let factId = findFact(store, relation, ends)?.id
      if (factId === undefined) {
        if (isRejected(ends)) continue
        const triple = { head_id: ends.headId, relation_id: relation.id, tail_id: ends.tailId }
        factId = store.insert('stored_facts', { ...triple, status: 'pending', round })
        result.newFacts++
      }
      insertEvidence(store, { factId, patternId, pairId, role: 'found', similarity })
      if (confidence !== undefined)
        confidences.set(factId, Math.max(confidence, confidences.get(factId) ?? 0))
    }
  }
  for (const [factId, confidence] of confidences) store.update('stored_facts', factId, { confidence })
  return result
}

/** By name, so that a rejected fact does not return through another entity that is called the same. */
function rejectionTest(store: Store, relation: StoredRelation): (ends: Ends) => boolean {
  const nameOf = (id: number) => store.value<string>('SELECT normal_name FROM entities WHERE id = ?', id)
  const keyOf = ({ headId, tailId }: Ends) => {
    const names = [nameOf(headId), nameOf(tailId)]
    return (relation.symmetric ? names.sort() : names).join('\t')
  }
  const rejected = store.all<Ends>(
    `SELECT head_id AS headId, tail_id AS tailId FROM facts WHERE relation_id = ? AND status = 'rejected'`,
    relation.id,
  )
  const keys = new Set(rejected.map(keyOf))
  return (ends) => keys.has(keyOf(ends))
}
