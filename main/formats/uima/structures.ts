/**
 * From feature structures, as XMI and JSON list them, to a CAS's layers. Most files come without their type system,
 * so a type's role is told from its name and its features.
 */
import type { SentenceRecord } from '../../../shared/corpus.ts'
import { fileError } from '../../../shared/errors.ts'
import { byPosition, slice, type Span } from '../../../shared/text.ts'
import { fits } from '../common/counting.ts'
import { collectFields } from '../common/fields.ts'
import { composed, countWhile, getOffsets, unitConverters, type OffsetUnit } from '../common/offsets.ts'
import type { ReadOptions } from '../format.ts'
import { shortName, type Cas, type CasAnnotation, type Layer } from './cas.ts'

export interface Structure {
  readonly id: string
  readonly type: string
  readonly line?: number
  /** A reference is an id, and an array has several values. */
  readonly values: ReadonlyMap<string, string[]>
}

/** The features that each type declares, and whether each refers to other structures. */
export type TypeSystem = ReadonlyMap<string, ReadonlyMap<string, 'primitive' | 'reference'>>

export interface Structures {
  readonly structures: readonly Structure[]
  /** The ids of those that are in a view's index. A deleted annotation stays in a file while another refers to it. */
  readonly members: ReadonlySet<string>
  readonly types: TypeSystem
  readonly unit: OffsetUnit
}

/** Whether a feature's range, or the element type of its array, is one of UIMA's primitive types. */
export const classifyRange = (range: string) =>
  /^uima\.cas\.(String|Boolean|Byte|Short|Integer|Long|Float|Double)/.test(range) ? 'primitive' : 'reference'

/** The features by which a relation cites its source and its target. */
const endFeatures = [
  ['Governor', 'Dependent'],
  ['arg1', 'arg2'],
  ['source', 'target'],
  ['head', 'tail'],
  ['from', 'to'],
] as const

const placeFeatures = ['sofa', 'begin', 'end']

/** What UIMA and the tools record of themselves, and of a document's original layout. */
const bookkeeping =
  /^uima\.|\.dkpro\.core\.api\.(metadata|xml|pdf)\.|\.clarin\.webanno\.api\.type\.|\.SourceDocumentInformation$/

/** DKPro Core gives each tag a type of its own, as in `pos.POS_NOUN`. These map such types to their layers. */
const taggedLayers = [
  [/(\.lexmorph\.type\.pos\.).*/, '$1POS'],
  [/(\.syntax\.type\.dependency\.).*/, '$1Dependency'],
  [/(\.dkpro\.core\.api\.ner\.type\.).*/, '$1NamedEntity'],
] as const

const getLayerName = (type: string) =>
  taggedLayers.reduce((name, [pattern, layer]) => name.replace(pattern, layer), type)

const getOne = (structure: Structure | undefined, feature: string) => structure?.values.get(feature)?.[0]

/** JSON may leave out an offset of 0. */
const hasSpan = ({ values }: Structure) => values.has('end') || values.has('begin')

