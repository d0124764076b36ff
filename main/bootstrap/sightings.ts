import type { Instance } from '../models/learner.ts'
import type { Ends, Sighting } from './method.ts'

/** A sighting's entities as a fact's. */
export const endsOf = (
  { firstEntity, secondEntity }: Sighting,
  { headFirst }: { headFirst: boolean },
): Ends =>
  headFirst ? { headId: firstEntity, tailId: secondEntity } : { headId: secondEntity, tailId: firstEntity }

export const keyOfEnds = ({ headId, tailId }: Ends): string => `${headId} ${tailId}`

/** A sighting as a model reads it. */
export const argumentsOf = (sighting: Sighting): Instance => ({
  text: sighting.text,
  first: { start: sighting.firstStart, end: sighting.firstEnd, type: sighting.firstType },
  second: { start: sighting.secondStart, end: sighting.secondEnd, type: sighting.secondType },
})
