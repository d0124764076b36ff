import type { Sighting } from './method.ts'

/** A sighting's entities as a fact's. */
export const endsOf = ({ firstEntity, secondEntity }: Sighting, { headFirst }: { headFirst: boolean }) =>
  headFirst ? { headId: firstEntity, tailId: secondEntity } : { headId: secondEntity, tailId: firstEntity }
