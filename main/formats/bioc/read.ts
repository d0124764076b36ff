/** A BioC document's annotations as mentions, and its relations as labels or, between concept ids, as assertions. */
import type { AssertionRecord, DocumentRecord, MentionRecord } from '../../../shared/corpus.ts'
import { hull, slice } from '../../../shared/text.ts'
import { collectConcepts, splitIds, unknownConceptNote, type Concepts } from '../common/concepts.ts'
import { collectFields } from '../common/fields.ts'
import { annotated, getLabel, readType, type Arrow } from '../common/graph.ts'
import { broken, validated, type EachPart } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'
import * as bioc from './document.ts'
import { parseRelation } from './relations.ts'
import { createLocator, joinPieces, type Listed, type Piece } from './text.ts'

const typeKeys = [/^type$/i, /^(entity|annotation|semantic)[ _-]?type$/i, /^(label|class|category)$/i]
const conceptKeys = [
  /^identifiers?$/i,
  /^(concept|normalized|entity|native|db)[ _-]?ids?$/i,
  /^(mesh|ncbi[ _]?(gene|taxonomy)|omim|cui|umls[ _-]?cui|id)$/i,
]

const getInfon = (infons: bioc.Infons, keys: readonly RegExp[]) =>
  bioc.spellInfon(infons[bioc.findInfon(infons, keys) ?? ''])

/** Where annotations and relations are listed: in a sentence, in a passage, or in the document itself. */
type Level = Omit<Listed, 'annotation'> & Pick<bioc.Sentence, 'annotations' | 'relations'>

const listLevels = (document: bioc.Document): Level[] => [
  ...document.passages.flatMap((passage) =>
    [passage, ...passage.sentences].map((part) => ({ ...part, passage, part })),
  ),
  { annotations: document.annotations, relations: document.relations },
]

/** Returns the function that converts the documents of one file. */
export function createConverter(options: ReadOptions) {
  // In a file that relates concepts, a document with no relation says nothing of its pairs of mentions.
  const seen = { arrows: false, assertions: false }
  return (value: unknown, each: EachPart): DocumentRecord => {
    const document = validated(bioc.document, value)
    const { text, pieces } = joinPieces(document)
    if (!text) broken('the document has no text.')
    const levels = listLevels(document)
    const relations = levels.flatMap((level) =>
      each(level.relations, (relation) => ({ level, relation: validated(bioc.relation, relation) })),
    )
    const cited = new Set(
      relations.flatMap(({ relation }) =>
        [...Object.values(relation.infons), ...relation.nodes.map(({ refid }) => refid)].map(bioc.spellInfon),
      ),
    )
    const found = readMentions(text, pieces, levels, cited, each, options)
    const [arrows, assertions]: [Arrow[], AssertionRecord[]] = [[], []]
    const sound = each(relations, ({ level, relation }) =>
      addRelation(relation, level, found, { arrows, assertions }, options),
    )
    const isWhole = sound.filter(Boolean).length === levels.flatMap((level) => level.relations).length

    seen.arrows ||= arrows.length > 0
    seen.assertions ||= assertions.length > 0
    const stated = bioc.spellInfon(document.infons[bioc.completeInfon])
    const relatesMentions =
      arrows.length > 0 || (assertions.length === 0 && (seen.arrows || !seen.assertions))
    return {
      ...describeDocument(document, text, pieces),
      ...annotated(text, found.mentions, arrows, isWhole && (stated ? stated === 'true' : relatesMentions)),
      ...(assertions.length > 0 && { assertions }),
    }
  }
}

function describeDocument(document: bioc.Document, text: string, pieces: readonly Piece[]) {
  const { id, infons, passages } = document
  const byPassage = [...Map.groupBy(pieces, ({ passage }) => passage)]
  const title = byPassage.find(([passage]) =>
    /^(title|front)$/i.test(bioc.spellInfon(passage.infons.type)),
  )?.[1]
  const [name, url] = [infons.name, infons.url].map((infon) => bioc.spellInfon(infon) || undefined)
  const kept = byPassage.map(([passage, own]) => ({
    ...hull(own),
    offset: own[0]?.offset ?? 0,
    infons: passage.infons,
  }))
  const isPlain =
    kept.length === 1 && kept.every(({ offset, infons }) => offset === 0 && Object.keys(infons).length === 0)
  // PubMed's and PMC's files describe the article in its first passage.
  const fields = {
    ...(title && { title: slice(text, hull(title)).trim() }),
    ...collectFields(passages[0]?.infons ?? {}, ['type', 'section', 'section_type']),
    ...collectFields(document, ['id', '_id', 'infons']),
    ...collectFields(infons, ['name', 'url', bioc.completeInfon]),
  }
  return {
    id,
    name: name ?? id,
    url,
    ...(Object.keys(fields).length > 0 && { fields }),
    ...(pieces.every(({ part, passage }) => part !== passage) && {
      sentences: pieces.map(({ start, end }) => ({ start, end })),
    }),
    ...(!isPlain && { extra: { bioc: kept } }),
  }
}

