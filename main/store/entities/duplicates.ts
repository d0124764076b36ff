/** What the search for duplicate entities reads, and the record of entities that a person has told apart. */
import type { CorpusItem, EntityRecord } from '../../../shared/corpus.ts'
import { isValueType } from '../../../shared/entity-types.ts'
import { getUnorderedKey } from '../../../shared/relations.ts'
import type { DuplicateEntity } from '../../../shared/views/duplicates.ts'
import type { ChainAlias, NamedEntity } from '../../language/coreference/duplicates.ts'
import type { Store } from '../store.ts'
import { isTestText } from '../views.ts'
import { findSurvivor, internEntity, readEntityRecord } from './entities.ts'

/** The mentioned entities, other than dates and amounts. It reads the whole project. */
export const listNamedEntities = (store: Store): NamedEntity[] =>
  store
    .all<NamedEntity>(
      // Beside max(), SQLite takes a bare column from the row that has the maximum.
      `SELECT e.id, e.name, e.external_id AS externalId, c.type, sum(c.total) AS mentions, max(c.total)
       FROM entity_counts c CROSS JOIN entities e ON e.id = c.entity_id WHERE NOT c.rejected GROUP BY c.entity_id`,
    )
    .filter(({ type }) => !isValueType(type))

export const listChainAliases = (store: Store): ChainAlias[] =>
  store.all(
    'SELECT DISTINCT entity_id AS entityId, text FROM mentions WHERE linked_by IS NOT NULL AND form IS NULL',
  )

export function readExample(store: Store, entityId: number): DuplicateEntity['example'] {
  const row = store.get<{ documentName: string; text: string; start: number; end: number }>(
    `SELECT d.name AS documentName, s.text, m.start, m.end
     FROM mentions m CROSS JOIN stored_sentences s ON s.id = m.sentence_id CROSS JOIN stored_documents d ON d.id = s.document_id
     WHERE m.entity_id = ? AND m.form IS NULL AND NOT ${isTestText('s.id')} LIMIT 1`,
    entityId,
  )
  return row
    ? { documentName: row.documentName, text: row.text, span: { start: row.start, end: row.end } }
    : null
}

/** Returns a test of whether two entities are still apart, and nobody has said that they must be. It follows merges. */
export function createUndecidedTest(store: Store): (one: number, other: number) => boolean {
  const rows = store.all<{ one: number; other: number }>(
    `SELECT coalesce(a.merged_into, a.id) AS one, coalesce(b.merged_into, b.id) AS other
     FROM distinctions d JOIN entities a ON a.id = d.first_id JOIN entities b ON b.id = d.second_id`,
  )
  const distinct = new Set(rows.map(({ one, other }) => getUnorderedKey(one, other)))
  return (oneId, otherId) => {
    const [one, other] = [findSurvivor(store, oneId), findSurvivor(store, otherId)]
    return one !== other && !distinct.has(getUnorderedKey(one, other))
  }
}

export function addDistinction(store: Store, oneId: number, otherId: number, importId = 0): void {
  const row = { first_id: Math.min(oneId, otherId), second_id: Math.max(oneId, otherId) }
  if (store.count('distinctions WHERE first_id = :first_id AND second_id = :second_id', row) === 0)
    store.insert('stored_distinctions', { ...row, import_id: importId })
}

export function dumpDistinctions(
  store: Store,
): Pick<Extract<CorpusItem, { kind: 'settings' }>, 'distinctions'> {
  const distinctions = store
    .all<{ first_id: number; second_id: number }>('SELECT * FROM distinctions ORDER BY id')
    .map((row): [EntityRecord, EntityRecord] => {
      const [one, other] = [readEntityRecord(store, row.first_id), readEntityRecord(store, row.second_id)]
      return one.name <= other.name ? [one, other] : [other, one]
    })
  return distinctions.length > 0 ? { distinctions } : {}
}

export function stageDistinctions(
  store: Store,
  pairs: readonly [EntityRecord, EntityRecord][],
  importId: number,
): void {
  for (const [one, other] of pairs)
    addDistinction(store, internEntity(store, one), internEntity(store, other), importId)
}
