/** Making a sentence's stored mentions those that a person has checked. */
import { isByPerson } from '../../../shared/corpus.ts'
import { RelataError } from '../../../shared/errors.ts'
import { byPosition, contains, hasSameSpan, overlaps } from '../../../shared/text.ts'
import type { MarkedSpan } from '../../../shared/views/teaching.ts'
import { proposePairs } from '../corpus/pairing.ts'
import { sentenceRow, sentencesOfPassage } from '../corpus/sentences.ts'
import type { Store } from '../store.ts'
import { moveMention, originAfterEdit, retypeMention, trimmed } from './mention-edits.ts'
import { insertMention, mentionsOfSentence, mentionText, type MentionRow } from './mentions.ts'

/**
 * The sentence's mentions of the asked types become exactly the marked ones, and the person's own. A stored mention is
 * retyped or resized rather than replaced, so that its labels stay. To be called inside an action.
 */
export function saveCheckedMentions(
  store: Store,
  sentenceId: number,
  marked: readonly MarkedSpan[],
  askedTypes: readonly string[],
): void {
  const sentence = sentenceRow(store, sentenceId)
  const wanted = marked
    .map((mention) => ({ ...trimmed(sentence, mention), type: mention.type }))
    .sort(byPosition)
  if (wanted.some((mention, index) => mention.start < (wanted[index - 1]?.end ?? 0)))
    throw new RelataError('bad-input', 'The mentions of a checked sentence cannot overlap.')

  const left = new Set(mentionsOfSentence(store, sentenceId))
  function take(fits: (stored: MentionRow) => boolean) {
    const found = left.values().find(fits)
    if (found) left.delete(found)
    return found
  }
  const exact = wanted.map(
    (mention) =>
      take((stored) => !stored.rejected && hasSameSpan(stored, mention)) ??
      take((stored) => hasSameSpan(stored, mention)),
  )
  for (const [index, { type, ...span }] of wanted.entries()) {
    const stored =
      exact[index] ??
      take(
        (other) =>
          !other.rejected && !other.form && !other.spans && other.type === type && overlaps(other, span),
      )
    if (!stored) {
      insertMention(store, sentenceId, {
        spans: [span],
        type,
        origin: 'hand',
        text: mentionText(sentence.text, [span]),
      })
      continue
    }
    if (stored !== exact[index])
      moveMention(store, stored.id, span.start - stored.start, span.end - stored.end)
    retypeMention(store, stored.id, type)
    store.update('stored_mentions', stored.id, {
      origin: originAfterEdit(stored),
      rejected: false,
      confidence: null,
      form: null,
    })
  }

  // The queue shows only the outermost mentions, so it says nothing of one that a person has marked inside another.
  const isNested = (stored: MentionRow) =>
    isByPerson(stored) && exact.some((outer) => outer && contains(outer, stored))
  for (const stored of left) {
    if (stored.rejected || stored.form || isNested(stored)) continue
    if (askedTypes.includes(stored.type) || wanted.some((mention) => overlaps(mention, stored)))
      store.update('stored_mentions', stored.id, { rejected: true })
  }
  proposePairs(store, sentencesOfPassage(store, sentence.passage_id))
}