export function buildCas(found: Structures, file: string, options: ReadOptions): Cas {
  const { structures, members, types } = found
  const sofas = structures.filter(
    (each) => shortName(each.type) === 'Sofa' && getOne(each, 'sofaString')?.trim(),
  )
  const sofa = sofas.find((each) => getOne(each, 'sofaID') === '_InitialView') ?? sofas[0]
  const text = getOne(sofa, 'sofaString')
  if (!sofa || !text)
    throw fileError({ file, cause: 'it holds no text, which a CAS keeps in its sofaString.' })

  const own = structures.filter(
    ({ id, type }) => !bookkeeping.test(type) && (members.has(id) || members.size === 0),
  )
  const inView = own.filter((each) => (getOne(each, 'sofa') ?? sofa.id) === sofa.id)
  if (inView.length < own.length) options.passOver?.('annotations of other views', own.length - inView.length)

  const getSpan = chooseCounting(text, found.unit, inView.filter(hasSpan), options)
  const byLayer = Map.groupBy(inView, ({ type }) => getLayerName(type))
  const takeSpans = (wanted: string) => {
    const name = byLayer.keys().find((each) => each.endsWith(`.segmentation.type.${wanted}`))
    const taken = name ?? byLayer.keys().find((each) => shortName(each) === wanted && !isCustom(each)) ?? ''
    const spans = (byLayer.get(taken) ?? []).map(getSpan)
    byLayer.delete(taken)
    return keepInOrder(spans, text)
  }
  const sentences = placeTokens(takeSpans('Sentence'), takeSpans('Token'))

  const reader = createLayerReader(found, getSpan, file, options)
  const layers = [...byLayer].flatMap(([name, same]) => reader.readLayer(name, same) ?? [])
  const emptyLayers = [...types]
    .filter(([name, features]) => features.has('Governor') && !byLayer.has(getLayerName(name)))
    .map(([name]): Layer => ({ kind: 'relation', name, features: [], slots: new Map(), annotations: [] }))
  const metadata = structures.find(({ type }) => shortName(type) === 'DocumentMetaData')
  return {
    text,
    title: getOne(metadata, 'documentTitle'),
    fields: collectFields(Object.fromEntries(reader.fields)),
    sentences,
    layers: [...layers, ...emptyLayers],
    hidesEmptyLayers: types.size === 0,
  }
}

/** For UTF-16 offsets that were counted before the text's accents became separate characters. */
const accented = /[^](?=[\u0300-\u036f])/g

/**
 * Returns the function that gives a structure's span. The file's own unit stands, unless it cuts words and another
 * cuts none, as where a script counted code points.
 */
function chooseCounting(
  text: string,
  unit: OffsetUnit,
  annotations: readonly Structure[],
  { assume }: ReadOptions,
) {
  const createGetter =
    (toUnits: (offset: number) => number) =>
    (structure: Structure): Span => {
      const [start = 0, end = 0] = ['begin', 'end'].map((name) => Number(getOne(structure, name) ?? 0))
      return Number.isInteger(start + end)
        ? { start: toUnits(start), end: toUnits(end) }
        : { start: -1, end: -1 }
    }
  const fitsAll = (getSpan: (structure: Structure) => Span) =>
    annotations.every((each) => fits(text, [getSpan(each)]))
  const declared = createGetter(unitConverters[unit](text))
  if (fitsAll(declared)) return declared
  const other = [getOffsets(text), getOffsets(text, composed), getOffsets(text, accented)]
    .map(({ toUnits }) => createGetter(toUnits))
    .find(fitsAll)
  if (other)
    assume?.('Some offsets were taken to count whole characters, since only then do they fit the words.')
  return other ?? declared
}

const isCustom = (type: string) => /(^|\.)custom\./.test(type)

/** The spans that lie in the text and cover something, in order. Of two that overlap, the first stays. */
function keepInOrder(spans: readonly Span[], text: string): Span[] {
  const kept: Span[] = []
  for (const span of spans.toSorted(byPosition))
    if (span.start >= (kept.at(-1)?.end ?? 0) && span.end <= text.length && slice(text, span).trim())
      kept.push(span)
  return kept
}

function placeTokens(sentences: readonly Span[], tokens: readonly Span[]): SentenceRecord[] {
  return sentences.map((sentence) => {
    const own = tokens.slice(
      countWhile(tokens, ({ start }) => start < sentence.start),
      countWhile(tokens, ({ end }) => end <= sentence.end),
    )
    return own.length > 0 ? { ...sentence, tokens: own } : sentence
  })
}

