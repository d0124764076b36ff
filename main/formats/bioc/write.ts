/** A document in BioC's shape. Labels join annotations by nodes, and assertions join concept ids by infons, as in BioRED. */
import type { DocumentRecord, EntityRecord } from '../../../shared/corpus.ts'
import { contains, hull, slice, type Extra } from '../../../shared/text.ts'
import { createConceptNamer } from '../common/assertions.ts'
import { buildGraph, writtenType } from '../common/graph.ts'
import { getEntity, getSurface } from '../common/items.ts'
import { keptFields } from '../common/json.ts'
import { countWhile, getOffsets } from '../common/offsets.ts'
import type { WriteOptions } from '../format.ts'
import { completeInfon, keptPassages } from './document.ts'
import type { WrittenDocument } from './xml.ts'

/** Unless a document is complete, "no relation" is written as a relation of that name, and the other pairs stay unlabelled. */
function withDrawnNegatives(document: DocumentRecord): DocumentRecord {
  if (document.complete) return document
  const pairs = document.pairs.map((pair) => ({
    ...pair,
    labels: pair.labels.map((label) =>
      label.relation === null ? { ...label, extra: { drawnAs: 'no_relation', ...label.extra } } : label,
    ),
  }))
  return { ...document, pairs, complete: true }
}

/** The passages that a document came with, if they still hold all of its text and each of its mentions. Else it is one. */
function listPassages({ text, mentions, extra }: DocumentRecord) {
  const kept = keptPassages.safeParse(extra?.bioc).data ?? []
  const findPassage = (offset: number) => kept[countWhile(kept, ({ start }) => start <= offset) - 1]
  const holdsMentions = mentions.every(({ spans }) => {
    const passage = findPassage(hull(spans).start)
    return passage && contains(passage, hull(spans))
  })
  return holdsMentions && kept.at(-1)?.end === text.length
    ? kept
    : [{ start: 0, end: text.length, offset: 0, infons: {} }]
}

export function toBioc(document: DocumentRecord, index: number, options: WriteOptions): WrittenDocument {
  const { text, name, url, assertions = [] } = document
  const { mentions, arrows } = buildGraph(withDrawnNegatives(document), options)
  const nameConcept = createConceptNamer(assertions)
  const { toCodePoints } = getOffsets(text)
  const passages = listPassages(document)
  const byPassage = Map.groupBy(
    mentions.entries(),
    ([, { spans }]) => countWhile(passages, ({ start }) => start <= hull(spans).start) - 1,
  )
  const getKept = (extra: Extra | undefined) => keptFields.parse(extra?.bioc)
  const cite = (entity: EntityRecord) => nameConcept(entity) ?? entity.name
  const id = document.id ?? name ?? String(index + 1)
  return {
    id,
    infons: {
      ...document.fields,
      ...(name !== undefined && name !== id && !name.endsWith(` #${id}`) && { name }),
      ...(url && { url }),
      [completeInfon]: String(document.complete === true),
    },
    passages: passages.map((passage, at) => ({
      offset: passage.offset,
      infons: passage.infons,
      text: slice(text, passage),
      sentences: [],
      annotations: (byPassage.get(at) ?? []).map(([position, mention]) => {
        const identifier = nameConcept(getEntity(text, mention))
        return {
          id: `T${position + 1}`,
          infons: { type: writtenType(mention), ...(identifier && { identifier }) },
          text: getSurface(text, mention),
          locations: mention.spans.map(({ start, end }) => ({
            offset: passage.offset + toCodePoints(start) - toCodePoints(passage.start),
            length: toCodePoints(end) - toCodePoints(start),
          })),
        }
      }),
      relations: [],
    })),
    relations: [
      ...arrows.map(({ head, tail, name: type, extra }) => ({
        infons: { ...getKept(extra), type },
        nodes: [head, tail].map((position, at) => ({ refid: `T${position + 1}`, role: `Arg${at + 1}` })),
      })),
      ...assertions.map(({ head, relation, tail, extra }) => ({
        infons: { ...getKept(extra), entity1: cite(head), entity2: cite(tail), type: relation },
        nodes: [],
      })),
    ].map((relation, at) => ({ id: `R${at + 1}`, ...relation })),
  }
}
