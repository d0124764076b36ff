/** Entities: finding them by name or imported id, and making new ones. */
import type { EntityRecord } from '../../../shared/corpus.ts'
import { nameKey, recaseShortName } from '../../../shared/names.ts'
import { normalise, squeeze } from '../../../shared/text.ts'
import type { EntityView } from '../../../shared/views/corpus.ts'
import { dropLegalEnding } from '../../language/coreference/short-forms.ts'
import { phraseQuery } from '../corpus/full-text.ts'
import { requireRow } from '../database/errors.ts'
import type { Store } from '../store.ts'

/** The id of the entity that a fact or an assertion names. It is made if it is new; after a merge, it is the survivor. */
export const internEntity = (store: Store, entity: EntityRecord): number =>
  findEntity(store, entity, false) ?? insertEntity(store, entity)

/** The same for the entity of a mention. */
export const internMentionedEntity = (store: Store, entity: EntityRecord): number =>
  findEntity(store, entity, true) ?? insertEntity(store, entity)

const entityKey = ({ id, name }: EntityRecord) => (id === undefined ? `name:${nameKey(name)}` : `id:${id}`)

const insertEntity = (store: Store, entity: EntityRecord): number =>
  store.insert('entities', {
    key: entityKey(entity),
    external_id: entity.id,
    name: squeeze(entity.name),
    normal_name: normalise(entity.name),
  })

export const findEntity = (store: Store, entity: EntityRecord, inText: boolean): number | undefined =>
  store.value('SELECT coalesce(merged_into, id) FROM entities WHERE key = ?', entityKey(entity)) ??
  (entity.id === undefined ? findRecasedEntity(store, entity.name, inText) : undefined)

/**
 * Headings and datelines put names in capitals, so ROME and Rome are one entity once either is mentioned in a text.
 * A table of facts has no headings, so SHH and Shh stay apart there.
 */
function findRecasedEntity(store: Store, name: string, inText: boolean): number | undefined {
  const recased = recaseShortName(name)
  if (recased === undefined) return undefined
  return store.value(
    `SELECT coalesce(merged_into, id) FROM entities e WHERE key = ? AND name IN (?, ?)
       AND (? OR EXISTS (SELECT 1 FROM stored_mentions WHERE entity_id = coalesce(e.merged_into, e.id)))`,
    entityKey({ name: recased }),
    recased,
    squeeze(name),
    Number(inText),
  )
}

/** An entity that was first met in a heading, as LONDON, takes the spelling of running text. */
export function preferSpelling(store: Store, name: string): void {
  if (!/^\p{Lu}/u.test(name) || !/\p{Ll}/u.test(name)) return
  store.run('UPDATE entities SET name = :name WHERE key = :key AND name = :capitals', {
    name: squeeze(name),
    key: entityKey({ name: recaseShortName(name) ?? name }),
    capitals: squeeze(name).toUpperCase(),
  })
}

/** An entity that has only opened sentences so far, as "Aphids", loses its capital once it is met without one. A quote or a bullet may stand before it. */
export function preferLowerCase(store: Store, name: string): void {
  if (!/^\p{Ll}/u.test(name)) return
  store.run(
    `UPDATE entities AS e SET name = :name WHERE key = :key AND name = :capitalised
       AND (SELECT max(start) FROM (SELECT start, text FROM stored_mentions WHERE entity_id = e.id LIMIT 50)
            WHERE text = :capitalised) <= 2`,
    {
      name: squeeze(name),
      key: entityKey({ name }),
      capitalised: squeeze(name).replace(/^./u, (first) => first.toUpperCase()),
    },
  )
}

export function readEntityRecord(store: Store, entityId: number): EntityRecord {
  const row = store.get<{ name: string; id: string | null }>(
    'SELECT name, external_id AS id FROM entities WHERE id = ?',
    entityId,
  )
  return { name: row?.name ?? '', id: row?.id ?? undefined }
}

/** Whether an entity is just what a name refers to, with no imported id and no other name. */
export const isEntityOfName = (store: Store, entityId: number, name: string): boolean =>
  store.count(
    'entities WHERE id = ? AND key IN (?, ?)',
    entityId,
    entityKey({ name }),
    entityKey({ name: recaseShortName(name) ?? name }),
  ) > 0

/**
 * The entities that a typed name may mean: by name, by imported id, or by how a mention spells them. Case decides
 * only where the project has the name as it was typed, so "Co" is not CO, but "ibm" finds IBM.
 */
export function entitiesCalled(store: Store, name: string): number[] {
  const named = store.all<{ id: number; name: string }>(
    `SELECT coalesce(merged_into, id) AS id, iif(external_id = ?, external_id, name) AS name FROM entities WHERE normal_name = ? OR key = 'id:' || ? ORDER BY entities.id`,
    name,
    normalise(name),
    name,
  )
  const spelt = store.all<{ id: number; name: string }>(
    `SELECT DISTINCT m.entity_id AS id, m.text AS name FROM sentence_index JOIN mentions m ON m.sentence_id = sentence_index.rowid
     WHERE sentence_index MATCH ? AND m.text = ? COLLATE NOCASE AND m.form IS NULL`,
    phraseQuery(name),
    squeeze(name),
  )
  const all = [...named, ...spelt]
  if (all.length === 0) return findFirmCalled(store, name)
  const exact = all.filter((entity) => nameKey(entity.name) === nameKey(name))
  return [...new Set((exact.length > 0 ? exact : all).map(({ id }) => id))]
}

/** "Orrin" means "Orrin Inc.", if the text has one such firm and nothing else of that name. */
function findFirmCalled(store: Store, name: string): number[] {
  const short = normalise(name)
  const firms = store
    .all<{ id: number; name: string }>(
      `SELECT coalesce(merged_into, id) AS id, name FROM entities WHERE normal_name BETWEEN ? || ' ' AND ? || '-'`,
      short,
      short,
    )
    .filter((entity) => normalise(dropLegalEnding(entity.name)) === short && isMentioned(store, entity.id))
  const ids = [...new Set(firms.map(({ id }) => id))]
  return ids.length === 1 ? ids : []
}

export function searchEntities(store: Store, query: string, limit: number): EntityView[] {
  return store.all(
    `SELECT *, (
       SELECT type FROM entity_counts WHERE entity_id = found.id AND NOT rejected
       GROUP BY type ORDER BY sum(total) DESC, type LIMIT 1) AS type
     FROM (SELECT e.id, e.name, e.external_id AS externalId, sum(c.total) AS mentions
     FROM entities e CROSS JOIN entity_counts c ON c.entity_id = e.id
     WHERE instr(e.normal_name, ?) AND NOT c.rejected GROUP BY e.id ORDER BY sum(c.total) DESC, e.name LIMIT ?) found
     ORDER BY mentions DESC, name`,
    normalise(query),
    limit,
  )
}

/** The entity itself, or the one that it was merged into. */
export const findSurvivor = (store: Store, entityId: number): number =>
  requireRow(store.value('SELECT coalesce(merged_into, id) FROM entities WHERE id = ?', entityId), 'entity')

export const isMentioned = (store: Store, entityId: number): boolean =>
  store.count('entity_counts WHERE entity_id = ? AND NOT rejected', entityId) > 0
