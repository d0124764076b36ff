/** Merging a share of sentences: its annotator's markings of them become those of the file. */
import { mentionKey } from '../../../../shared/markings.ts'
import type { ShareView } from '../../../../shared/views/campaigns.ts'
import { createMarkingReader } from '../../../store/campaigns/markings.ts'
import { keySentences, listSentencesOfShare } from '../../../store/campaigns/sentence-shares.ts'
import { listOwnTypes } from '../../../store/entities/types.ts'
import type { Store } from '../../../store/store.ts'
import type { Outcome } from '../outcomes.ts'
import type { Returned } from '../returns.ts'
import { createMarkingWriter, type DatedMarking } from './reconcile.ts'

const describeMarking = (marking: DatedMarking | undefined) =>
  marking && JSON.stringify([marking.types.toSorted(), marking.mentions.map(mentionKey)])

/** To be called inside an action. */
export function mergeSentences(
  store: Store,
  share: ShareView,
  returned: Returned,
  notes: Set<string>,
): Outcome[] {
  const sentenceIds = keySentences(store, listSentencesOfShare(store, share))
  const [readMarkings, writeMarking] = [createMarkingReader(store), createMarkingWriter(store)]
  const ownTypes = listOwnTypes(store)
  return returned.sentences.map(({ key, marking }) => {
    const sentenceId = sentenceIds.get(key)
    if (sentenceId === undefined) return marking ? 'missing' : 'unlabelled'
    const stored = readMarkings(sentenceId).find(({ annotator }) => annotator === share.annotator)
    if (describeMarking(stored) === describeMarking(marking)) return marking ? 'unchanged' : 'unlabelled'
    if (stored && stored.at > returned.latest) return 'later'
    for (const { type } of marking?.mentions ?? [])
      if (!ownTypes.includes(type))
        notes.add(`${share.annotator} marked the type "${type}", which the project did not have.`)
    writeMarking(sentenceId, share.annotator, marking)
    return !marking ? 'cleared' : stored ? 'changed' : 'added'
  })
}
