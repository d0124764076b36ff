/** Finding "no relation" by typing, as a relation is found. */
import { relation, type Relation } from '../../../shared/relations.ts'
import { findRelations } from './choices.ts'

const none: Relation = { ...relation.parse({ name: 'none' }), name: 'No relation', aliases: ['none'] }

/** The relations that were typed for, with null for "no relation" in its rank. With nothing typed, it is left out. */
export const findChoices = <T extends Relation>(relations: readonly T[], query: string): (T | null)[] =>
  findRelations(query.trim() ? [...relations, none] : relations, query).map(
    (found) => relations.find((each) => each === found) ?? null,
  )
