/** Running the paper's protocol on a project's relations. Each result is kept as soon as it is known. */
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { seededRandom } from '../../../shared/random.ts'
import { termProtocol, type TermScore } from '../../../shared/terms.ts'
import {
  describeLeftOut,
  describeUnreachable,
  type TableReport,
  type TermResult,
  type TermSetup,
} from '../../../shared/views/terms.ts'
import { runProtocol } from '../../models/terms/protocol.ts'
import { readKnowledge } from '../../store/terms/knowledge.ts'
import { factsFingerprint } from '../../store/terms/known-facts.ts'
import { readRelations, relationNamed, type StoredRelation } from '../../store/corpus/relations.ts'
import { Store } from '../../store/store.ts'
import { saveTermScore } from '../../store/terms/term-scores.ts'
import { paperPlans, buildPlan, getTitle, type Plan } from './plan.ts'
import { afterFit, checkHasFacts, poseProblem, type Sources } from './problem.ts'
import { readVectors } from './argument-terms.ts'

export interface RelationRequest extends TermSetup {
  readonly project: string
  readonly relation: string
}

interface TableRequest extends Omit<TermSetup, 'method'> {
  readonly project: string
  readonly method?: string
  readonly relations?: readonly string[]
  readonly seeds: number
}

/** Reads all that a method needs from the project, for one relation. */
export async function openRelation(store: Store, request: RelationRequest, context: WorkContext) {
  const plan = buildPlan(request)
  const relation = relationNamed(store, request.relation)
  const knowledge = readKnowledge(store)
  checkHasFacts(knowledge, relation)
  const vectors = await readVectors(store, knowledge, [relation], [plan], context)
  return { plan, relation, sources: { store, knowledge, vectors } }
}

export async function scoreTerms(request: RelationRequest, context: WorkContext): Promise<TermResult> {
  using store = new Store(request.project).freeze()
  const { plan, relation, sources } = await openRelation(store, request, context)
  return await score(sources, relation, plan, context)
}

export async function scoreAllTerms(request: TableRequest, context: WorkContext): Promise<TableReport> {
  const { method, seeds } = request
  const plansFor = (seed: number) =>
    (method === undefined ? paperPlans({ ...request, seed }) : [buildPlan({ ...request, method, seed })]) as [
      Plan,
      ...Plan[],
    ]
  using store = new Store(request.project).freeze()
  const knowledge = readKnowledge(store)
  const withFacts = new Set(knowledge.facts.filter(({ holds }) => holds).map(({ relationId }) => relationId))
  const relations =
    request.relations?.map((name) => relationNamed(store, name)) ??
    readRelations(store).filter(({ id }) => withFacts.has(id))
  for (const relation of relations) checkHasFacts(knowledge, relation)
  if (relations.length === 0)
    throw new RelataError(
      'bad-input',
      'The project has no seeds or accepted facts: import a knowledge base, or accept some.',
    )

  const total = seeds * relations.length * plansFor(request.seed).length
  const notes = new Set<string>()
  let [tried, scored] = [0, 0]
  for (let seed = request.seed; seed < request.seed + seeds; seed++) {
    const plans = plansFor(seed)
    const sources = {
      store,
      knowledge,
      vectors: await readVectors(store, knowledge, relations, plans, context),
    }
    for (const relation of relations)
      for (const plan of plans) {
        const step = { stage: `${relation.name}: ${getTitle(plan.setup)}`, fraction: tried++ / total }
        const progress = () => context.progress(step)
        progress()
        try {
          const result = await score(sources, relation, plan, { ...context, progress })
          // The count differs by seed, so only the first seed's is reported.
          const unreachable = seed === request.seed ? describeUnreachable(result) : ''
          for (const note of [describeLeftOut(result.coverage), unreachable])
            if (note) notes.add(`${relation.name}: ${note}`)
          scored++
        } catch (error) {
          // A relation with too few facts must not cost the others their scores.
          if (!(error instanceof RelataError) || !['bad-input', 'too-large'].includes(error.code)) throw error
          notes.add(`${relation.name}: ${error.message}`)
        }
      }
  }
  if (scored === 0) throw new RelataError('bad-input', [...notes].at(-1) ?? '')
  return { scored, notes: [...notes] }
}

async function score(
  sources: Sources,
  relation: StoredRelation,
  plan: Plan,
  context: WorkContext,
): Promise<TermResult> {
  const started = performance.now()
  const { problem, coverage, hasVectors } = poseProblem(sources, relation, plan)
  const random = seededRandom(plan.setup.seed)
  const { converged, ...scores } = await runProtocol(problem, plan.method, plan.settings, {
    ...context,
    random,
  })
  const record: TermScore = {
    ...plan.setup,
    vectors: (hasVectors ? plan.setup.vectors : undefined) ?? null,
    relation: relation.name,
    fingerprint: factsFingerprint(sources.store, relation.id),
    ...scores,
    protocol: termProtocol,
    at: new Date().toISOString(),
    seconds: (performance.now() - started) / 1000,
  }
  // The reading connection is frozen at the job's start, so writing needs a second one.
  using writer = new Store(sources.store.path)
  writer.transaction(() => saveTermScore(writer, relation.id, record))
  return { ...record, coverage: afterFit(coverage, converged) }
}
