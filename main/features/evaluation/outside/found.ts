/** Placing the mentions that an outside system found, and its relations between them, in the project's test text. */
import type { DocumentRecord, EntityRecord } from '../../../../shared/corpus.ts'
import type { RelationClass } from '../../../../shared/relations.ts'
import type { FoundInText } from '../../../../shared/runs.ts'
import { contains, hull, type Span } from '../../../../shared/text.ts'
import { entityKey } from '../../../formats/common/assertions.ts'
import { agreedGold, getEntity, getSurface, listSentences } from '../../../formats/common/items.ts'
import type { ProjectDocument } from './matching.ts'
import { getWhole, inkCounts, spanFinder, textKey } from './places.ts'
import { testTexts } from './unpaired.ts'

/** A document of the file, or a sentence of it, whose text a document of the project has. */
export interface PlacedText {
  readonly record: DocumentRecord
  readonly documentId: number
  /** Converts a span of the record into one of the project's document. Undefined outside the shared text. */
  readonly place: (span: Span) => Span | undefined
}

export const hasOwnMentions = ({ pairing, mentions }: DocumentRecord): boolean =>
  pairing === 'all' && mentions.length > 0

/** The two frames must hold the same text, but for white space. */
export function createPlacer(
  from: Pick<DocumentRecord, 'text'> & Span,
  to: Pick<DocumentRecord, 'text'> & Span,
): PlacedText['place'] {
  const visibleBefore = inkCounts(from.text.slice(from.start, from.end))
  const findSpan = spanFinder(to, to)
  return (span) =>
    contains(from, span)
      ? findSpan(visibleBefore[span.start - from.start] ?? 0, visibleBefore[span.end - from.start] ?? 0)
      : undefined
}

/** Finds each record in the test text, whole or a sentence at a time. Copies of a text are matched in order. */
export function placeInTestText(
  records: readonly DocumentRecord[],
  documents: readonly ProjectDocument[],
): PlacedText[] {
  const texts = testTexts(documents)
  return records.flatMap((record) => {
    const whole = getWhole(record)
    return (texts.has(textKey(record, whole)) ? [whole] : listSentences(record)).flatMap((frame) => {
      const found = texts.get(textKey(record, frame))?.shift()
      if (!found) return []
      const place = createPlacer(
        { ...frame, text: record.text },
        { ...found.span, text: found.document.text },
      )
      return { record, documentId: found.document.documentId, place }
    })
  })
}

/** Gathers what the texts of one document hold. `translate` gives a class the project's name for it. */
export function gatherFound(
  texts: readonly PlacedText[],
  translate: (relationClass: RelationClass) => RelationClass,
): FoundInText {
  const found: FoundInText = { mentions: [], relations: [] }
  const numbers = new Map<string, number>()
  function numberEntity(entity: EntityRecord): number {
    const number = numbers.get(entityKey(entity)) ?? numbers.size
    numbers.set(entityKey(entity), number)
    return number
  }
  for (const { record, place } of texts) {
    const placed = record.mentions.map((mention) => {
      const span = !mention.rejected && place(hull(mention.spans))
      if (!span) return undefined
      const entity = numberEntity(getEntity(record.text, mention))
      const name = mention.form ? null : getSurface(record.text, mention)
      return { entity, index: found.mentions.push({ ...span, type: mention.type, name, entity }) - 1 }
    })
    for (const pair of record.pairs) {
      const [one, other] = [placed[pair.e1], placed[pair.e2]]
      if (!one || !other) continue
      for (const { relation, reversed } of agreedGold(pair, record).map(translate)) {
        const [head, tail] = reversed ? [other, one] : [one, other]
        if (relation !== null)
          found.relations.push({
            head: head.entity,
            relation,
            tail: tail.entity,
            mentions: [head.index, tail.index],
          })
      }
    }
    // An assertion is about a whole document.
    for (const { head, tail, ...assertion } of place(getWhole(record)) ? (record.assertions ?? []) : []) {
      const { relation } = translate({ relation: assertion.relation, reversed: false })
      if (relation !== null)
        found.relations.push({ head: numberEntity(head), relation, tail: numberEntity(tail) })
    }
  }
  return found
}
