/** What most of an item's annotators said. */
import { classSetKey } from './metrics/tally.ts'
import type { RelationClass } from './relations.ts'
import type { Annotation } from './views/campaigns.ts'

export interface Majority {
  readonly verdicts: readonly RelationClass[]
  readonly votes: number
}

/** The label that more annotators gave than any other. Undefined for a tie. */
export function findMajority(annotations: readonly Annotation[]): Majority | undefined {
  const camps = Map.groupBy(annotations, ({ verdicts }) => classSetKey(verdicts))
  const [largest = [], next = []] = [...camps.values()].sort((a, b) => b.length - a.length)
  const [first] = largest
  return first && largest.length > next.length
    ? { verdicts: first.verdicts, votes: largest.length }
    : undefined
}
