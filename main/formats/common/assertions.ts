/** Formats whose relations hold between a document's entities, not between mentions: DocRED, PubTator. */
import type { AssertionRecord, CorpusItem, DocumentRecord, EntityRecord } from '../../../shared/corpus.ts'
import { normalise } from '../../../shared/text.ts'
import type { Format, WriteOptions } from '../format.ts'
import { getArrow } from './graph.ts'
import { agreedGold, getEntity } from './items.ts'
import { featureNames } from './features.ts'
import { reportLosses } from './losses.ts'
import { livePairs } from './pairs.ts'

export const entityKey = ({ id, name }: EntityRecord): string => (id ? `id ${id}` : `name ${normalise(name)}`)

/** A document's own assertions, and those that its gold labels make. */
export function listAssertions(document: DocumentRecord): AssertionRecord[] {
  const getKey = ({ head, relation, tail }: AssertionRecord) =>
    [entityKey(head), relation, entityKey(tail)].join('\n')
  const own = document.assertions ?? []
  const made = livePairs(document).flatMap(({ pair, e1, e2 }) =>
    agreedGold(pair, document).flatMap((relationClass) => {
      const { head, tail } = getArrow(
        getEntity(document.text, e1),
        getEntity(document.text, e2),
        relationClass,
      )
      return relationClass.relation === null ? [] : [{ head, relation: relationClass.relation, tail }]
    }),
  )
  const novel = new Map(made.map((assertion) => [getKey(assertion), assertion]))
  for (const assertion of own) novel.delete(getKey(assertion))
  return [...own, ...novel.values()]
}

/** Returns a function that gives an entity's id. A relation can only cite an id, so there a name stands in for a missing one. */
export function createConceptNamer(assertions: readonly AssertionRecord[]) {
  const related = new Map(
    assertions.flatMap(({ head, tail }) => [head, tail]).map((each) => [entityKey(each), each]),
  )
  return (entity: EntityRecord): string | undefined => entity.id ?? related.get(entityKey(entity))?.name
}

/** A label is exported as an assertion, so it loses only which mentions it joined. */
export const choicesOfMention = `${featureNames.relations}' choices of mention (each label itself is written, between two entities)`

export function reportEntityLosses(
  items: Iterable<CorpusItem>,
  format: Format,
  { lose }: WriteOptions,
): void {
  const renamed = (what: string) => (what === featureNames.relations ? choicesOfMention : what)
  reportLosses(items, format, { lose: (what, count) => lose(renamed(what), count) })
}
