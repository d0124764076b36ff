/** Merging two relations, or two entities. Labels and facts are kept, except those that the merge makes duplicates. */
import type { FactStatus } from '../../../shared/corpus.ts'
import type { PatternDefinition } from '../../../shared/patterns/index.ts'
import { turnedRound } from '../../bootstrap/rewording.ts'
import { updateRelation, type StoredRelation } from '../corpus/relations.ts'
import { fromJson, type Json, type Store } from '../store.ts'

/** `reversed` says that the head of `from` is the tail of `into`. */
export function mergeRelations(
  store: Store,
  from: StoredRelation,
  into: StoredRelation,
  reversed: boolean,
): void {
  const ids = { from: from.id, into: into.id, reversed: Number(reversed) }
  store.run(
    `DELETE FROM stored_labels AS l WHERE relation_id = :from AND EXISTS (
       SELECT 1 FROM labels WHERE pair_id = l.pair_id AND annotator = l.annotator
         AND relation_id = :into AND reversed = (l.reversed <> :reversed))`,
    ids,
  )
  store.run(
    'UPDATE stored_labels SET relation_id = :into, reversed = reversed <> :reversed WHERE relation_id = :from',
    ids,
  )
  // A random sample of either relation's facts is not a random sample of the merged relation's.
  store.run(
    'UPDATE stored_facts SET audit = NULL WHERE relation_id IN (:from, :into) AND audit IS NOT NULL',
    ids,
  )
  for (const table of ['stored_facts', 'stored_assertions']) {
    store.run(
      `UPDATE ${table} SET relation_id = :into,
         head_id = iif(:reversed, tail_id, head_id), tail_id = iif(:reversed, head_id, tail_id)
       WHERE relation_id = :from`,
      ids,
    )
  }
  const patterns = store.all<{ id: number; definition: Json<PatternDefinition> }>(
    'SELECT id, definition FROM stored_patterns WHERE relation_id = ?',
    from.id,
  )
  for (const { id, definition } of patterns)
    store.update('stored_patterns', id, {
      relation_id: into.id,
      definition: reversed ? turnedRound(fromJson(definition)) : definition,
    })
  mergeRepeatedFacts(store, 'relation_id = :id', into.id)
  store.run('DELETE FROM stored_relations WHERE id = ?', from.id)
  store.insert('relation_merges', { relation_id: from.id, into_id: into.id, reversed })
  // A file that still uses the old name would import a reversed relation the wrong way round.
  const names = reversed ? [] : [from.name, ...from.aliases].filter((name) => name !== into.name)
  const [headTypes, tailTypes] = reversed
    ? [from.tailTypes, from.headTypes]
    : [from.headTypes, from.tailTypes]
  updateRelation(store, into.id, {
    ...into,
    headTypes: joinTypes(into.headTypes, headTypes),
    tailTypes: joinTypes(into.tailTypes, tailTypes),
    aliases: [...new Set([...into.aliases, ...names])],
  })
}

/** The merged relation must still fit the labels of both. An empty list takes any type. */
const joinTypes = (ones: readonly string[], others: readonly string[]) =>
  ones.length === 0 || others.length === 0 ? [] : [...new Set([...ones, ...others])]

export function mergeEntities(store: Store, from: number, into: number): void {
  if (from === into) return
  const ids = { from, into }
  store.run('UPDATE entities SET merged_into = :into WHERE id = :from OR merged_into = :from', ids)
  store.run('UPDATE stored_mentions SET entity_id = :into WHERE entity_id = :from', ids)
  for (const table of ['stored_facts', 'stored_assertions']) {
    for (const end of ['head_id', 'tail_id'])
      store.run(`UPDATE ${table} SET ${end} = :into WHERE ${end} = :from`, ids)
  }
  mergeRepeatedFacts(store, '(head_id = :id OR tail_id = :id)', into)
}

/** Which status wins when two facts become one. Rejection comes first, since a rejected fact must never return. */
const precedence: readonly FactStatus[] = ['rejected', 'seed', 'accepted', 'pending']

export function mergeRepeatedFacts(store: Store, condition: string, id: number): void {
  const facts = store.all<{ id: number; status: FactStatus; triple: string }>(
    `SELECT id, status, iif((SELECT symmetric FROM stored_relations r WHERE r.id = relation_id) AND tail_id < head_id,
       concat_ws(' ', tail_id, relation_id, head_id), concat_ws(' ', head_id, relation_id, tail_id)) AS triple
     FROM facts WHERE ${condition}`,
    { id },
  )
  facts.sort((a, b) => precedence.indexOf(a.status) - precedence.indexOf(b.status))
  for (const [kept, ...repeats] of Map.groupBy(facts, (fact) => fact.triple).values()) {
    for (const repeat of repeats) {
      store.run('UPDATE stored_evidence SET fact_id = ? WHERE fact_id = ?', kept?.id, repeat.id)
      store.run('DELETE FROM stored_facts WHERE id = ?', repeat.id)
    }
  }
}
