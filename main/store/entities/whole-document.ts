/** Reads a document with all its entities, for a model that looks beyond one pair's sentences. */
import type { WholeDocument } from '../../models/learner.ts'
import { listTokens, type SentenceRow } from '../corpus/sentences.ts'
import type { Store } from '../store.ts'
import type { MentionRow } from './mentions.ts'

/** A mention with its sentence's position and start in the document. */
export type LocatedMention = MentionRow & { readonly position: number; readonly offset: number }

export const mentionsOfDocument =
  'stored_sentences s CROSS JOIN mentions m ON m.sentence_id = s.id WHERE s.document_id = ?'

/** A document's mentions in text order, by their entity's id. */
export const groupMentionsByEntity = (store: Store, documentId: number): Map<number, LocatedMention[]> =>
  Map.groupBy(
    store.all<LocatedMention>(
      `SELECT m.*, s.position, s.start AS offset FROM ${mentionsOfDocument} ORDER BY s.position, m.start, m.end, m.id`,
      documentId,
    ),
    (mention) => mention.entity_id,
  )

/** `indexes` gives each entity's place in the document's list, by its id. */
export function readWholeDocument(store: Store, documentId: number) {
  const sentences = store.all<Pick<SentenceRow, 'text' | 'tokens'>>(
    'SELECT text, tokens FROM stored_sentences WHERE document_id = ? ORDER BY position',
    documentId,
  )
  const byEntity = groupMentionsByEntity(store, documentId)
  const document: WholeDocument = {
    sentences: sentences.map((sentence) => ({ text: sentence.text, tokens: listTokens(sentence) })),
    entities: Array.from(byEntity.values(), (own) => ({
      mentions: own.map(({ position, start, end, type, form }) => ({
        sentence: position,
        start,
        end,
        type,
        form: form ?? undefined,
      })),
    })),
  }
  return { documentId, document, indexes: new Map(byEntity.keys().map((id, index) => [id, index])) }
}
