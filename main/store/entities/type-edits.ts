/** Defining, renaming, merging and removing entity types. Each of these is to be called inside an action. */
import { RelataError } from '../../../shared/errors.ts'
import type { EntityType } from '../../../shared/teaching.ts'
import { readRelations, updateRelation } from '../corpus/relations.ts'
import { readSettings, writeSettings } from '../settings.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { removeUnusedMentions } from './found-mentions.ts'
import { insertTypeRenaming } from './type-renamings.ts'
import { insertEntityType, readDefinedTypes, toTypeRow } from './types.ts'

/** Defines the type that is called `name`, or changes its definition. It takes its key from any other type. */
export function defineType(store: Store, name: string, type: EntityType): void {
  const old = readDefinedTypes(store).find((other) => other.name === name)
  store.run(
    'UPDATE stored_entity_types SET key = NULL WHERE key = ? AND id IS NOT ?',
    type.key,
    old?.id ?? null,
  )
  if (old) store.update('stored_entity_types', old.id, toTypeRow(type))
  else insertEntityType(store, type)
  if (type.name !== name) replaceType(store, name, type.name, false)
}

const deleteDefinition = (store: Store, name: string) =>
  store.run('DELETE FROM stored_entity_types WHERE id IN (SELECT id FROM entity_types WHERE name = ?)', name)

export function mergeTypes(store: Store, name: string, into: string): void {
  deleteDefinition(store, name)
  replaceType(store, name, into, true)
}

/**
 * Its mentions are set aside with their pairs and labels, if a person made them or something rests on them. The others
 * are deleted, since the words of a rejected mention can take no other type.
 */
export function removeType(store: Store, name: string): void {
  const isOnly = (types: readonly string[]) => types.length === 1 && types[0] === name
  const dependent = readRelations(store).find(
    ({ headTypes, tailTypes, removed }) => !removed && (isOnly(headTypes) || isOnly(tailTypes)),
  )
  if (dependent)
    throw new RelataError(
      'conflict',
      `The relation "${dependent.name}" needs the type "${name}". Change or remove that relation first.`,
    )
  deleteDefinition(store, name)
  const { builtInSwitches } = readSettings(store)
  if (builtInSwitches[name]) writeSettings(store, { builtInSwitches: { ...builtInSwitches, [name]: false } })
  removeUnusedMentions(store, store.column('SELECT id FROM mentions WHERE type = ?', name))
  store.run(
    'UPDATE stored_mentions SET rejected = 1 WHERE id IN (SELECT id FROM mentions WHERE type = ?)',
    name,
  )
  replaceInLists(store, name, null)
  insertTypeRenaming(store, { former: name, name: null, merged: false, at: new Date().toISOString() })
}

function replaceType(store: Store, former: string, name: string, merged: boolean): void {
  store.run('UPDATE stored_mentions SET type = ? WHERE type = ?', name, former)
  replaceInLists(store, former, name)
  insertTypeRenaming(store, { former, name, merged, at: new Date().toISOString() })
}

/** Replaces a type in relations, checks and mention rules. With no new name, it is taken out of them. */
function replaceInLists(store: Store, former: string, name: string | null): void {
  const replace = (types: readonly string[]) => [
    ...new Set(types.flatMap((type) => (type === former ? (name ?? []) : type))),
  ]
  for (const relation of readRelations(store))
    updateRelation(store, relation.id, {
      ...relation,
      headTypes: replace(relation.headTypes),
      tailTypes: replace(relation.tailTypes),
    })
  for (const { id, types } of store.all<{ id: number; types: Json<string[]> }>(
    'SELECT id, types FROM checks',
  ))
    store.update('stored_checks', id, { types: replace(fromJson(types)) })
  const rules = `id IN (SELECT id FROM mention_rules WHERE definition ->> 'type' = :former)`
  if (name === null) store.run(`DELETE FROM stored_mention_rules WHERE ${rules}`, { former })
  else
    store.run(
      `UPDATE stored_mention_rules SET definition = json_set(definition, '$.type', :name) WHERE ${rules}`,
      {
        former,
        name,
      },
    )
}
