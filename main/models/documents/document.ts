/** A document as the model of documents reads it: its sentences, and its entities with all their mentions. */
import { byPosition, type Span } from '../../../shared/text.ts'
import type { Argument, DocumentMention, EntityPairPlace, Instance, WholeDocument } from '../learner.ts'

/** The pair's place in its whole document. A pair that comes with only its sentence stands in a document of that sentence. */
export function placeInDocument(instance: Instance): EntityPairPlace {
  if (instance.entities) return instance.entities
  const { text, tokens, first, second, others = [] } = instance
  const toEntity = (argument: Argument) => ({
    mentions: [{ start: argument.start, end: argument.end, type: argument.type, sentence: 0 }],
  })
  const entities = [first, second, ...others].map(toEntity)
  return { document: { sentences: [{ text, tokens }], entities }, first: 0, second: 1 }
}

export const listNames = ({ mentions }: WholeDocument['entities'][number]): readonly DocumentMention[] => {
  const names = mentions.filter(({ form }) => form === undefined)
  return names.length > 0 ? names : mentions
}

/** An entity's type is that of its first name. */
export const getType = (entity: WholeDocument['entities'][number]): string => listNames(entity)[0]!.type

export const isBefore = (a: DocumentMention, b: DocumentMention): boolean =>
  (a.sentence - b.sentence || byPosition(a, b)) < 0

export const measureGap = (a: Span, b: Span): number => Math.max(a.start, b.start) - Math.min(a.end, b.end)
