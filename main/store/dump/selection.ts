/** What an export of one split, or of the labelled pairs, holds. A split is taken as runs use it, by `readGold`. */
import type { DocumentRecord, PairRecord, Split } from '../../../shared/corpus.ts'
import { noRelation } from '../../../shared/relations.ts'
import { hull } from '../../../shared/text.ts'
import type { ExportSelection } from '../../../shared/views/corpus.ts'
import { keepSentences } from '../../formats/common/cutting.ts'
import { agreedGold, listSentences } from '../../formats/common/items.ts'
import { getContext, livePairs, pairRows, type NumberedPair } from '../../formats/common/pairs.ts'
import type { Format } from '../../formats/format.ts'
import { listDocumentIds } from '../corpus/document-list.ts'
import { assertingDocuments } from '../entities/entity-pairs.ts'
import { readGold, readSealed, type GoldPair } from '../labels/gold.ts'
import { listSides, testSide } from '../labels/splits.ts'
import { listTestDocumentIds } from '../runs/test-documents.ts'
import type { Store } from '../store.ts'
import { holdsTestText, isHeldOutText, isTestText, mayTrain } from '../views.ts'
import { dumpDocument } from './documents.ts'

export interface SelectionCounts {
  readonly labelledPairs: number
  /** Pairs without gold. They are written only if the selection is not of labelled pairs. */
  readonly unlabelledPairs: number
  readonly assertingDocuments: number
  readonly sealedPairs: number
  readonly sealedDocuments: number
}

export interface Selected {
  readonly counts: SelectionCounts
  /** What is selected of a document. Undefined if that is nothing. */
  readonly read: (documentId: number) => DocumentRecord | undefined
}

/** That a pair `p` on a split's side may be used there. */
const isUsablePair = { train: mayTrain, dev: `NOT ${holdsTestText}`, test: 'TRUE' }
/** The same, of a sentence `s`. */
const isUsableSentence = {
  train: `NOT ${isHeldOutText('s.id')}`,
  dev: `NOT ${isTestText('s.id')}`,
  test: 'TRUE',
}

const toIds = (pairs: readonly GoldPair[]) => new Set(pairs.map(({ pairId }) => pairId))

/** A sealed pair is written without its label, or with "no relation" in its place if the format needs one. */
export function select(
  store: Store,
  { split, labelled }: ExportSelection,
  { holds = [], needsLabels }: Format,
): Selected {
  const refs = new Map(store.column('SELECT id FROM candidates').map((id) => [id, id]))
  const dumpWithIds = (documentId: number) => dumpDocument(store, documentId, { whole: false, refs })
  const rowIds = holds.includes('pairIds') ? numberRows(store, dumpWithIds) : undefined
  const members = split ? readSplit(store, split) : readAll(store, dumpWithIds)
  const { gold, sealed, others, asserting, sealedAsserting } = members

  function selectPair({ ref = 0, ...pair }: PairRecord, losesSilence: boolean): NumberedPair[] {
    const [id = pair.id, ...furtherIds] = rowIds?.get(ref) ?? []
    if (gold.has(ref)) {
      const labels = pair.labels.filter(({ origin }) => origin !== 'fact')
      return [
        {
          ...pair,
          id,
          furtherIds: furtherIds.length > 0 ? furtherIds : undefined,
          labels: labels.length === 0 && losesSilence ? [noRelation] : labels,
        },
      ]
    }
    if (!sealed.has(ref) && (labelled || !others.has(ref))) return []
    const labels = sealed.has(ref) && needsLabels ? [noRelation] : []
    return [{ e1: pair.e1, e2: pair.e2, id, split: pair.split, proposed: pair.proposed, labels }]
  }

  function read(documentId: number): DocumentRecord | undefined {
    const usable = members.listPositions(documentId)
    if (usable.length === 0) return undefined
    const whole = dumpWithIds(documentId)
    const isSealed = sealedAsserting.has(documentId)
    // In a complete document, a pair that is written without its label would read as "no relation".
    const losesSilence = whole.pairs.some(({ ref = 0 }) => sealed.has(ref) || (!labelled && others.has(ref)))
    // A row's other columns may repeat its label.
    const isSealedRow = whole.pairing === 'given' && whole.pairs.some(({ ref = 0 }) => sealed.has(ref))
    const document = {
      ...whole,
      fields: isSealedRow ? undefined : whole.fields,
      split: split === undefined ? whole.split : holds.includes('splits') ? split : undefined,
      complete: losesSilence ? undefined : whole.complete,
      pairs: whole.pairs.flatMap((pair) => selectPair(pair, losesSilence)),
      assertions: asserting.has(documentId) ? whole.assertions : undefined,
    }
    const isLabelledThroughout = whole.complete === true || isSealed || asserting.has(documentId)
    const paired = labelled && !isLabelledThroughout ? listPairedPositions(document) : undefined
    const positions = usable.filter((position) => paired?.has(position) ?? true)
    return positions.length === 0 ? undefined : keepSentences(document, new Set(positions))
  }

  return {
    read,
    counts: {
      labelledPairs: gold.size,
      unlabelledPairs: others.size,
      assertingDocuments: asserting.size,
      sealedPairs: sealed.size,
      sealedDocuments: sealedAsserting.size,
    },
  }
}

