/** The project's relations: reading, finding, adding and changing them. */
import { RelataError } from '../../../shared/errors.ts'
import type { Relation, RelationClass } from '../../../shared/relations.ts'
import type { RelationView } from '../../../shared/views/project.ts'
import { fromJson, type Json, type Row, type Store } from '../store.ts'
import { tallied } from './tallies.ts'

export interface StoredRelation extends Relation {
  readonly id: number
}

interface RelationRow extends Pick<StoredRelation, 'id' | 'name' | 'reading' | 'guideline' | 'key'> {
  title: string | null
  head_types: Json<string[]>
  tail_types: Json<string[]>
  aliases: Json<string[]>
  symmetric: number
  removed: number
}

export function readRelations(store: Store): StoredRelation[] {
  return store.all<RelationRow>('SELECT * FROM relations ORDER BY id').map((row) => ({
    id: row.id,
    name: row.name,
    ...(row.title !== null && { title: row.title }),
    headTypes: fromJson(row.head_types),
    tailTypes: fromJson(row.tail_types),
    symmetric: row.symmetric === 1,
    reading: row.reading,
    guideline: row.guideline,
    key: row.key,
    removed: row.removed === 1,
    aliases: fromJson(row.aliases),
  }))
}

/** The relations with their counts. Those that have a digit key come first, in the order of the keys. */
export function relationViews(store: Store): RelationView[] {
  return readRelations(store)
    .map(({ id, ...relation }) => ({
      ...relation,
      labels: tallied(store, 'label_counts WHERE relation_id = ?', id),
      facts: tallied(store, `fact_counts WHERE relation_id = ? AND status <> 'rejected'`, id),
    }))
    .sort((a, b) => (a.key ?? 10) - (b.key ?? 10))
}

/** Finds a relation by its name, or else by a former name. */
export const findRelation = <R extends Relation>(relations: readonly R[], name: string): R | undefined =>
  relations.find((relation) => relation.name === name) ??
  relations.find(({ aliases }) => aliases.includes(name))

export const relationNamed = (store: Store, name: string): StoredRelation =>
  requireRelation(readRelations(store), name)

export function requireRelation(relations: readonly StoredRelation[], name: string): StoredRelation {
  const found = findRelation(relations, name)
  if (!found) throw new RelataError('not-found', `The project has no relation called "${name}".`)
  return found
}

/** Translates a class that may use a relation's former name, as a file's may. A run's classes need `runTranslator`. */
export function updateClass(relations: readonly Relation[], said: RelationClass): RelationClass {
  const relation = said.relation === null ? undefined : findRelation(relations, said.relation)
  return relation ? { relation: relation.name, reversed: said.reversed && !relation.symmetric } : said
}

export const freeKey = (relations: readonly Relation[]): number | null =>
  [1, 2, 3, 4, 5, 6, 7, 8, 9].find((key) => !relations.some((relation) => relation.key === key)) ?? null

const toRow = (relation: Relation): Row => ({
  name: relation.name,
  title: relation.title ?? null,
  head_types: relation.headTypes,
  tail_types: relation.tailTypes,
  symmetric: relation.symmetric,
  reading: relation.reading,
  guideline: relation.guideline,
  key: relation.removed ? null : relation.key,
  removed: relation.removed,
  aliases: relation.aliases,
})

export function insertRelation(store: Store, relation: Relation, importId = 0): number {
  const lastLabelId = store.value('SELECT max(id) FROM stored_labels') ?? 0
  return store.insert('stored_relations', {
    ...toRow(relation),
    import_id: importId,
    after_label_id: lastLabelId,
  })
}

export function updateRelation(store: Store, id: number, relation: Relation): void {
  store.update('stored_relations', id, toRow(relation))
}

/** A title is an alias too, so that a command or a picker finds the relation by it. */
export function titleRelations(store: Store, titles: readonly { id: number; title: string }[]): void {
  const relations = readRelations(store)
  for (const { id, title } of titles) {
    const relation = relations.find((each) => each.id === id)
    const alias = findRelation(relations, title) ? [] : [title]
    if (relation) updateRelation(store, id, { ...relation, title, aliases: [...relation.aliases, ...alias] })
  }
}

export function releaseKey(store: Store, key: number | null): void {
  store.run('UPDATE stored_relations SET key = NULL WHERE key = ?', key)
}
