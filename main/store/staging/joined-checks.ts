/** The checks of a record whose text the project already has. */
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { contains, hull, type Span } from '../../../shared/text.ts'
import { hasCampaignRecords, stageCampaignRecords } from '../campaigns/sentence-records.ts'
import { readCheck, stageCheck } from '../entities/checks.ts'
import type { MentionRow } from '../entities/mentions.ts'
import type { FileStage } from './stage.ts'
import type { StoredText } from './stored-texts.ts'

/**
 * A sentence takes the record's check unless it has one of its own. Its stored mentions that the record has too are then
 * no longer guesses, and take the record's types. `matches` has the stored mention, if any, for each of the record's.
 */
export function joinChecks(
  { store, importId, staged: { revisions } }: FileStage,
  record: DocumentRecord,
  text: StoredText,
  matches: readonly (MentionRow | undefined)[],
  toStored: (span: Span) => Span,
): void {
  for (const sentence of record.sentences ?? []) {
    if (!sentence.check && !sentence.skipped && !hasCampaignRecords(sentence)) continue
    const { start, end } = toStored(sentence)
    const stored = text.sentences.find(
      (own) => own.start - text.offset === start && own.text.length === end - start,
    )
    if (stored) stageCampaignRecords(store, stored.id, sentence, importId)
    if (!stored || readCheck(store, stored.id)) continue
    stageCheck(store, stored.id, sentence, importId)
    for (const [index, { spans, type, rejected }] of record.mentions.entries()) {
      const match = matches[index]
      if (!match || !sentence.check?.types.includes(type) || !contains(sentence, hull(spans))) continue
      if (rejected) revisions.rejectedMentionIds.push(match.id)
      else {
        revisions.confirmedMentionIds.push(match.id)
        revisions.types.push([match.id, type])
      }
    }
  }
}
