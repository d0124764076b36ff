/** Finds and withdraws the facts and patterns that only some rejected ones supported. */
import type { FactStatus } from '../../../shared/corpus.ts'
import type { PatternDefinition } from '../../../shared/patterns/index.ts'
import type { Listed, NamePair, Withdrawal } from '../../../shared/views/facts.ts'
import { fallWith, type Edge } from '../../bootstrap/descent.ts'
import { createPatternDescriber } from './pattern-wordings.ts'
import { fromJson, type Json, type Store } from '../store.ts'

const listedAtMost = 100

export interface Members {
  readonly factIds: readonly number[]
  readonly patternIds: readonly number[]
}

export interface Branch {
  /** What loses all its support if every accepted fact is kept. */
  readonly unreviewed: Members
  /** What loses all its support if accepted facts may be withdrawn too. */
  readonly whole: Members
  readonly acceptedIds: readonly number[]
}

const nothing: Members = { factIds: [], patternIds: [] }
const among = (parameter: string) => `IN (SELECT value FROM json_each(:${parameter}))`

/** Facts and patterns share one graph, so a pattern's node is its id negated. */
const listMembers = (nodes: ReadonlySet<number>): Members => ({
  factIds: [...nodes].filter((node) => node > 0),
  patternIds: [...nodes].filter((node) => node < 0).map((node) => -node),
})

export function getBranch(store: Store, { factIds, patternIds }: Members): Branch {
  const ids = { facts: JSON.stringify(factIds), patterns: JSON.stringify(patternIds) }
  const shaken = `
    SELECT relation_id FROM patterns p WHERE id ${among('patterns')}
    UNION SELECT relation_id FROM patterns p
    WHERE id IN (SELECT pattern_id FROM evidence WHERE fact_id ${among('facts')} AND +role = 'support')
      AND NOT EXISTS (
        SELECT 1 FROM evidence e CROSS JOIN facts f ON f.id = e.fact_id
        WHERE e.pattern_id = p.id AND e.role = 'support' AND f.status = 'seed' AND f.id NOT ${among('facts')})`
  const relationIds = store.column(shaken, ids)
  // Most rejected facts taught no pattern, or only patterns that a seed supports too. The graph then need not be read.
  if (relationIds.length === 0) return { unreviewed: nothing, whole: nothing, acceptedIds: [] }

  const rows = store.all<{
    fact: number
    pattern: number
    role: string
    status: FactStatus
    given: number
    written: number
  }>(
    `SELECT DISTINCT f.id AS fact, -p.id AS pattern, e.role, f.status, f.round IS NULL AS given,
       p.definition ->> 'kind' IN ('rule', 'run', 'reading') AS written
     FROM patterns p CROSS JOIN evidence e ON e.pattern_id = p.id CROSS JOIN facts f ON f.id = e.fact_id
     WHERE p.relation_id ${among('relations')} AND (f.status <> 'rejected' OR f.id ${among('facts')})`,
    { relations: JSON.stringify(relationIds), facts: ids.facts },
  )
  const edges = rows.map(({ fact, pattern, role }): Edge<number> =>
    role === 'support' ? [fact, pattern] : [pattern, fact],
  )
  // What a person typed, imported, wrote or trained needs no support.
  const roots = new Set([
    ...rows.filter(({ status, given }) => status === 'seed' || given).map(({ fact }) => fact),
    ...rows.filter(({ written }) => written).map(({ pattern }) => pattern),
  ])
  const accepted = new Set(rows.filter(({ status }) => status === 'accepted').map(({ fact }) => fact))
  const rejectedNodes = new Set([...factIds, ...patternIds.map((id) => -id)])
  const whole = fallWith(rejectedNodes, edges, (node) => roots.has(node))
  return {
    unreviewed: listMembers(fallWith(rejectedNodes, edges, (node) => roots.has(node) || accepted.has(node))),
    whole: listMembers(whole),
    acceptedIds: [...whole.intersection(accepted)],
  }
}

export function describeBranch(
  store: Store,
  { unreviewed, whole, acceptedIds }: Branch,
): Omit<Withdrawal, 'done'> {
  const facts = (ids: readonly number[]): Listed<NamePair> => ({
    count: ids.length,
    first: store.all(
      `SELECT h.name AS head, t.name AS tail
       FROM stored_facts f JOIN entities h ON h.id = f.head_id JOIN entities t ON t.id = f.tail_id
       WHERE f.id ${among('ids')} ORDER BY f.id`,
      { ids: JSON.stringify(ids.slice(0, listedAtMost)) },
    ),
  })
  const rows = store.all<{ id: number; relationId: number; definition: Json<PatternDefinition> }>(
    `SELECT id, relation_id AS relationId, definition FROM stored_patterns WHERE id ${among('ids')} ORDER BY id`,
    { ids: JSON.stringify(unreviewed.patternIds.slice(0, listedAtMost)) },
  )
  const patterns = [...Map.groupBy(rows, ({ relationId }) => relationId)].flatMap(([relationId, own]) => {
    const describe = createPatternDescriber(store, relationId)
    return own.map(({ id, definition }) => ({ ...fromJson(definition), pattern: describe(id) }))
  })
  return {
    pending: facts(unreviewed.factIds),
    patterns: { count: unreviewed.patternIds.length, first: patterns },
    accepted: facts(acceptedIds),
    beyond: {
      pending: whole.factIds.length - acceptedIds.length - unreviewed.factIds.length,
      patterns: whole.patternIds.length - unreviewed.patternIds.length,
    },
  }
}

/**
 * Deletes facts and patterns. They are not marked as rejected, so other evidence can find them again. To be called
 * inside an action.
 */
export function withdraw(store: Store, { factIds, patternIds }: Members): void {
  for (const id of factIds) store.run('DELETE FROM stored_facts WHERE id = ?', id)
  for (const id of patternIds) store.run('DELETE FROM stored_patterns WHERE id = ?', id)
}
