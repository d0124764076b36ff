/** What a whole project's export holds of a sentence's shares, markings and fixes. */
import type { SentenceRecord } from '../../../shared/corpus.ts'
import type { Store } from '../store.ts'
import { addFix, listFixesOfSentence } from './fixes.ts'
import { addMarking, listMarkingRecords } from './markings.ts'
import { addSentenceToShare, readSharesWithSentence } from './sentence-shares.ts'

type CampaignRecords = Pick<SentenceRecord, 'shares' | 'markings' | 'fixes'>

const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined)

export const dumpCampaignRecords = (store: Store, sentenceId: number): CampaignRecords => ({
  shares: unlessEmpty(readSharesWithSentence(store, sentenceId)),
  markings: unlessEmpty(listMarkingRecords(store, sentenceId)),
  fixes: unlessEmpty(listFixesOfSentence(store, sentenceId)),
})

export const hasCampaignRecords = ({ shares, markings, fixes }: CampaignRecords): boolean =>
  (shares ?? markings ?? fixes) !== undefined

export function stageCampaignRecords(
  store: Store,
  sentenceId: number,
  records: CampaignRecords,
  importId: number,
): void {
  for (const share of records.shares ?? []) addSentenceToShare(store, sentenceId, share, importId)
  for (const marking of records.markings ?? []) addMarking(store, sentenceId, marking, importId)
  for (const fix of records.fixes ?? []) addFix(store, sentenceId, fix, importId)
}