interface Found {
  readonly mentions: MentionRecord[]
  readonly types: ReadonlySet<string>
  readonly concepts: Concepts
  /** The position of an annotation's mention. Some files number the annotations of each passage or sentence anew. */
  readonly findPosition: (id: string, level: Level) => number | undefined
}

function readMentions(
  text: string,
  pieces: readonly Piece[],
  levels: readonly Level[],
  cited: ReadonlySet<string>,
  each: EachPart,
  options: ReadOptions,
): Found {
  const { passOver } = options
  const listed = levels.flatMap(({ annotations, passage, part }) =>
    each(annotations, (value): Listed => ({ annotation: validated(bioc.annotation, value), passage, part })),
  )
  const {
    placed = [],
    parts = [],
    unplaced = [],
  } = Object.groupBy(listed, ({ annotation: { infons, locations } }) => {
    if (locations.every(({ length }) => length === 0)) return 'unplaced'
    return infons.CompositeRole === 'IndividualMention' ? 'parts' : 'placed'
  })
  if (unplaced.length > 0) passOver?.('annotations with no place in the text', unplaced.length)
  if (parts.length > 0)
    passOver?.('parts of composite mentions, which only name their entities', parts.length)
  const partNames = new Map(
    parts.map(({ annotation }) => [getInfon(annotation.infons, conceptKeys), annotation.text ?? '']),
  )

  const locate = createLocator(text, pieces, placed)
  const located = each(placed, (own) => {
    const { infons } = own.annotation
    const [spans, id] = [locate(own), getInfon(infons, conceptKeys)]
    const used = [bioc.findInfon(infons, typeKeys), bioc.findInfon(infons, conceptKeys), 'CompositeRole']
    const unused = Object.keys(infons).filter((key) => !used.includes(key) && bioc.spellInfon(infons[key]))
    if (unused.length > 0) passOver?.("annotations' further infons", unused.length)
    return {
      ...own,
      spans,
      id,
      type: readType(getInfon(infons, typeKeys)),
      words: spans.map((span) => slice(text, span)).join(' '),
      partNames: splitIds(id).map((part) => partNames.get(part) ?? ''),
    }
  })
  const concepts = collectConcepts(located, cited, options)
  const mentions = located.map((own) => ({
    spans: own.spans,
    type: own.type,
    entity: concepts.takeEntity(own),
  }))
  const byId = Map.groupBy(
    located.map((own, position) => ({ ...own, position })),
    ({ annotation }) => annotation.id,
  )
  return {
    mentions,
    concepts,
    types: new Set(mentions.map(({ type }) => type)),
    findPosition(id, level) {
      const same = byId.get(id) ?? []
      const nearest =
        same.find(({ part }) => part === level.part) ?? same.find(({ passage }) => passage === level.passage)
      if (!nearest && same.length > 1)
        broken(`a relation cites the annotation ${id}, and several have that id.`)
      return (nearest ?? same[0])?.position
    },
  }
}

/** Returns whether it could be read. */
function addRelation(
  relation: bioc.Relation,
  level: Level,
  { concepts, types, findPosition }: Found,
  { arrows, assertions }: { arrows: Arrow[]; assertions: AssertionRecord[] },
  { assume, passOver }: ReadOptions,
): boolean {
  const { name, ends, isByNodes, others } = parseRelation(
    relation,
    ({ role, id }) => types.has(role) || !!concepts.find(id),
  )
  const [head, tail] = ends
  if (!head || !tail || ends.length > 2) {
    passOver?.('relations that do not have two arguments')
    return false
  }
  if (!name) assume?.('Relations with no type were named "related".')
  const label = getLabel(name ?? 'related') ?? broken('the relation is empty.')
  const extra = Object.keys(others).length > 0 ? { bioc: others } : undefined
  const areConcepts = ends.map(({ id }) => concepts.find(id) !== undefined)
  const [from, to] =
    isByNodes || !areConcepts.includes(true) ? ends.map(({ id }) => findPosition(id, level)) : []
  if (from !== undefined && to !== undefined) {
    const drawn = { ...label, ...(extra && { extra: { ...label.extra, ...extra } }) }
    arrows.push({ head: from, tail: to, label: drawn })
    return true
  }
  // Nodes may cite concepts too, of which one may have no mention.
  const citesConcepts =
    areConcepts.every(Boolean) || (areConcepts.some(Boolean) && (from ?? to) === undefined)
  if (isByNodes && !citesConcepts)
    broken(
      `a relation cites ${from === undefined ? head.id : tail.id}, which is no annotation of its document.`,
    )
  if (label.relation === null) {
    passOver?.('statements that two entities have no relation')
    return true
  }
  if (areConcepts.includes(false)) assume?.(unknownConceptNote)
  const [first, second] = label.reversed ? [tail, head] : [head, tail]
  const toEntity = (id: string) => concepts.find(id) ?? { id, name: id }
  assertions.push({ head: toEntity(first.id), relation: label.relation, tail: toEntity(second.id), extra })
  return true
}