function createLayerReader(
  { structures, types }: Structures,
  getSpan: (structure: Structure) => Span,
  file: string,
  { problem, passOver }: ReadOptions,
) {
  const byId = new Map(structures.map((each) => [each.id, each]))
  const follow = (structure: Structure | undefined, feature: string) =>
    byId.get(getOne(structure, feature) ?? '')
  const linkTypes = new Set(
    structures.filter((each) => !hasSpan(each)).map((each) => follow(each, 'first')?.type),
  )
  const annotations = new Map<Structure, CasAnnotation>()
  /** What the layers that describe the whole document say. */
  const fields = new Map<string, string>()

  function toAnnotation(structure: Structure): CasAnnotation {
    const { type, line } = structure
    const values = new Map(structure.values)
    if (getLayerName(type) !== type && !values.has('value')) values.set('value', [shortName(type)])
    const annotation = annotations.get(structure) ?? { span: getSpan(structure), values, line }
    annotations.set(structure, annotation)
    return annotation
  }

  /** Some type systems put a structure with a role between a relation and its argument. */
  function findEnd(relation: Structure, feature: string): Structure | undefined {
    const cited = follow(relation, feature)
    const end = cited && !hasSpan(cited) ? follow(cited, 'argument') : cited
    return end && hasSpan(end) && end.id !== relation.id ? end : undefined
  }

  function sortFeatures(name: string, same: readonly Structure[], structural: readonly string[]) {
    const declared = types.get(name)
    const names = new Set([...(declared?.keys() ?? []), ...same.flatMap(({ values }) => [...values.keys()])])
    const [features, slots]: [string[], Map<string, number>] = [[], new Map<string, number>()]
    for (const feature of names.difference(new Set([...placeFeatures, ...structural]))) {
      const values = same.flatMap((each) => each.values.get(feature) ?? [])
      // XMI writes an array of references as one attribute.
      const links = values.flatMap((value) => value.split(' ')).map((id) => byId.get(id))
      const isSlot =
        links.length > 0 && links.every((link) => link && !hasSpan(link) && link.values.has('target'))
      if (isSlot || declared?.get(feature) === 'reference') slots.set(feature, links.length)
      else features.push(feature)
    }
    return { name, features, slots }
  }

  function readRelations(name: string, same: readonly Structure[], ends: readonly [string, string]): Layer {
    const sound = same.flatMap((relation) => {
      const [source, target] = ends.map((feature) => findEnd(relation, feature))
      if (source && target)
        return { ...toAnnotation(relation), ends: [toAnnotation(source), toAnnotation(target)] as const }
      problem({
        file,
        line: relation.line,
        cause: `relation ${relation.id} cites an annotation that is not there.`,
      })
      return []
    })
    return {
      ...sortFeatures(name, same, ends),
      kind: 'relation',
      base: same[0] && getLayerName(findEnd(same[0], ends[0])?.type ?? ''),
      annotations: sound,
      hasBrokenRelations: sound.length < same.length,
    }
  }

  function readLayer(name: string, same: readonly Structure[]): Layer | undefined {
    const ends = endFeatures.find(([source, target]) =>
      same.some((each) => each.values.has('Governor') || (findEnd(each, source) && findEnd(each, target))),
    )
    if (ends) return readRelations(name, same, ends)
    if (same.some(hasSpan)) {
      const isChain = linkTypes.has(name)
      for (const link of isChain ? same : []) {
        const next = follow(link, 'next')
        toAnnotation(link).next = next && toAnnotation(next)
      }
      const inOrder = same.map(toAnnotation).sort((a, b) => byPosition(a.span, b.span))
      return { ...sortFeatures(name, same, ['next']), kind: isChain ? 'chain' : 'span', annotations: inOrder }
    }
    // Chains, slots' links and relations' arguments are read with what they join.
    if (same.some(({ values }) => ['first', 'target', 'argument'].some((each) => values.has(each))))
      return undefined
    if (same.every(({ values }) => values.has('sofa')))
      for (const feature of sortFeatures(name, same, []).features)
        fields.set(feature, same.flatMap(({ values }) => values.get(feature) ?? []).join(', '))
    else passOver?.(`annotations of the layer ${shortName(name)}`, same.length)
    return undefined
  }

  return { readLayer, fields }
}
