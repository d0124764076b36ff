/** Turning what an annotator did to a share's mentions and pairs into fixes to the project's. */
import type { FixChange } from '../../../../shared/campaigns.ts'
import type { RelationClass } from '../../../../shared/relations.ts'
import { hasSameSpan, type Span } from '../../../../shared/text.ts'
import type { ShareView } from '../../../../shared/views/campaigns.ts'
import type { MarkedSpan } from '../../../../shared/views/teaching.ts'
import { addFix, deleteFix, listFixesOfShare } from '../../../store/campaigns/fixes.ts'
import { findSentenceAt, sentenceRow } from '../../../store/corpus/sentences.ts'
import { mentionsOfSentence, type MentionRow } from '../../../store/entities/mentions.ts'
import type { Store } from '../../../store/store.ts'
import type { AnnotatedPair, ReturnedMention } from '../returns.ts'

export interface FoundFix {
  readonly sentenceId: number
  readonly change: FixChange
}

/** Keys come in one order, since fixes are compared as JSON. */
const toSpan = ({ start, end }: Span, type: string, from = 0): MarkedSpan => ({
  start: start - from,
  end: end - from,
  type,
})

/** Only what the annotator changed counts, so that the project's own later edits are not proposed back. */
export function findMentionFix(store: Store, theirs: ReturnedMention, ours: MentionRow): FoundFix[] {
  if (ours.rejected) return []
  const { sentence_id: sentenceId } = ours
  const mention = toSpan(ours, ours.type)
  if (theirs.rejected) return [{ sentenceId, change: { kind: 'reject', mention } }]
  const type = theirs.type === theirs.original.type ? ours.type : theirs.type
  const to = hasSameSpan(theirs, theirs.original)
    ? toSpan(ours, type)
    : toSpan(theirs, type, sentenceRow(store, sentenceId).start)
  return hasSameSpan(to, ours) && type === ours.type
    ? []
    : [{ sentenceId, change: { kind: 'change', mention, to } }]
}

function placeMention(store: Store, documentId: number, theirs: MarkedSpan) {
  const { id, start, position } = findSentenceAt(store, documentId, theirs.start)
  return { sentenceId: id, position, mention: toSpan(theirs, theirs.type, start) }
}

/** A share shows only two of a sentence's mentions, so the project may already have one that the annotator added. */
export function findAddedMentionFix(store: Store, documentId: number, theirs: MarkedSpan): FoundFix[] {
  const { sentenceId, mention } = placeMention(store, documentId, theirs)
  const alike = mentionsOfSentence(store, sentenceId).filter(
    (ours) => !ours.rejected && hasSameSpan(ours, mention),
  )
  const [ours] = alike
  if (!ours) return [{ sentenceId, change: { kind: 'add', mention } }]
  if (mention.type === '' || alike.some(({ type }) => type === mention.type)) return []
  return [{ sentenceId, change: { kind: 'change', mention: toSpan(ours, ours.type), to: mention } }]
}

export function findPairFix(
  store: Store,
  documentId: number,
  { mentions, mark }: AnnotatedPair,
  labels: readonly RelationClass[],
): FoundFix[] {
  const { unsure = false, note = '' } = mark ?? {}
  if (labels.length === 0 && !unsure && !note) return []
  const [first, second] = [
    placeMention(store, documentId, mentions[0]),
    placeMention(store, documentId, mentions[1]),
  ]
  const change: FixChange = {
    kind: 'pair',
    mention: first.mention,
    second: second.mention,
    sentencesOn: second.position - first.position,
    labels: labels.map(({ relation, reversed }) => ({ relation, reversed })),
    unsure,
    note,
  }
  return [{ sentenceId: first.sentenceId, change }]
}

export const fixKey = ({ sentenceId, change }: FoundFix): string => JSON.stringify([sentenceId, change])

/**
 * Stores the fixes that are new, and gives the number of the share's that are open. Those that the annotator has taken
 * back go, unless the file is an earlier version of the share. To be called inside an action.
 */
export function saveFixes(
  store: Store,
  { id, annotator }: ShareView,
  found: readonly FoundFix[],
  isEarlier: boolean,
): number {
  const listOpen = () => listFixesOfShare(store, id).filter(({ state }) => state === 'open')
  const keys = new Set(found.map(fixKey))
  if (!isEarlier) for (const fix of listOpen()) if (!keys.has(fixKey(fix))) deleteFix(store, fix.id)
  const mergedAt = new Date().toISOString()
  for (const { sentenceId, change } of found)
    addFix(store, sentenceId, { share: id, annotator, change, state: 'open', mergedAt })
  return listOpen().length
}
