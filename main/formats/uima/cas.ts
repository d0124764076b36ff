/** UIMA's common analysis structure (CAS): a text and layers of annotations. WebAnno TSV, XMI and JSON each write one. */
import type { SentenceRecord } from '../../../shared/corpus.ts'
import type { Span } from '../../../shared/text.ts'

export interface CasAnnotation {
  span: Span
  /** By feature. Most features have one value. */
  readonly values: Map<string, string[]>
  readonly line?: number
  /** A relation's ends. An end may be in no layer, as a token is. */
  ends?: readonly [source: CasAnnotation, target: CasAnnotation]
  /** The link that follows this one in its chain. */
  next?: CasAnnotation
}

export interface Layer {
  readonly kind: 'span' | 'chain' | 'relation'
  /** With its package. */
  readonly name: string
  /** The features that hold text, numbers, or true or false. */
  readonly features: readonly string[]
  /** The number of links of each slot feature. */
  readonly slots: ReadonlyMap<string, number>
  /** The layer that a relation layer is drawn on. */
  readonly base?: string
  readonly annotations: readonly CasAnnotation[]
  /** Whether a relation had to be left out. */
  readonly hasBrokenRelations?: boolean
}

export interface Cas {
  readonly text: string
  readonly title?: string
  readonly fields?: Record<string, string>
  readonly sentences: readonly SentenceRecord[]
  readonly layers: readonly Layer[]
  /** Whether the file shows only the layers that have annotations, so that it may have had others. */
  readonly hidesEmptyLayers?: boolean
  /** The line of the file on which an offset's token stands. */
  readonly findLine?: (offset: number) => number | undefined
}

export const shortName = (layer: string): string => layer.replace(/.*\./, '')

export const getValue = (annotation: CasAnnotation | undefined, feature: string | undefined) =>
  feature === undefined ? undefined : annotation?.values.get(feature)?.[0]

/** The features of every chain's links. */
export const chainFeatures = { type: 'referenceType', label: 'referenceRelation' } as const
