/**
 * Chooses which relation classes of a pair are worth judging, since pairs times readings is the cost. They are ranked by
 *
 *   the live classifier's score, once there are labels + 0.3 × how well the reading fits the sentence's words
 *
 * The more labels there are, the nearer to the top the right class stands, and the shorter the list is.
 */
import { accepts, classKey, type Relation, type RelationClass } from '../../../shared/relations.ts'
import type { Argument, Instance } from '../learner.ts'
import { fitCues, readWideCues } from '../live/cold-start.ts'
import { listParsedWords } from '../live/words.ts'
import { listRelationClasses } from './judgements.ts'

/** These were chosen on training pairs of Wiki80 and SemEval. */
export const shortlistSizes = { most: 20, least: 5 }
const fitWeight = 0.3

/** The classes of a pair that are to be judged. */
export type Shortlist = readonly RelationClass[]

export interface Candidate {
  readonly relationClass: RelationClass
  readonly relation: Relation
  readonly head: Argument
  readonly tail: Argument
}

/** What a classifier says of a pair whose label it has not learnt. */
export interface Hint {
  /** How many labels it has learnt. */
  readonly labels: number
  /** By class key. A class that it does not know scores 0. */
  readonly scores?: ReadonlyMap<string, number>
}

/** The classes that the pair's types allow. */
export const listCandidates = ({ first, second }: Instance, relations: readonly Relation[]): Candidate[] =>
  relations
    .filter(({ removed }) => !removed)
    .flatMap((relation) =>
      (relation.symmetric ? [false] : [false, true]).map((reversed) => ({
        relationClass: { relation: relation.name, reversed },
        relation,
        head: reversed ? second : first,
        tail: reversed ? first : second,
      })),
    )
    .filter(({ relation, head, tail }) => accepts(relation, head.type, tail.type))

export function chooseShortlist(
  instance: Instance,
  relations: readonly Relation[],
  { labels, scores }: Hint = { labels: 0 },
): Shortlist {
  const labelsPerClass = labels / listRelationClasses(relations).length
  const size = Math.max(shortlistSizes.least, Math.round(shortlistSizes.most / (1 + labelsPerClass)))
  const allowed = listCandidates(instance, relations)
  if (allowed.length <= size) return allowed.map(({ relationClass }) => relationClass)
  return fitCues(readWideCues(listParsedWords(instance)), relations)
    .map(({ relationClass, score }) => ({
      relationClass,
      rank: (scores?.get(classKey(relationClass)) ?? 0) + fitWeight * score,
    }))
    .sort((one, other) => other.rank - one.rank)
    .slice(0, size)
    .map(({ relationClass }) => relationClass)
}
