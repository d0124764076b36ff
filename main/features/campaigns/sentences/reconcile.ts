/** Keeping a sentence's check in step with its markings: it is checked while they agree, or once somebody has adjudicated. */
import type { Marking, MarkingRecord } from '../../../../shared/campaigns.ts'
import { areUnanimous, restrictToCommonTypes } from '../../../../shared/markings.ts'
import { byPosition, overlaps } from '../../../../shared/text.ts'
import type { MarkedSpan } from '../../../../shared/views/teaching.ts'
import {
  addMarking,
  createMarkingReader,
  deleteMarking,
  hasMarkings,
} from '../../../store/campaigns/markings.ts'
import { needsMarkingBy } from '../../../store/campaigns/sentence-shares.ts'
import { sentenceRow } from '../../../store/corpus/sentences.ts'
import { saveCheckedMentions } from '../../../store/entities/checked-mentions.ts'
import { checkSentence, readCheck, withdrawCheck } from '../../../store/entities/checks.ts'
import { isCheckedMention, readNames } from '../../../store/entities/tagging-examples.ts'
import { isTestSentence } from '../../../store/labels/sentence-queue.ts'
import type { Store } from '../../../store/store.ts'

export type DatedMarking = Omit<MarkingRecord, 'mergedAt'>

/** A checked sentence as its checker's marking. Of nested mentions it has the outermost, as the Entities queue does. */
export function readCheckAsMarking(store: Store, sentenceId: number): DatedMarking | undefined {
  const check = readCheck(store, sentenceId)
  if (!check) return undefined
  const { annotator, types, at } = check
  const mentions: MarkedSpan[] = []
  const names = readNames(store, sentenceRow(store, sentenceId)).filter(
    (name) => !name.rejected && isCheckedMention(name, types),
  )
  for (const { start, end, type } of names.sort((a, b) => b.end - b.start - (a.end - a.start)))
    if (!mentions.some((other) => overlaps({ start, end }, other))) mentions.push({ start, end, type })
  return { annotator, types, at, mentions: mentions.sort(byPosition) }
}

/** Makes a marking the sentence's mentions, and the sentence a checked one. To be called inside an action. */
export function saveAsCheck(
  store: Store,
  sentenceId: number,
  { annotator, types, mentions }: Marking,
  adjudicated: boolean,
): void {
  saveCheckedMentions(store, sentenceId, mentions, types)
  checkSentence(store, sentenceId, {
    annotator,
    types,
    adjudicated,
    blind: isTestSentence(store, sentenceId),
  })
}

/** Gives a function that replaces or clears an annotator's marking of a sentence. It is to be called inside an action. */
export function createMarkingWriter(store: Store) {
  const readMarkings = createMarkingReader(store)
  const mergedAt = new Date().toISOString()
  return (sentenceId: number, annotator: string, marking: DatedMarking | undefined): void => {
    const check = readCheck(store, sentenceId)
    // A check that was made in the project itself becomes its checker's marking, to be compared with the others'.
    const own = check && !check.adjudicated && readCheckAsMarking(store, sentenceId)
    if (own) addMarking(store, sentenceId, { ...own, mergedAt })
    deleteMarking(store, sentenceId, annotator)
    if (marking) addMarking(store, sentenceId, { ...marking, annotator, mergedAt })
    if (check?.adjudicated) return

    const markings = restrictToCommonTypes(readMarkings(sentenceId))
    const [first] = markings
    if (!first || !areUnanimous(markings)) withdrawCheck(store, sentenceId)
    else if (!check || check.annotator === annotator) saveAsCheck(store, sentenceId, first, false)
  }
}

/**
 * Saves a check from the Entities queue. Beside others' markings it is an adjudication, unless those were hidden because
 * the sentence is in an overlap. To be called inside an action.
 */
export function saveOwnCheck(store: Store, sentenceId: number, marking: Marking): void {
  const isMarked = hasMarkings(store, sentenceId)
  if (isMarked && needsMarkingBy(store, sentenceId, marking.annotator)) {
    const mentions = marking.mentions.toSorted(byPosition)
    createMarkingWriter(store)(sentenceId, marking.annotator, {
      ...marking,
      mentions,
      at: new Date().toISOString(),
    })
  } else saveAsCheck(store, sentenceId, marking, isMarked)
}
