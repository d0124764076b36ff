/** The sentences whose annotators marked different mentions. */
import { restrictToCommonTypes } from '../../../../shared/markings.ts'
import type { Page, SentenceDisagreement } from '../../../../shared/views/campaigns.ts'
import { createMarkingReader, listDisputedSentences } from '../../../store/campaigns/markings.ts'
import { sentenceRow } from '../../../store/corpus/sentences.ts'
import type { Store } from '../../../store/store.ts'

export function listSentenceDisagreements(
  store: Store,
  offset = 0,
  limit = Infinity,
): Page<SentenceDisagreement> {
  const sentenceIds = listDisputedSentences(store)
  const readMarkings = createMarkingReader(store)
  const items = sentenceIds.slice(offset, offset + limit).map((sentenceId) => ({
    sentenceId,
    text: sentenceRow(store, sentenceId).text,
    markings: restrictToCommonTypes(readMarkings(sentenceId)),
  }))
  return { count: sentenceIds.length, items }
}
