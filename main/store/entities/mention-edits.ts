/** Marking and mending mentions by hand. Each of these is to be called inside an action. */
import { RelataError } from '../../../shared/errors.ts'
import { hull, slice, type Span } from '../../../shared/text.ts'
import { internMentionedEntity, isEntityOfName } from './entities.ts'
import {
  insertMention,
  mentionRow,
  mentionsOfSentence,
  mentionText,
  listSpans,
  type MentionRow,
} from './mentions.ts'
import { findPair, insertPair, inTextOrder, proposePairs } from '../corpus/pairing.ts'
import { sentenceRow, sentencesOfPassage, type SentenceRow } from '../corpus/sentences.ts'
import type { Store } from '../store.ts'
import { isHeldOutText, isTestText } from '../views.ts'

/** Adds a mention. If a rejected mention has the same span, it is restored instead, with its labels. */
export function addMention(store: Store, sentenceId: number, selection: Span, type: string): number {
  const sentence = sentenceRow(store, sentenceId)
  const span = trimmed(sentence, selection)
  const same = mentionsOfSentence(store, sentenceId).find(
    (other) =>
      other.start === span.start && other.end === span.end && (other.rejected === 1 || other.type === type),
  )
  if (same) {
    store.update('stored_mentions', same.id, { rejected: false, origin: originAfterEdit(same) })
    retypeMention(store, same.id, type)
  }
  const id =
    same?.id ??
    insertMention(store, sentenceId, {
      spans: [span],
      type,
      origin: 'hand',
      text: mentionText(sentence.text, [span]),
    })
  proposePairs(store, sentencesOfPassage(store, sentence.passage_id))
  return id
}

/**
 * A mention that a person has corrected counts as marked by hand, so that no rule overrules it. A headword keeps its
 * origin, because pairing depends on that.
 */
export const originAfterEdit = ({ origin }: MentionRow) =>
  origin === 'imported' || origin === 'headword' ? origin : 'hand'

/** A normalised value holds only for the type and the words that it was read from. */
export function retypeMention(store: Store, mentionId: number, type: string): void {
  const mention = mentionRow(store, mentionId)
  if (mention.type !== type)
    store.update('stored_mentions', mentionId, { type, value: null, origin: originAfterEdit(mention) })
}

const isUnchecked = 'NOT EXISTS (SELECT 1 FROM checks WHERE sentence_id = m.sentence_id AND blind)'

/** Gives a type to every mention with this text, whoever made it, but not in a test sentence that was checked blind. Gives the number changed. */
export function retypeEverywhere(store: Store, text: string, type: string): number {
  const mentionIds = store.column(
    `SELECT id FROM mentions m WHERE text = ? AND type <> ? AND ${isUnchecked}`,
    text,
    type,
  )
  for (const mentionId of mentionIds) retypeMention(store, mentionId, type)
  return mentionIds.length
}

export function trimmed({ text }: SentenceRow, span: Span): Span {
  const words = span.start < 0 || span.end > text.length ? '' : slice(text, span)
  if (words.trim() === '')
    throw new RelataError('bad-input', 'A mention needs some text, inside one sentence.')
  return { start: span.end - words.trimStart().length, end: span.start + words.trimEnd().length }
}

export function moveMention(store: Store, mentionId: number, moveStart: number, moveEnd: number): void {
  const mention = mentionRow(store, mentionId)
  const sentence = sentenceRow(store, mention.sentence_id)
  const spans = listSpans(mention).map(({ start, end }, index, all) =>
    trimmed(sentence, {
      start: index === 0 ? start + moveStart : start,
      end: index === all.length - 1 ? end + moveEnd : end,
    }),
  )
  const text = mentionText(sentence.text, spans)
  // An entity that was named only by the mention's text changes with that text. An imported or merged entity stays.
  const ownEntity = isEntityOfName(store, mention.entity_id, mention.text)
  store.update('stored_mentions', mentionId, {
    ...hull(spans),
    spans: spans.length > 1 ? spans : null,
    text,
    value: text === mention.text ? mention.value : null,
    origin: originAfterEdit(mention),
    entity_id: ownEntity ? internMentionedEntity(store, { name: text }) : mention.entity_id,
  })
  restoreTextOrder(store, mentionId)
}

function restoreTextOrder(store: Store, mentionId: number): void {
  const pairs = store.all<{ id: number; first_id: number; second_id: number }>(
    'SELECT id, first_id, second_id FROM stored_pairs WHERE first_id = :mentionId OR second_id = :mentionId',
    { mentionId },
  )
  for (const pair of pairs) {
    if (inTextOrder(mentionRow(store, pair.first_id), mentionRow(store, pair.second_id))) continue
    store.run(
      'UPDATE stored_pairs SET first_id = second_id, second_id = first_id, swapped = NOT swapped WHERE id = ?',
      pair.id,
    )
    store.run(
      'UPDATE stored_labels SET reversed = NOT reversed WHERE pair_id = ? AND relation_id IS NOT NULL',
      pair.id,
    )
  }
}

/**
 * Rejects a mention, or all with its text. Those of other sentences that were checked blind stay. What is decided in
 * test text reaches only test text, and what is decided in development text no training text, since a rejection teaches the tagger.
 */
export function rejectMentions(store: Store, mention: MentionRow, everywhere: boolean): void {
  store.update('stored_mentions', mention.id, { rejected: true })
  if (!everywhere) return
  store.run(
    `UPDATE stored_mentions SET rejected = 1 WHERE id IN (
       SELECT id FROM mentions m WHERE text = :text AND ${isUnchecked}
         AND (NOT ${isTestText(':sentenceId')} OR ${isTestText('m.sentence_id')})
         AND (NOT ${isHeldOutText(':sentenceId')} OR ${isHeldOutText('m.sentence_id')}))`,
    { text: mention.text, sentenceId: mention.sentence_id },
  )
}

/** The pair of two mentions, made if need be, and whether the head is its second. */
export function pairBetween(
  store: Store,
  headId: number,
  tailId: number,
): { pairId: number; reversed: boolean } {
  const [head, tail] = [mentionRow(store, headId), mentionRow(store, tailId)]
  const reversed = !inTextOrder(head, tail)
  const [first, second] = reversed ? [tail, head] : [head, tail]
  const sentence = sentenceRow(store, first.sentence_id)
  if (headId === tailId || sentence.document_id !== sentenceRow(store, second.sentence_id).document_id) {
    throw new RelataError('bad-input', 'A relation joins two different mentions of one document.')
  }
  return {
    pairId: findPair(store, first, second) ?? insertPair(store, sentence, first, second, { proposed: true }),
    reversed,
  }
}
