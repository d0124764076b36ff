import type { EvidenceRole } from '../../shared/corpus.ts'
import type { PatternDefinition } from '../../shared/patterns/index.ts'
import type { EvidenceView, FactDetail, PatternView } from '../../shared/views/facts.ts'
import { isRewording } from '../bootstrap/rewording.ts'
import { excerptOf, sceneOf } from './excerpts.ts'
import { factsById, pairsOf, type FactRow } from './facts.ts'
import { inSight } from './staging/imports.ts'
import { fromJson, type Json, type Store } from './store.ts'

const shownAtMost = { sentences: 20, parents: 5 }

export function findPattern(
  store: Store,
  {
    relation_id: relationId,
    method,
    definition,
  }: { relation_id: number; method: string; definition: PatternDefinition },
  importId = 0,
): number | undefined {
  return store.value(
    `SELECT id FROM stored_patterns
     WHERE relation_id = :relationId AND method = :method AND definition = :definition AND ${inSight}`,
    { relationId, method, definition: JSON.stringify(definition), importId },
  )
}

/** Whether a person has rejected a pattern, in these words or nearly, whichever method found it. */
export function rejectedPatternTest(store: Store, relationId: number): (found: PatternDefinition) => boolean {
  const rejected = store
    .column<Json<PatternDefinition>>(
      'SELECT definition FROM all_patterns WHERE relation_id = ? AND rejected',
      relationId,
    )
    .map((definition) => fromJson(definition))
  return (found) => rejected.some((definition) => isRewording(definition, found))
}

export interface Evidence {
  readonly factId: number
  readonly patternId: number
  readonly pairId: number
  readonly role: EvidenceRole
  readonly similarity?: number
}

/** The first role stands: a fact that a pattern found does not later become its ancestor. */
export function insertEvidence(
  store: Store,
  { factId, patternId, pairId, role, similarity }: Evidence,
): void {
  if (
    store.count('evidence WHERE fact_id = ? AND pattern_id = ? AND pair_id = ?', factId, patternId, pairId) >
    0
  )
    return
  store.insert('stored_evidence', {
    fact_id: factId,
    pattern_id: patternId,
    pair_id: pairId,
    role,
    similarity,
  })
}

/** Those with the most facts waiting come first. */
export function listPatterns(store: Store, relationId: number): PatternView[] {
  const facts = (condition: string) => `count(DISTINCT f.id) FILTER (WHERE ${condition})`
  const found = (statuses: string) => facts(`e.role = 'found' AND f.status IN (${statuses})`)
  return store
    .all<Omit<PatternView, 'definition'> & { definition: Json<PatternDefinition> }>(
      `SELECT p.id, p.method, p.round, p.definition, p.specificity, ${facts(`e.role = 'support'`)} AS support,
         ${found(`'pending'`)} AS pending, ${found(`'seed', 'accepted'`)} AS accepted, ${found(`'rejected'`)} AS rejected
       FROM patterns p LEFT JOIN evidence e ON e.pattern_id = p.id LEFT JOIN facts f ON f.id = e.fact_id
       WHERE p.relation_id = ? GROUP BY p.id ORDER BY pending DESC, support DESC, p.definition`,
      relationId,
    )
    .map((row) => ({ ...row, definition: fromJson(row.definition) }))
}

export const pendingFactsOf = (store: Store, patternId: number): number[] =>
  store.column(
    `SELECT DISTINCT f.id FROM evidence e JOIN facts f ON f.id = e.fact_id WHERE e.pattern_id = ? AND f.status = 'pending'`,
    patternId,
  )

export function factDetail(store: Store, fact: FactRow): FactDetail | null {
  const cited = store.all<{ pairId: number; patternId: number; role: EvidenceRole }>(
    'SELECT pair_id AS pairId, pattern_id AS patternId, role FROM evidence WHERE fact_id = ?',
    fact.id,
  )
  const lines = listPatterns(store, fact.relationId)
    .filter(({ id }) => cited.some(({ patternId, role }) => patternId === id && role === 'found'))
    .map((pattern) => ({
      pattern,
      parentIds: store.column(
        `SELECT DISTINCT fact_id FROM evidence WHERE pattern_id = ? AND role = 'support' ORDER BY fact_id LIMIT ?`,
        pattern.id,
        shownAtMost.parents,
      ),
    }))
  const views = factsById(store, fact.relationId, [fact.id, ...lines.flatMap(({ parentIds }) => parentIds)])
  const view = views.find(({ id }) => id === fact.id)
  if (!view) return null

  const patternsIn = Map.groupBy(cited, ({ pairId }) => pairId)
  const evidence = pairsOf(store, fact, 5000)
    .sort((a, b) => Number(patternsIn.has(b.pairId)) - Number(patternsIn.has(a.pairId)))
    .slice(0, shownAtMost.sentences)
    .map(({ pairId, headFirst }): EvidenceView => ({
      ...excerptOf(store, sceneOf(store, pairId)),
      headFirst: headFirst === 1,
      patternIds: patternsIn.get(pairId)?.map(({ patternId }) => patternId) ?? [],
    }))
  const ancestry = lines.map(({ pattern, parentIds }) => ({
    pattern,
    parents: parentIds.flatMap((parentId) => views.filter(({ id }) => id === parentId)),
  }))
  return { ...view, evidence, ancestry }
}

/** Gives the number of pairs that had not been shown before. */
export function noteShown(store: Store, pairIds: readonly number[]): number {
  const unseen = pairIds.filter(
    (pairId) => store.count('stored_pairs WHERE id = ? AND NOT shown', pairId) > 0,
  )
  if (unseen.length > 0)
    store.transaction(() => unseen.forEach((id) => store.update('stored_pairs', id, { shown: true })))
  return unseen.length
}
