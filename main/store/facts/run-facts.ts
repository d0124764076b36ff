/**
 * Saves what a run finds as facts. The run is stored as a pattern of round 0, like a rule, so evidence, undo, export
 * and bulk reviews work for it unchanged. Each piece of evidence stores the run's confidence as its similarity.
 */
import type { RunPattern } from '../../../shared/patterns/run.ts'
import type { AppliedRun } from '../../../shared/views/facts.ts'
import { findFact, type Ends } from './facts.ts'
import { rejectionTest } from './findings.ts'
import { findPattern, rejectedPatternTest } from './patterns.ts'
import { findRelation, readRelations, type StoredRelation } from '../corpus/relations.ts'
import { readStatedFacts } from './stated-facts.ts'
import { findPair, insertPair } from '../corpus/pairing.ts'
import { sentenceRow } from '../corpus/sentences.ts'
import type { MentionRow } from '../entities/mentions.ts'
import type { Prediction } from '../runs/runs.ts'
import { inSight } from '../staging/imports.ts'
import type { Store } from '../store.ts'
import { isLabelled } from '../views.ts'

export interface CandidateEnds {
  readonly pairId: number
  readonly firstId: number
  readonly secondId: number
}

/** The next candidates of either split, with their entities. `onlyListed` keeps to documents that list their pairs. */
export const candidatesAfter = (store: Store, pairId: number, limit: number, onlyListed: boolean) =>
  store.all<CandidateEnds & { passageId: number; isLabelled: number }>(
    `SELECT id AS pairId, passage_id AS passageId, first_entity_id AS firstId, second_entity_id AS secondId,
       ${isLabelled} AS isLabelled
     FROM candidates p WHERE id > ?
       ${onlyListed ? `AND (SELECT pairing FROM stored_documents WHERE id = p.document_id) = 'given'` : ''}
     ORDER BY id LIMIT ?`,
    pairId,
    limit,
  )

/** The documents in which a run that was trained on assertions looks: those that nobody has annotated throughout. */
export const listUnannotatedDocuments = (store: Store): number[] =>
  store.column(
    `SELECT id FROM documents d WHERE pairing <> 'given' AND NOT complete
       AND NOT EXISTS (SELECT 1 FROM assertions WHERE document_id = d.id) ORDER BY id`,
  )

export const countAssertingDocuments = (store: Store): number =>
  store.value('SELECT count(DISTINCT document_id) FROM assertions') ?? 0

/** The stored pair of two mentions, which is staged if it is new, so that evidence can cite it. */
export const stageEvidencePair = (
  store: Store,
  first: MentionRow,
  second: MentionRow,
  importId: number,
): number =>
  findPair(store, first, second, importId) ??
  insertPair(store, sentenceRow(store, first.sentence_id), first, second, {
    import_id: importId,
    proposed: true,
  })

/** Stages predictions under an import, a batch at a time, and counts what became of their facts. */
export function runFactStager(store: Store, definition: RunPattern, importId: number) {
  const relations = readRelations(store)
  const stagers = new Map<StoredRelation, ReturnType<typeof relationStager>>()
  return {
    stage(predictions: readonly (CandidateEnds & Prediction)[]): void {
      store.inBursts((mayPause) => {
        for (const { pairId, firstId, secondId, relationClass, confidence } of predictions) {
          const relation =
            relationClass.relation === null ? undefined : findRelation(relations, relationClass.relation)
          if (!relation || firstId === secondId) continue
          const stager = stagers.get(relation) ?? relationStager(store, relation, definition, importId)
          stagers.set(relation, stager)
          const [headId, tailId] = relationClass.reversed ? [secondId, firstId] : [firstId, secondId]
          stager.stage({ headId, tailId }, pairId, confidence)
          mayPause()
        }
      })
    },
    /** The counts for each relation. Those with the most new facts come first. */
    counts: (): AppliedRun['relations'] =>
      [...stagers.values()]
        .map((stager) => stager.counts())
        .sort((a, b) => b.newFacts - a.newFacts || a.relation.localeCompare(b.relation, 'en')),
  }
}

function relationStager(store: Store, relation: StoredRelation, definition: RunPattern, importId: number) {
  const barred = rejectedPatternTest(store, relation.id)(definition)
  const isRejected = rejectionTest(store, relation)
  const statedFacts = readStatedFacts(store, relation.id)
  const statedIds = new Set<number>()
  const pattern = { relation_id: relation.id, method: 'run', definition }
  let patternId = findPattern(store, pattern, importId)
  const [fresh, pending, judged] = [new Set<number>(), new Set<number>(), new Set<number | string>()]

  /**
   * Gives the id of the pending fact, adding it if it is new; undefined if it was reviewed. An older pending fact
   * keeps its score.
   */
  function pendingFact(ends: Ends, confidence: number): number | undefined {
    const stored = findFact(store, relation, ends, importId)
    if (stored ? stored.status !== 'pending' : isRejected(ends)) {
      judged.add(stored?.id ?? `${ends.headId} ${ends.tailId}`)
      return undefined
    }
    if (!stored) {
      const triple = { head_id: ends.headId, relation_id: relation.id, tail_id: ends.tailId }
      const id = store.insert('stored_facts', {
        import_id: importId,
        ...triple,
        status: 'pending',
        confidence,
        scorer: 'run',
        scorer_name: definition.at,
        round: 0,
      })
      fresh.add(id)
      return id
    }
    if (fresh.has(stored.id))
      store.run('UPDATE stored_facts SET confidence = max(confidence, ?) WHERE id = ?', confidence, stored.id)
    else pending.add(stored.id)
    return stored.id
  }

  return {
    stage(ends: Ends, pairId: number, similarity: number): void {
      const factId = barred ? undefined : pendingFact(ends, similarity)
      if (factId === undefined) return
      if (statedFacts.find(ends)) statedIds.add(factId)
      patternId ??= store.insert('stored_patterns', {
        import_id: importId,
        ...pattern,
        round: 0,
        specificity: 0,
      })
      const row = { fact_id: factId, pattern_id: patternId, pair_id: pairId }
      const cited = `stored_evidence WHERE fact_id = :fact_id AND pattern_id = :pattern_id AND pair_id = :pair_id`
      if (store.count(`${cited} AND ${inSight}`, { ...row, importId }) === 0)
        store.insert('stored_evidence', { import_id: importId, ...row, role: 'found', similarity })
    },
    counts: () => ({
      relation: relation.name,
      newFacts: fresh.difference(statedIds).size,
      pending: pending.difference(statedIds).size,
      judged: judged.size + statedIds.size,
      barred,
    }),
  }
}
