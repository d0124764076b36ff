/** A fact's provenance: its sentences, the patterns that found it, and its descent from a seed. */
import type { FactDetail } from '../../../shared/views/facts.ts'
import { listConflictingFacts } from './audits.ts'
import { readAssertionEvidence, readPairEvidence } from './fact-evidence.ts'
import { factsById } from './fact-views.ts'
import type { FactRow } from './facts.ts'
import { listPatterns } from './patterns.ts'
import { getGrounds } from '../terms/proposals.ts'
import type { Store } from '../store.ts'

const shownAtMost = { sentences: 20, patterns: 8, parents: 5 }

/** The patterns that found a fact: the best matches first, and rejected patterns last. */
const listFinders = (store: Store, factId: number) =>
  store.all<{ id: number; rejected: number }>(
    `SELECT p.id, p.rejected FROM evidence e CROSS JOIN all_patterns p ON p.id = e.pattern_id
     WHERE e.fact_id = ? AND +e.role <> 'support'
     GROUP BY p.id ORDER BY p.rejected, max(coalesce(e.similarity, 1)) DESC, p.id`,
    factId,
  )

/**
 * The facts that a pattern was learned from, seeds first. An origin is a fact that a person gave and no round found.
 */
const listTeachers = (store: Store, patternId: number) =>
  store.all<{ id: number; isOrigin: number }>(
    `SELECT DISTINCT f.id, f.status = 'seed' OR f.round IS NULL AS isOrigin
     FROM evidence e CROSS JOIN facts f ON f.id = e.fact_id
     WHERE e.pattern_id = ? AND e.role = 'support' AND f.status <> 'rejected' ORDER BY f.status <> 'seed', f.id`,
    patternId,
  )

type Line = readonly { readonly parentId?: number; readonly patternId: number }[]

/**
 * The shortest chain from an origin to the fact, by breadth-first search. If there is none, the longest chain
 * searched.
 */
function lineTo(store: Store, factId: number): Line {
  const lines = new Map<number, Line>([[factId, []]])
  const seen = new Set<number>()
  let longest: Line = []
  for (const [childId, below] of lines) {
    longest = below
    for (const { id: patternId, rejected } of listFinders(store, childId)) {
      if (rejected || seen.has(patternId)) continue
      seen.add(patternId)
      const teachers = listTeachers(store, patternId)
      if (teachers.length === 0) return [{ patternId }, ...below]
      for (const { id: parentId, isOrigin } of teachers.filter(({ id }) => !lines.has(id))) {
        const line = [{ parentId, patternId }, ...below]
        if (isOrigin) return line
        lines.set(parentId, line)
      }
    }
  }
  return longest
}

export function factDetail(store: Store, fact: FactRow): FactDetail | null {
  const finders = listFinders(store, fact.id)
    .slice(0, shownAtMost.patterns)
    .map(({ id: patternId }) => ({
      patternId,
      parentIds: listTeachers(store, patternId)
        .map(({ id }) => id)
        .filter((id) => id !== fact.id)
        .slice(0, shownAtMost.parents),
    }))
  const line = fact.status === 'seed' || fact.round === null ? [] : lineTo(store, fact.id)
  const facts = factsById(store, fact.relationId, [
    fact.id,
    ...finders.flatMap(({ parentIds }) => parentIds),
    ...line.flatMap(({ parentId }) => parentId ?? []),
  ])
  const patterns = listPatterns(
    store,
    fact.relationId,
    [...finders, ...line].map(({ patternId }) => patternId),
  )
  const factWith = (factId?: number) => facts.find(({ id }) => id === factId)
  const patternWith = (patternId: number) => patterns.filter(({ id }) => id === patternId)

  const view = factWith(fact.id)
  if (!view) return null
  return {
    ...view,
    headId: fact.headId,
    tailId: fact.tailId,
    ...readPairEvidence(store, fact, shownAtMost.sentences),
    assertions: readAssertionEvidence(store, fact, shownAtMost.sentences),
    ancestry: finders.flatMap(({ patternId, parentIds }) =>
      patternWith(patternId).map((pattern) => ({
        pattern,
        parents: parentIds.flatMap((id) => factWith(id) ?? []),
      })),
    ),
    descent: line.flatMap(({ parentId, patternId }) =>
      patternWith(patternId).map((pattern) => ({ parent: factWith(parentId) ?? null, pattern })),
    ),
    rivals: listConflictingFacts(store, fact),
    grounds: getGrounds(store, fact),
  }
}
