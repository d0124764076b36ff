/** Which terms each argument of a relation may be, and their vectors. */
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { byRole, role, type ByRole, type Role } from '../../../shared/views/terms.ts'
import { fromSpelling } from '../../language/vectors/spelling.ts'
import { isTrained } from '../../language/vectors/training.ts'
import { termsAt, type Knowledge } from '../../store/terms/knowledge.ts'
import type { StoredRelation } from '../../store/corpus/relations.ts'
import type { Store } from '../../store/store.ts'
import { termVectors } from '../training/vectors.ts'
import { needsVectors, type Plan } from './plan.ts'

/** The vectors of one argument's terms, by each term's index in `Knowledge.terms`. */
export interface ArgumentVectors {
  readonly width: number
  readonly of: ReadonlyMap<number, Float32Array | undefined>
}

export interface Vectors {
  /** Null if there are no vectors. If some were asked for, `note` says why. */
  readonly perRole: ByRole<ArgumentVectors> | null
  readonly note: string | null
}

export interface ArgumentTerms {
  /** Indexes into `Knowledge.terms`, in order. */
  readonly all: readonly number[]
  /** The terms that would be candidates even if they were in none of the relation's facts. */
  readonly independent: ReadonlySet<number>
}

/** Lists the candidate heads and tails of a relation. For a symmetric relation the two lists are the same. */
export function listTerms(
  { terms, facts, mentioned, typedBy }: Knowledge,
  relation: StoredRelation,
  { shared }: Plan,
): ByRole<ArgumentTerms> {
  const own = facts.filter(({ relationId }) => relationId === relation.id)
  const inOtherFacts = new Set(
    facts.filter(({ relationId }) => relationId !== relation.id).flatMap(({ head, tail }) => [head, tail]),
  )
  const isKnownOtherwise = (term: number) =>
    (mentioned.has(term) || inOtherFacts.has(term)) && typedBy.get(term) !== relation.id
  const typeOf = (term: number) => terms[term]?.type ?? ''
  return byRole((argument) => {
    const roles = relation.symmetric ? role.options : [argument]
    const used = new Set(own.flatMap((fact) => roles.map((each) => fact[each])))
    const types = new Set(
      roles.flatMap((each) => [
        ...relation[`${each}Types`],
        ...own.filter(({ holds }) => holds).map((fact) => typeOf(fact[each])),
      ]),
    )
    // A stray term of unknown type must not bring in all the others.
    if (types.size > 1) types.delete('')
    const isAdmitted = (term: number) => shared.terms === 'types' && types.has(typeOf(term))
    const all = [...terms.keys()].filter((term) => used.has(term) || isAdmitted(term))
    return { all, independent: new Set(all.filter((term) => isAdmitted(term) && isKnownOtherwise(term))) }
  })
}

/**
 * Reads the terms' vectors for all the relations at once, so that a file is read, or a corpus trained on, only once.
 * The plans must differ only in their methods.
 */
export async function readVectors(
  store: Store,
  knowledge: Knowledge,
  relations: readonly StoredRelation[],
  plans: readonly [Plan, ...Plan[]],
  context: WorkContext,
): Promise<Vectors> {
  const [plan] = plans
  const { vectors, seed } = plan.setup
  if (vectors === undefined) return { perRole: null, note: null }
  const { tailVectors, vectorDimensions: dimensions, vectorEpochs: epochs } = plan.shared
  const perRole = relations.map((relation) => listTerms(knowledge, relation, plan))

  async function read(source: string, roles: readonly Role[]): Promise<ArgumentVectors> {
    // Training makes each term one token of the corpus. All terms are passed, so that no vector depends on the
    // relation asked about.
    const places = isTrained(source)
      ? [...knowledge.terms.keys()]
      : [...new Set(perRole.flatMap((terms) => roles.flatMap((argument) => terms[argument].all)))]
    const terms = termsAt(knowledge, places)
    const found = await termVectors(
      store,
      { ...plan.shared, dimensions, epochs, vectors: source, seed },
      terms,
      context,
    )
    const filled = terms.map(
      (term, index) =>
        found.vectors[index] ??
        (plan.shared.fallback === 'spelling' ? fromSpelling(term, found.width) : undefined),
    )
    return { width: found.width, of: new Map(places.map((place, index) => [place, filled[index]])) }
  }

  try {
    if (tailVectors && tailVectors !== vectors)
      return {
        perRole: { head: await read(vectors, ['head']), tail: await read(tailVectors, ['tail']) },
        note: null,
      }
    const both = await read(vectors, role.options)
    return { perRole: byRole(() => both), note: null }
  } catch (error) {
    const canDoWithout = !plans.some(({ method }) => needsVectors(method))
    if (!canDoWithout || !(error instanceof RelataError) || error.code === 'cancelled') throw error
    return {
      perRole: null,
      note: `Went on without vectors, which the method does not need. ${error.message}`,
    }
  }
}
