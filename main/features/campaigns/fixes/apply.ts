/** Making an annotator's fix in the project. */
import type { FixChange } from '../../../../shared/campaigns.ts'
import { flip } from '../../../../shared/relations.ts'
import { hasSameSpan, overlaps } from '../../../../shared/text.ts'
import type { MarkedSpan } from '../../../../shared/views/teaching.ts'
import { sentenceRun } from '../../../store/corpus/browsing.ts'
import { sentenceRow, type SentenceRow } from '../../../store/corpus/sentences.ts'
import { requireRow } from '../../../store/database/errors.ts'
import {
  addMention,
  moveMention,
  pairBetween,
  rejectMentions,
  retypeMention,
} from '../../../store/entities/mention-edits.ts'
import { mentionsOfSentence, type MentionRow } from '../../../store/entities/mentions.ts'
import { listLabels, replaceAnnotation, saveMark } from '../../../store/labels/labels.ts'
import { isInBlindSentence } from '../../../store/labels/sentence-queue.ts'
import { addToTestSample } from '../../../store/labels/test-queue.ts'
import type { Store } from '../../../store/store.ts'

type PairChange = Extract<FixChange, { kind: 'pair' }>

const listMentions = (store: Store, sentenceId: number) =>
  mentionsOfSentence(store, sentenceId).filter(({ rejected }) => !rejected)

function findAtSpan(store: Store, sentenceId: number, sought: MarkedSpan): MentionRow | undefined {
  const alike = listMentions(store, sentenceId).filter((mention) => hasSameSpan(mention, sought))
  return alike.find(({ type }) => type === sought.type) ?? alike[0]
}

/** The mention that a fix is about. Another fix may have moved it since. */
export function findFixedMention(
  store: Store,
  sentenceId: number,
  sought: MarkedSpan,
): MentionRow | undefined {
  const isGone = mentionsOfSentence(store, sentenceId).some(
    (mention) => mention.rejected === 1 && hasSameSpan(mention, sought),
  )
  const near = isGone ? [] : listMentions(store, sentenceId).filter((mention) => overlaps(mention, sought))
  return findAtSpan(store, sentenceId, sought) ?? (near.length === 1 ? near[0] : undefined)
}

export function readSecondSentence(
  store: Store,
  sentenceId: number,
  { sentencesOn }: PairChange,
): SentenceRow {
  const { document_id: documentId, position } = sentenceRow(store, sentenceId)
  return requireRow(sentenceRun(store, documentId, position + sentencesOn, 1)[0], 'sentence')
}

/** To be called inside an action. */
export function applyFix(store: Store, sentenceId: number, change: FixChange, annotator: string): void {
  if (change.kind === 'pair') return addPair(store, sentenceId, change, annotator)
  const { mention } = change
  if (change.kind === 'add') return void addMention(store, sentenceId, mention, mention.type)
  const stored = findFixedMention(store, sentenceId, mention)
  if (change.kind === 'change' && stored && overlaps(stored, change.to)) {
    const { to } = change
    if (!hasSameSpan(to, mention)) moveMention(store, stored.id, to.start - stored.start, to.end - stored.end)
    if (to.type !== mention.type) retypeMention(store, stored.id, to.type)
    return
  }
  // Others' labels of a mention say nothing of other words, so they do not follow it there.
  if (stored) rejectMentions(store, stored, false)
  if (change.kind === 'change') addMention(store, sentenceId, change.to, change.to.type)
}

function addPair(store: Store, sentenceId: number, change: PairChange, annotator: string): void {
  const intern = (id: number, mention: MarkedSpan) =>
    findAtSpan(store, id, mention)?.id ?? addMention(store, id, mention, mention.type)
  const { pairId, reversed } = pairBetween(
    store,
    intern(sentenceId, change.mention),
    intern(readSecondSentence(store, sentenceId, change).id, change.second),
  )
  const { labels, unsure, note } = change
  if (unsure || note) saveMark(store, pairId, annotator, { unsure, note })
  const hasRuled = listLabels(store, pairId).some(
    (label) => label.annotator === annotator && label.adjudicated,
  )
  if (labels.length === 0 || hasRuled) return
  replaceAnnotation(store, pairId, annotator, reversed ? labels.map(flip) : labels)
  // As on the Label screen, a test pair counts only if its sentence was drawn at random.
  if (isInBlindSentence(store, pairId)) addToTestSample(store, pairId)
}
