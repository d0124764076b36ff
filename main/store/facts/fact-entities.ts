/** An entity as an exported fact names it. */
import type { FactRecord } from '../../../shared/corpus.ts'
import { readEntityRecord } from '../entities/entities.ts'
import type { Store } from '../store.ts'

/** An entity with a value has it on nearly every mention, and a common name has too many mentions to read. */
const mentionsRead = 20

/** The type that an id such as Disease::DOID:7693 begins with. */
export const findTypeInId = (id = ''): string | undefined => /^(.+?)::/.exec(id)?.[1]

/** SQL for the type of most of an entity's mentions. */
export const selectCommonestType = (entityId: string) =>
  `SELECT type FROM entity_counts WHERE entity_id = ${entityId} AND NOT rejected AND type <> ''
   GROUP BY type ORDER BY sum(total) DESC, type LIMIT 1`

/** The entity's name, imported id and type, and the normalised value of its mentions if they have one. */
export function readFactEntity(store: Store, entityId: number): FactRecord['head'] {
  const value = store.value<string>(
    `SELECT value FROM (SELECT value FROM mentions WHERE entity_id = ? LIMIT ${mentionsRead}) WHERE value IS NOT NULL`,
    entityId,
  )
  const entity = readEntityRecord(store, entityId)
  const type = store.value<string>(selectCommonestType('?'), entityId) ?? findTypeInId(entity.id)
  return { ...entity, ...(type !== undefined && { type }), ...(value !== undefined && { value }) }
}
