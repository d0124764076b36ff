/** One relation of the project, as the term-pair methods take it. */
import { unconvergedWarning } from '../../../shared/convergence.ts'
import { RelataError } from '../../../shared/errors.ts'
import { plural } from '../../../shared/text.ts'
import { byRole, type ByRole, type Coverage } from '../../../shared/views/terms.ts'
import { getEvidence } from '../../models/terms/evidence.ts'
import type { Pairs, Problem, TermSet, Triple } from '../../models/terms/method.ts'
import { statesTypes, termsAt, type Knowledge, type KnownFact } from '../../store/terms/knowledge.ts'
import type { StoredRelation } from '../../store/corpus/relations.ts'
import { allSightings } from '../../store/facts/rounds.ts'
import type { Store } from '../../store/store.ts'
import { needsVectors, type Plan } from './plan.ts'
import { listTerms, type ArgumentVectors, type Vectors } from './argument-terms.ts'

const namesListed = 200

export interface TermProblem {
  readonly problem: Problem
  readonly coverage: Coverage
  readonly hasVectors: boolean
  /** The terms that were left out for want of a vector, as indexes into `Knowledge.terms`. */
  readonly missing: ByRole<readonly number[]>
}

export interface Sources {
  readonly store: Store
  readonly knowledge: Knowledge
  readonly vectors: Vectors
}

export function checkHasFacts({ facts }: Knowledge, { id, name, removed }: StoredRelation): void {
  if (removed) throw new RelataError('bad-input', `"${name}" has been removed: restore it first.`)
  if (!facts.some(({ relationId, holds }) => holds && relationId === id))
    throw new RelataError(
      'bad-input',
      `"${name}" has no seeds or accepted facts: import a knowledge base, or accept some.`,
    )
}

/**
 * Terms with no vector are left out, also for a method that reads none, so that it is tested on the same pairs as
 * the others. Only if that would take most of the facts does such a method keep all the terms.
 * `bothWays` adds each fact of a symmetric relation in reverse too. A test must not do so, since one direction would
 * give the other away.
 */
export function poseProblem(
  { store, knowledge, vectors }: Sources,
  relation: StoredRelation,
  plan: Plan,
  { bothWays = false } = {},
): TermProblem {
  const own = knowledge.facts.filter(({ relationId }) => relationId === relation.id)
  const stated = own.filter(({ holds }) => holds)
  const covered = stated.filter(
    ({ head, tail }) => vectors.perRole?.head.of.get(head) && vectors.perRole.tail.of.get(tail),
  )
  const isSparse =
    vectors.perRole !== null && !needsVectors(plan.method) && 2 * covered.length < stated.length
  const given = isSparse ? null : vectors.perRole
  if (given && covered.length === 0)
    throw new RelataError(
      'bad-input',
      `None of the ${plural(stated.length, 'fact')} of "${relation.name}" has a vector for both its terms: choose other vectors.`,
    )

  const wanted = listTerms(knowledge, relation, plan)
  const kept = byRole((argument) =>
    wanted[argument].all.filter((term) => !given || given[argument].of.get(term)),
  )
  const rows = byRole((argument) => new Map(kept[argument].map((term, row) => [term, row])))
  const isKept = ({ head, tail }: KnownFact) => rows.head.has(head) && rows.tail.has(tail)
  const listPairs = (holds: boolean): Pairs => {
    const facts = own.filter((fact) => fact.holds === holds)
    const turned =
      bothWays && relation.symmetric
        ? facts.map((fact) => ({ ...fact, head: fact.tail, tail: fact.head }))
        : []
    const distinct = new Map([...facts, ...turned].map((fact) => [`${fact.head} ${fact.tail}`, fact]))
    const usable = [...distinct.values()].filter(isKept)
    const { head, tail } = byRole((argument) =>
      Int32Array.from(usable.flatMap((fact) => rows[argument].get(fact[argument]) ?? [])),
    )
    return { heads: head, tails: tail }
  }
  const rowOf = byRole(
    (argument) => (entityId: number) => rows[argument].get(knowledge.placeOf.get(entityId) ?? -1),
  )
  const problem: Problem = {
    heads: getSide(kept.head, wanted.head.independent, given?.head),
    tails: getSide(kept.tail, wanted.tail.independent, given?.tail),
    symmetric: relation.symmetric,
    graph: {
      // Types that follow from this relation's facts would give its test facts away.
      types: knowledge.terms.map(({ type }) => (statesTypes(relation) ? '' : type)),
      facts: otherFacts(knowledge, relation),
    },
    evidence:
      plan.method.id === 'combined' ? getEvidence(allSightings(store), rowOf.head, rowOf.tail) : undefined,
    facts: listPairs(true),
    rejected: listPairs(false),
  }

  const missing = byRole((argument) => wanted[argument].all.filter((term) => !rows[argument].has(term)))
  const names = termsAt(knowledge, [...new Set([...missing.head, ...missing.tail])]).map(({ name }) => name)
  const facts = stated.filter(isKept).length
  const coverage: Coverage = {
    heads: kept.head.length,
    tails: kept.tail.length,
    facts,
    rejected: own.filter(isKept).length - facts,
    withoutVector: { count: names.length, first: names.slice(0, namesListed) },
    factsLeftOut: stated.length - facts,
    note: isSparse ? 'Went on without the vectors, which cover under half of the facts.' : vectors.note,
  }
  return { problem, coverage, hasVectors: given !== null, missing }
}

/** Adds a warning to the coverage's note if the solver did not converge. */
export const afterFit = (coverage: Coverage, converged = true): Coverage =>
  converged ? coverage : { ...coverage, note: `${coverage.note ?? ''} ${unconvergedWarning}`.trim() }

function getSide(
  terms: readonly number[],
  independent: ReadonlySet<number>,
  vectors: ArgumentVectors | undefined,
): TermSet {
  const width = vectors?.width ?? 0
  const values = new Float32Array(terms.length * width)
  terms.forEach((term, row) => values.set(vectors?.of.get(term) ?? [], row * width))
  return {
    terms: Int32Array.from(terms),
    features: { shape: [terms.length, width], values },
    independent: Uint8Array.from(terms, (term) => Number(independent.has(term))),
  }
}

function otherFacts({ facts }: Knowledge, { id }: StoredRelation): Triple[] {
  const others = facts.filter(({ relationId, holds }) => holds && relationId !== id)
  const relations = Map.groupBy(others, ({ relationId }) => relationId).values()
  return [...relations].flatMap((own, relation) =>
    own.map(({ head, tail }): Triple => [head, relation, tail]),
  )
}
