/** Finding the entities of a test document that an outside system means. */
import type { DocumentRecord, EntityRecord } from '../../../../shared/corpus.ts'
import type { EntityReference } from '../../../../shared/runs.ts'
import { hasSameSpan, hull, normalise } from '../../../../shared/text.ts'
import { entityKey } from '../../../formats/common/assertions.ts'
import { omitDatabase } from '../../../formats/common/concepts.ts'
import { getEntity, getSurface } from '../../../formats/common/items.ts'
import { listVertices } from '../../../formats/docred.ts'
import { dumpDocument } from '../../../store/dump/documents.ts'
import { listNames, type TestDocument, type TestEntity } from '../../../store/runs/test-documents.ts'
import type { Store } from '../../../store/store.ts'
import { placeMention, referTo } from '../by-document/outcomes.ts'
import type { PlacedText } from './found.ts'

/** Returns a function that finds an entity by its place in DocRED's `vertexSet`. */
export function createVertexFinder(store: Store, document: TestDocument) {
  const record = dumpDocument(store, document.id, { whole: false, refs: new Map() })
  const vertices = listVertices(record)
  return (index: number): EntityReference | undefined => {
    const mention = vertices.get(index)
    return mention && { ...getEntity(record.text, mention), span: hull(mention.spans) }
  }
}

/** An id from a knowledge base, rather than one that a file makes up of a name or of a place in a list. */
const getConceptId = ({ id }: EntityRecord, names: readonly string[]) =>
  id === undefined || /#\d+$/.test(id) || names.some((name) => normalise(name) === normalise(id))
    ? undefined
    : id

const isSameId = (one: string, other: string) =>
  one === other || omitDatabase(one) === other || one === omitDatabase(other)

/**
 * Returns a function that finds the gold entity that an entity of `record` stands for. Where both have concept ids, those
 * alone decide, as in CDR. Otherwise it is the one with the most mentions at the same spans, or else with a name in
 * common. `place` is undefined if the record's text is not the document's.
 */
export function createEntityAligner(
  record: DocumentRecord,
  document: TestDocument,
  place: PlacedText['place'] | undefined,
) {
  const golds = Array.from(document.entities.values(), (entity) => ({
    entity,
    names: listNames(entity.mentions),
    spans: entity.mentions.map(placeMention),
  }))
  const hasConcepts = golds.some(({ entity, names }) => getConceptId(entity, names) !== undefined)
  const chains = Map.groupBy(record.mentions, (mention) => entityKey(getEntity(record.text, mention)))

  function align(entity: EntityRecord): EntityReference {
    const chain = chains.get(entityKey(entity)) ?? []
    const names = chain.flatMap((mention) => (mention.form ? [] : getSurface(record.text, mention)))
    const conceptId = getConceptId(entity, names)
    const byId =
      conceptId && golds.find((gold) => gold.entity.id !== undefined && isSameId(gold.entity.id, conceptId))
    if (byId) return referTo(byId.entity)
    if (conceptId && hasConcepts) return { name: entity.name, id: conceptId }

    const spans = chain.flatMap((mention) => place?.(hull(mention.spans)) ?? [])
    const keys = new Set([entity.name, ...names].map(normalise))
    let best: { readonly entity: TestEntity; readonly rank: readonly number[] } | undefined
    for (const gold of golds) {
      const sharedSpans = gold.spans.filter((span) => spans.some((own) => hasSameSpan(own, span))).length
      const sharedNames = new Set(gold.names.map(normalise)).intersection(keys).size
      if (sharedSpans + sharedNames === 0) continue
      const isSame = Number(entityKey(gold.entity) === entityKey(entity))
      const rank = [sharedSpans, sharedSpans > 0 ? -gold.spans.length : 0, isSame, sharedNames]
      const lead =
        rank.map((figure, at) => figure - (best?.rank[at] ?? -Infinity)).find((by) => by !== 0) ?? 0
      if (lead > 0) best = { entity: gold.entity, rank }
    }
    return best ? referTo(best.entity) : { name: entity.name, id: conceptId }
  }

  const aligned = new Map<string, EntityReference>()
  return (entity: EntityRecord): EntityReference => {
    const reference = aligned.get(entityKey(entity)) ?? align(entity)
    aligned.set(entityKey(entity), reference)
    return reference
  }
}
