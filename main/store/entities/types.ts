/** The project's entity types: those that a user has defined, and those that only its mentions have. */
import { builtInTypes } from '../../../shared/entity-types.ts'
import type { EntityType } from '../../../shared/teaching.ts'
import type { EntityTypeView } from '../../../shared/views/teaching.ts'
import { fromJson, type Json, type Row, type Store } from '../store.ts'
import { hiddenImports, isHeldOutText } from '../views.ts'

export interface StoredEntityType extends EntityType {
  readonly id: number
}

export const readDefinedTypes = (store: Store): StoredEntityType[] =>
  store
    .all<Omit<StoredEntityType, 'rejectedTerms'> & { rejected_terms: Json<string[]> }>(
      'SELECT id, name, guideline, key, colour, rejected_terms FROM entity_types ORDER BY id',
    )
    .map(({ rejected_terms: rejected, ...type }) => ({ ...type, rejectedTerms: fromJson(rejected) }))

const isImportedType = (store: Store, type: string): boolean =>
  store.count(
    `(SELECT 1 FROM stored_mentions WHERE origin = 'imported' AND type = ? AND import_id NOT IN ${hiddenImports} LIMIT 1)`,
    type,
  ) > 0

export const findFreeKey = (types: readonly Pick<EntityType, 'key'>[]): number | null =>
  [1, 2, 3, 4, 5, 6, 7, 8, 9].find((key) => !types.some((type) => type.key === key)) ?? null

/** Blue and orange come first, since they are the easiest to tell apart. */
const colourOrder = [0, 2, 1, 3, 4, 5]

/** The first of the least used colours. */
export function findFreeColour(types: readonly Pick<EntityType, 'colour'>[]): number {
  const countUses = (colour: number) => types.filter((type) => type.colour === colour).length
  return colourOrder.reduce((best, colour) => (countUses(colour) < countUses(best) ? colour : best))
}

/**
 * Every type: the defined ones, then the project's other own types, then those that only the built-in tagger uses. A
 * type that is not defined has the first key and colour that are free.
 */
export function listEntityTypes(store: Store): EntityTypeView[] {
  const counts = new Map(
    store
      .all<{ type: string; total: number }>(
        `SELECT type, sum(total) AS total FROM mention_counts WHERE NOT rejected AND type <> '' GROUP BY type ORDER BY type`,
      )
      .map(({ type, total }) => [type, total]),
  )
  const types: EntityTypeView[] = readDefinedTypes(store).map(
    ({ id: _id, rejectedTerms: _terms, ...type }) => ({
      ...type,
      defined: true,
      own: true,
      mentions: counts.get(type.name) ?? 0,
    }),
  )
  const defined = new Set(types.map(({ name }) => name))
  const others = [...counts]
    .filter(([name]) => !defined.has(name))
    .map(([name, mentions]) => ({
      name,
      mentions,
      own: !builtInTypes.some((builtIn) => builtIn === name) || isImportedType(store, name),
    }))
    .sort((a, b) => Number(b.own) - Number(a.own))
  for (const type of others)
    types.push({
      ...type,
      defined: false,
      guideline: '',
      key: findFreeKey(types),
      colour: findFreeColour(types),
    })
  return types
}

/** The types that the Entities queue asks for: those that were defined, or came from a file, a list or a person. */
export const listOwnTypes = (store: Store): string[] =>
  listEntityTypes(store).flatMap(({ name, own }) => (own ? [name] : []))

export const toTypeRow = ({ name, guideline, key, colour, rejectedTerms }: EntityType): Row => ({
  name,
  guideline,
  key,
  colour,
  rejected_terms: rejectedTerms,
})

export const insertEntityType = (store: Store, type: EntityType, importId = 0): number =>
  store.insert('stored_entity_types', { ...toTypeRow(type), import_id: importId })

/** Adds an imported type, unless the project has one of that name. It keeps its key only if that is free. */
export function stageEntityType(store: Store, type: EntityType, importId: number): void {
  const others = store.all<Pick<EntityType, 'name' | 'key'>>(
    `SELECT name, key FROM stored_entity_types WHERE import_id = ? OR import_id NOT IN ${hiddenImports}`,
    importId,
  )
  if (others.some(({ name }) => name === type.name)) return
  const isTaken = type.key !== null && others.some(({ key }) => key === type.key)
  insertEntityType(store, { ...type, key: isTaken ? findFreeKey(others) : type.key }, importId)
}

/** The different texts of a type's mentions that a person, a file or a list has marked in training text. */
export const listExampleTerms = (store: Store, type: string, limit: number): string[] =>
  store.column<string>(
    `SELECT DISTINCT text FROM (${['hand', 'imported', 'terms']
      .map(
        (origin) => `SELECT * FROM (SELECT text FROM mentions m WHERE origin = '${origin}' AND type = :type
          AND form IS NULL AND NOT ${isHeldOutText('m.sentence_id')} LIMIT 20 * :limit)`,
      )
      .join(' UNION ALL ')}) LIMIT :limit`,
    { type, limit },
  )
