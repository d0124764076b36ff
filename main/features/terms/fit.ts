/** Fitting a method on all of a relation's facts. */
import type { WorkContext } from '../../../shared/progress.ts'
import { seededRandom } from '../../../shared/random.ts'
import { byRole, type ByRole, type TermFit } from '../../../shared/views/terms.ts'
import { getFit, type Fit } from '../../models/terms/search/fit.ts'
import { fitOnAll } from '../../models/terms/protocol.ts'
import { termsAt } from '../../store/terms/knowledge.ts'
import { factsFingerprint } from '../../store/terms/known-facts.ts'
import type { StoredRelation } from '../../store/corpus/relations.ts'
import { Store } from '../../store/store.ts'
import { getMethodTitle } from './plan.ts'
import { afterFit, poseProblem } from './problem.ts'
import { openRelation, type RelationRequest } from './scoring.ts'

export interface FitSummary extends Omit<TermFit, 'stale'> {
  readonly relationId: number
  readonly fingerprint: string
}

export interface RelationFit extends Fit {
  readonly summary: FitSummary
  readonly relation: StoredRelation
  /** The names of the terms that were left out for want of a vector. */
  readonly withoutVector: ByRole<readonly string[]>
  /** Whether it pairs all terms of the relation's types, and not only those of its facts. */
  readonly pairsAllOfType: boolean
}

export async function fitRelation(request: RelationRequest, context: WorkContext): Promise<RelationFit> {
  using store = new Store(request.project).freeze()
  const { plan, relation, sources } = await openRelation(store, request, context)
  const { problem, coverage, hasVectors, missing } = poseProblem(sources, relation, plan, { bothWays: true })
  const random = seededRandom(request.seed)
  const model = await fitOnAll(problem, plan.method, plan.settings, { ...context, random })
  const { perRole } = sources.vectors
  const traits = { symmetric: relation.symmetric, sharesVectors: perRole?.head === perRole?.tail }
  return {
    ...getFit(problem, model, sources.knowledge.terms, traits),
    summary: {
      relation: relation.name,
      relationId: relation.id,
      fingerprint: factsFingerprint(store, relation.id),
      setup: plan.setup,
      title: getMethodTitle(plan.setup),
      coverage: afterFit(coverage, model.converged),
      hasVectors,
      hasSpace: model.space !== undefined,
    },
    relation,
    withoutVector: byRole((side) => termsAt(sources.knowledge, missing[side]).map(({ name }) => name)),
    pairsAllOfType: plan.shared.terms === 'types',
  }
}
