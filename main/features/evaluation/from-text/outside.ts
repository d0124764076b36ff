/** Scoring from text an outside system that came with mentions of its own. */
import type { RelationClass } from '../../../../shared/relations.ts'
import type { FoundInText } from '../../../../shared/runs.ts'
import { contains, shift } from '../../../../shared/text.ts'
import type { ExtractionReport } from '../../../../shared/views/extraction.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import type { TestPart } from '../../../store/labels/seal.ts'
import {
  readDocumentPredictions,
  type StoredDocumentPrediction,
} from '../../../store/runs/document-predictions.ts'
import { runTranslator } from '../../../store/runs/run-relations.ts'
import type { Store } from '../../../store/store.ts'
import { toStatements, type Statement } from './annotations.ts'
import { compareWithGold, type Extracted } from './compare.ts'
import { readGoldTexts, type GoldText } from './gold.ts'

type Translate = (relationClass: RelationClass) => RelationClass

export const reportOutsideRun = (
  store: Store,
  runId: number,
  part: TestPart = 'open',
): ExtractionReport | null =>
  compareFound(store, readDocumentPredictions(store, runId), runTranslator(store, runId), part)

/** Null if the system found no mentions of its own, or the project has no checked test sentence that it was asked about. */
export function compareFound(
  store: Store,
  predictions: readonly StoredDocumentPrediction[],
  translate: Translate = (relationClass) => relationClass,
  part: TestPart = 'open',
): ExtractionReport | null {
  const byDocument = new Map(
    predictions.flatMap(({ documentId, found }) => (found ? [[documentId, found] as const] : [])),
  )
  if (byDocument.size === 0) return null
  const asked = readGoldTexts(store, Number.MAX_SAFE_INTEGER, part).flatMap((text) => {
    const found = byDocument.get(text.documentId)
    return found ? [{ text, extracted: toExtracted(found, text, translate) }] : []
  })
  if (asked.length === 0) return null
  return compareWithGold(
    asked.map(({ text }) => text),
    asked.map(({ extracted }) => extracted),
    readRelations(store),
    { isOutside: true },
  )
}

function toExtracted(found: FoundInText, { origin, text }: GoldText, translate: Translate): Extracted {
  const mentions = found.mentions.map((mention) =>
    contains({ start: origin, end: origin + text.length }, mention) ? shift(mention, -origin) : undefined,
  )
  const statements = found.relations.flatMap(({ head, tail, mentions: places, ...given }): Statement[] => {
    const relationClass = translate({ relation: given.relation, reversed: false })
    const { relation, reversed } = relationClass
    if (!places)
      return relation === null
        ? []
        : [{ head: reversed ? tail : head, relation, tail: reversed ? head : tail, evidence: [] }]
    const [one, other] = places.map((place) => mentions[place])
    return one && other ? toStatements(one, other, [relationClass]) : []
  })
  return { mentions: mentions.filter((mention) => mention !== undefined), statements }
}
