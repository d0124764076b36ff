/** Every fact of every relation, with the status and confidence that people see. It reads them all, so it is for jobs. */
import type { GraphEntity, GraphFact } from '../../../shared/views/graph.ts'
import type { Ends } from '../../bootstrap/method.ts'
import type { StoredRelation } from '../corpus/relations.ts'
import { requireRow } from '../database/errors.ts'
import { confidenceEstimator, scoreColumns, type ScoreRow } from '../facts/confidence.ts'
import { findTypeInId, selectCommonestType } from '../facts/fact-entities.ts'
import { getStanding } from '../facts/fact-views.ts'
import { readStatedFacts } from '../facts/stated-facts.ts'
import type { Store } from '../store.ts'

export function readGraphFacts(store: Store, relations: readonly StoredRelation[]): GraphFact[] {
  const facts = relations.flatMap((relation) => readRelationFacts(store, relation))
  const entities = readGraphEntities(store, new Set(facts.flatMap(({ headId, tailId }) => [headId, tailId])))
  const getEntity = (id: number) => requireRow(entities.get(id), 'entity')
  return facts.map(({ id, headId, relation, tailId, standing: { status, confidence, calibrated } }) => ({
    id,
    head: getEntity(headId),
    relation,
    tail: getEntity(tailId),
    status,
    confidence,
    calibrated,
  }))
}

function readRelationFacts(store: Store, { id: relationId, name: relation }: StoredRelation) {
  const statedFacts = readStatedFacts(store, relationId)
  const estimator = confidenceEstimator(store, relationId)
  const describe = ({ id, headId, tailId }: Ends & { id: number }, row?: ScoreRow) => ({
    id,
    headId,
    relation,
    tailId,
    standing: getStanding(statedFacts, estimator, id, row),
  })
  const rows = store.all<ScoreRow & Ends>(
    `SELECT ${scoreColumns}, head_id AS headId, tail_id AS tailId FROM facts f WHERE relation_id = ? ORDER BY id`,
    relationId,
  )
  const unstored = statedFacts.stated.values().filter(({ id }) => id < 0)
  return [...rows.map((row) => describe(row, row)), ...unstored.map((fact) => describe(fact))]
}

export function readGraphEntities(store: Store, ids: Iterable<number>): Map<number, GraphEntity> {
  const rows = store.all<{ id: number; name: string; externalId: string | null; type: string | null }>(
    `SELECT e.id, e.name, e.external_id AS externalId, (${selectCommonestType('e.id')}) AS type
     FROM json_each(?) wanted CROSS JOIN entities e ON e.id = wanted.value`,
    JSON.stringify([...ids]),
  )
  return new Map(
    rows.map(({ id, name, externalId, type }) => [
      id,
      { id, name, type: type ?? findTypeInId(externalId ?? '') ?? '' },
    ]),
  )
}
