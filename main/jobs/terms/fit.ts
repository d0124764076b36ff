/** A method fitted on all of a relation's facts, with what it takes to name its terms. */
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { seededRandom } from '../../../shared/random.ts'
import { normalise } from '../../../shared/text.ts'
import {
  role,
  type Role,
  type Stage,
  type Term,
  type TermFit,
  type TermRef,
} from '../../../shared/views/terms.ts'
import type { Dense } from '../../math/arrays.ts'
import type { Pairs, TermModel } from '../../models/terms/method.ts'
import { fitOnAll } from '../../models/terms/protocol.ts'
import { factsFingerprint } from '../../store/knowledge.ts'
import type { StoredRelation } from '../../store/relations.ts'
import { Store } from '../../store/store.ts'
import { titleOf } from './plan.ts'
import { poseProblem } from './problem.ts'
import { openRelation, type RelationRequest } from './scoring.ts'
import { bothSides, type BothSides } from './sides.ts'

export interface FitSummary extends Omit<TermFit, 'stale'> {
  readonly relationId: number
  readonly fingerprint: string
}

export interface Fit {
  readonly summary: FitSummary
  readonly relation: StoredRelation
  readonly model: TermModel
  readonly facts: Pairs
  /** By row, with each one's names in normal form. */
  readonly terms: BothSides<readonly Term[]>
  readonly spellings: BothSides<readonly (readonly string[])[]>
  readonly spaces: Readonly<Record<Stage, BothSides<Dense> | null>>
  /** Whether both sides' own vectors are from one source, and so can be compared. */
  readonly sharesVectors: boolean
}

export const rowsOf = (pairs: Pairs, side: Role): Int32Array => (side === 'head' ? pairs.heads : pairs.tails)

export async function fitRelation(request: RelationRequest, context: WorkContext): Promise<Fit> {
  using store = new Store(request.project).freeze()
  const { plan, relation, sources } = await openRelation(store, request, context)
  const { problem, coverage, hasVectors } = poseProblem(sources, relation, plan, { bothWays: true })
  const random = seededRandom(request.seed)
  const model = await fitOnAll(problem, plan.method, plan.settings, { ...context, random })

  const sides = { head: problem.heads, tail: problem.tails }
  const known = bothSides((side) => Array.from(sides[side].terms, (term) => sources.knowledge.terms[term]!))
  return {
    summary: {
      relation: relation.name,
      relationId: relation.id,
      fingerprint: factsFingerprint(store, relation.id),
      setup: plan.setup,
      title: titleOf(plan.setup),
      coverage,
      hasVectors,
      hasSpace: model.space !== undefined,
    },
    relation,
    model,
    facts: problem.facts,
    terms: bothSides((side) => {
      const counts = new Int32Array(known[side].length)
      for (const row of rowsOf(problem.facts, side)) counts[row]!++
      return known[side].map(({ id, name, type }, row) => ({
        id,
        role: side,
        name,
        type,
        facts: counts[row]!,
      }))
    }),
    spellings: bothSides((side) =>
      known[side].map(({ name, synonyms }) => [name, ...synonyms].map(normalise)),
    ),
    spaces: {
      before: hasVectors ? bothSides((side) => sides[side].features) : null,
      after: model.space ? { head: centred(model.space.heads), tail: centred(model.space.tails) } : null,
    },
    sharesVectors: sources.vectors.sides?.head === sources.vectors.sides?.tail,
  }
}

/** A learnt space gives each side a large part that all its terms share, which would make every cosine nearly 1. */
function centred({ shape, values }: Dense): Dense {
  const [height, width] = shape as [number, number]
  const mean = new Float64Array(width)
  values.forEach((value, cell) => (mean[cell % width]! += value / height))
  return { shape, values: values.map((value, cell) => value - mean[cell % width]!) }
}

export function rowOfTerm({ terms }: Fit, term: TermRef): number {
  const row = terms[term.role].findIndex(({ id }) => id === term.id)
  if (row < 0) throw new RelataError('not-found', `That term is not among the ${term.role}s of this fit.`)
  return row
}

/** Whole names come before beginnings, and those before the rest; then the terms with more facts. */
export function searchTerms(fit: Fit, query: string, only: Role | undefined, limit: number): Term[] {
  const wanted = normalise(query)
  const rankOf = (name: string) =>
    name === wanted ? 0 : name.startsWith(wanted) ? 1 : name.includes(wanted) ? 2 : 3
  return (only ? [only] : fit.relation.symmetric ? (['head'] as const) : role.options)
    .flatMap((side) =>
      fit.terms[side].map((term, row) => ({
        term,
        rank: Math.min(...fit.spellings[side][row]!.map(rankOf)),
      })),
    )
    .filter(({ rank }) => rank < 3)
    .sort((a, b) => a.rank - b.rank || b.term.facts - a.term.facts)
    .slice(0, limit)
    .map(({ term }) => term)
}