/** The ids of a selection's pairs and documents, by what is written of them. */
interface Members extends Record<
  'gold' | 'sealed' | 'others' | 'asserting' | 'sealedAsserting',
  ReadonlySet<number>
> {
  /** The positions of a document's sentences that may be written. */
  readonly listPositions: (documentId: number) => number[]
}

function readSplit(store: Store, split: Split): Members {
  const sides = listSides(testSide(store), split)
  const documents = { ...assertingDocuments(store), test: listTestDocumentIds(store) }
  const sealedAsserting = new Set(listTestDocumentIds(store, 'sealed'))
  /** A document that is tested on by its assertions is tested on whole. */
  const testedWhole = sealedAsserting.union(new Set(documents.test))
  const gold = toIds(readGold(store)[split])
  const sealed = toIds(split === 'test' ? readSealed(store) : [])
  const usable = store.column(`SELECT id FROM candidates p WHERE side IN ${sides} AND ${isUsablePair[split]}`)
  return {
    gold,
    sealed,
    others: new Set(usable.filter((id) => !gold.has(id) && !sealed.has(id))),
    asserting: new Set(documents[split]),
    sealedAsserting: split === 'test' ? sealedAsserting : new Set(),
    listPositions(documentId) {
      if (testedWhole.has(documentId)) return split === 'test' ? listPositions(store, documentId) : []
      const isOnSide = `(SELECT side FROM passages WHERE id = s.passage_id) IN ${sides}`
      return listPositions(store, documentId, `${isOnSide} AND ${isUsableSentence[split]}`)
    },
  }
}

/** With no split named, a pair counts as labelled wherever an export of the whole project gives it a label. */
function readAll(store: Store, dump: (documentId: number) => DocumentRecord): Members {
  const [gold, others] = [new Set<number>(), new Set<number>()]
  for (const document of listDocumentIds(store).values().map(dump))
    for (const pair of document.pairs)
      (agreedGold(pair, document).length > 0 ? gold : others).add(pair.ref ?? 0)
  return {
    gold,
    others,
    sealed: new Set(),
    asserting: new Set(store.column('SELECT DISTINCT document_id FROM assertions')),
    sealedAsserting: new Set(),
    listPositions: (documentId) => listPositions(store, documentId),
  }
}

const listPositions = (store: Store, documentId: number, condition = 'TRUE') =>
  store.column(`SELECT position FROM sentences s WHERE document_id = ? AND ${condition}`, documentId)

/** The ids that each pair's rows have in an export of the whole project, by which outside answers are matched. */
function numberRows(store: Store, dump: (documentId: number) => DocumentRecord): Map<number, string[]> {
  const items = {
    [Symbol.iterator]: () =>
      listDocumentIds(store)
        .values()
        .map((id) => ({ kind: 'document', document: dump(id) }) as const),
  }
  const ids = new Map<number, string[]>()
  for (const { id, pair } of pairRows(items)) ids.set(pair.ref ?? 0, [...(ids.get(pair.ref ?? 0) ?? []), id])
  return ids
}

function listPairedPositions(document: DocumentRecord): Set<number> {
  const positions = new Map(listSentences(document).map(({ start }, position) => [start, position]))
  return new Set(
    livePairs(document).flatMap(({ e1, e2 }) =>
      getContext(document, hull([...e1.spans, ...e2.spans])).sentences.flatMap(
        ({ start }) => positions.get(start) ?? [],
      ),
    ),
  )
}
