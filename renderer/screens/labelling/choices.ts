import { accepts, classKey, getTitle, type Relation, type RelationClass } from '../../../shared/relations.ts'
import { getGold } from '../../../shared/gold.ts'
import { normalise } from '../../../shared/text.ts'
import type { PairView, Queue } from '../../../shared/views/labelling.ts'
import type { Annotation } from '../../../shared/views/campaigns.ts'

interface Typed {
  readonly first: { readonly type: string }
  readonly second: { readonly type: string }
}

/** Whether the pair's types allow the relation in this direction. */
export const fits = (relation: Relation, { first, second }: Typed, reversed: boolean): boolean =>
  reversed ? accepts(relation, second.type, first.type) : accepts(relation, first.type, second.type)

/**
 * What a relation's key says of a pair. Alone, it reads in text order, unless the types allow only the
 * other direction. `opposite` is the key with Shift.
 */
export function classForChoice(relation: Relation, pair: Typed, opposite: boolean): RelationClass {
  const onlyReversed = fits(relation, pair, true) && !fits(relation, pair, false)
  return { relation: relation.name, reversed: !relation.symmetric && onlyReversed !== opposite }
}

export const includes = (relationClasses: readonly RelationClass[], relationClass: RelationClass): boolean =>
  relationClasses.some((other) => classKey(other) === classKey(relationClass))

/** Adds a relation to a pair's labels, or takes it off. "No relation" cannot stand beside one. */
export function toggle(
  relationClasses: readonly RelationClass[],
  relationClass: RelationClass,
): RelationClass[] {
  const others = relationClasses.filter(
    (other) => other.relation !== null && !includes([relationClass], other),
  )
  return includes(relationClasses, relationClass) ? others : [...others, relationClass]
}

/** What each of the other annotators said, in the order of their keys. */
export const listOtherAnnotations = ({ others }: Pick<PairView, 'others'>): Annotation[] =>
  [...Map.groupBy(others, ({ annotator }) => annotator)]
    .map(([annotator, said]) => ({
      annotator,
      verdicts: said.map(({ relation, reversed }) => ({ relation, reversed })),
    }))
    .sort((a, b) => a.annotator.localeCompare(b.annotator))

/** Whether a label would be a ruling on what other people said. The model then has no say. */
export const isAdjudicating = ({ others }: Pick<PairView, 'others'>, queue: Queue): boolean =>
  others.length > 0 &&
  (queue.kind === 'disagreements' || queue.kind === 'unsure' || getGold(others) === 'disputed')

const listWords = (text: string): string[] =>
  normalise(text.replace(/\{(head|tail)\}/g, ' ').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'))
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .match(/[\p{L}\p{N}]+/gu) ?? []

/** Lower is better: the whole of a name, its start, the starts of its words, or any part of it. */
function rank(name: string, sought: readonly string[]): number {
  const words = listWords(name)
  const [whole, query] = [words.join(''), sought.join('')]
  const tests = [
    whole === query,
    whole.startsWith(query),
    sought.every((part) => words.some((word) => word.startsWith(part))),
    whole.includes(query),
  ]
  return tests.includes(true) ? tests.indexOf(true) : Infinity
}

/** The relations whose name, title, reading or former name holds what was typed, best and then shortest first. With nothing typed, all by key. */
export function findRelations<T extends Relation>(relations: readonly T[], query: string): T[] {
  const byKey = relations.toSorted((a, b) => (a.key ?? 10) - (b.key ?? 10))
  const sought = listWords(query)
  if (sought.length === 0) return byKey
  return byKey
    .map((relation) => ({
      relation,
      rank: Math.min(
        ...[relation.name, getTitle(relation), relation.reading, ...relation.aliases].map((name) =>
          rank(name, sought),
        ),
      ),
    }))
    .filter((found) => found.rank < Infinity)
    .sort((a, b) => a.rank - b.rank || getTitle(a.relation).length - getTitle(b.relation).length)
    .map((found) => found.relation)
}
