/** Finding where the project already has a record's text: as a whole document, or as a part of one. */
import type { Pairing } from '../../../shared/corpus.ts'
import type { Span } from '../../../shared/text.ts'
import { requireRow } from '../database/errors.ts'
import { mentionsOfSentence, type MentionRow } from '../entities/mentions.ts'
import type { Side } from '../labels/splits.ts'
import { compactKey, compactOffsets, compactText, prefixKeys } from '../corpus/text-keys.ts'
import { inSight } from './imports.ts'
import type { FileStage } from './stage.ts'

/** A place in the project at which a record's text may start. */
export interface TextAnchor {
  readonly documentId: number
  readonly sentenceId: number
  readonly position: number
  readonly side: Side
  readonly pairing: Pairing
  readonly complete: number
  readonly fingerprint: string
  /** Whether the record's text is all of the document's. */
  readonly isWhole: number
}

export interface StoredSentence {
  readonly id: number
  readonly start: number
  readonly text: string
}

/** A run of stored sentences that holds a record's text. */
export interface StoredText extends TextAnchor {
  readonly sentences: readonly StoredSentence[]
  /** The text of the run, which starts at `offset` in its document. */
  readonly text: string
  readonly offset: number
  /** For each offset in `text`, the same place in the record's compact text. */
  readonly places: Int32Array
}

/** A stored mention, and where it stands in the record's compact text. */
export type PlacedMention = MentionRow & { readonly place: Span }

const anchorColumns = `d.id AS documentId, s.id AS sentenceId, s.position, d.pairing, d.complete, d.fingerprint,
  (SELECT side FROM passages WHERE id = s.passage_id) AS side`

/** Relata cuts longer sentences, so a stored sentence that opens a record ends within this many characters. */
const longestSentence = 2500
/**
 * Many documents may open with the same sentence, such as "Abstract". At most this many of them are compared further.
 */
const mostOpenings = 200

/** Documents from before this file whose whole text is the record's. */
export const findWholeDocuments = (
  { store, importId, lastDocumentId }: FileStage,
  key: number,
): TextAnchor[] =>
  store.all(
    `SELECT ${anchorColumns}, 1 AS isWhole
     FROM stored_documents d CROSS JOIN stored_sentences s ON s.document_id = d.id AND s.position = 0
     WHERE d.text_key = :key AND d.id <= :lastDocumentId AND d.${inSight} ORDER BY d.id`,
    { key, lastDocumentId, importId },
  )

/** Sentences of longer documents that are the record's text; if there are none, those with which it begins. */
export function findOpeningSentences(stage: FileStage, text: string, compact: string): TextAnchor[] {
  const { store, importId, lastSentenceId } = stage
  const whole = compactKey(compact)
  const withKeys = (keys: readonly number[], limit: number) =>
    store.all<TextAnchor>(
      `SELECT ${anchorColumns}, 0 AS isWhole
       FROM json_each(:keys) wanted CROSS JOIN sentence_keys k ON k.text_key = wanted.value
         CROSS JOIN stored_sentences s ON s.id = k.sentence_id CROSS JOIN stored_documents d ON d.id = s.document_id
       WHERE k.side IN ('dev', 'open', 'reserved', 'test', 'train') AND k.sentence_id <= :lastSentenceId
         AND k.${inSight} AND d.text_key <> :whole LIMIT :limit`,
      { keys: JSON.stringify(keys), lastSentenceId, importId, whole, limit },
    )
  const same = withKeys([whole], -1).sort((a, b) => a.sentenceId - b.sentenceId)
  if (same.length > 0 || !stage.hasLongDocuments) return same
  const opening = text.slice(0, longestSentence)
  const places = compactOffsets(opening)
  const ends = opening.matchAll(/[^\p{L}\p{N}]/gu).flatMap(({ index }) => [places[index], places[index + 1]])
  const lengths = [...new Set(ends)].flatMap((length) => (length && length < compact.length ? [length] : []))
  return withKeys(prefixKeys(compact, lengths).reverse(), mostOpenings)
}

/** Reads the stored text at an anchor. Undefined if it turns out to differ from the record's. */
export function readStoredText(
  { store }: FileStage,
  anchor: TextAnchor,
  compact: string,
): StoredText | undefined {
  const select = 'SELECT id, start, text FROM stored_sentences WHERE document_id = ?'
  if (anchor.isWhole) {
    const text = requireRow(
      store.value<string>('SELECT text FROM stored_documents WHERE id = ?', anchor.documentId),
      'document',
    )
    if (compactText(text) !== compact) return undefined
    const sentences = store.all<StoredSentence>(`${select} ORDER BY position`, anchor.documentId)
    return { ...anchor, sentences, text, offset: 0, places: compactOffsets(text) }
  }
  const sentences: StoredSentence[] = []
  let [text, read, start] = ['', '', -1]
  while (start < 0) {
    const next = store.get<StoredSentence>(
      `${select} AND position = ?`,
      anchor.documentId,
      anchor.position + sentences.length,
    )
    if (!next) return undefined
    sentences.push(next)
    text = text.padEnd(next.start - (sentences[0]?.start ?? 0)) + next.text
    read += compactText(next.text)
    start = read.indexOf(compact)
    if (start < 0 && !compact.startsWith(read)) return undefined
  }
  const places = compactOffsets(text).map((place) => place - start)
  return { ...anchor, sentences, text, offset: sentences[0]?.start ?? 0, places }
}

/** The mentions inside the record's text, rejected ones included. */
export function readPlacedMentions(
  { store, importId }: FileStage,
  { sentences, offset, places }: StoredText,
  compact: string,
): PlacedMention[] {
  return sentences
    .flatMap((sentence) => {
      const placeAt = (at: number) => places[sentence.start + at - offset] ?? Infinity
      return mentionsOfSentence(store, sentence.id, importId).map((mention) => ({
        ...mention,
        place: { start: placeAt(mention.start), end: placeAt(mention.end) },
      }))
    })
    .filter(({ place }) => place.start >= 0 && place.end <= compact.length)
}

export const placeKey = ({ start, end }: Span): string => `${start}-${end}`

/** Whether two spellings name one type. Some formats allow no spaces in a type, and others write it in capitals. */
export function isSameType(a: string, b: string): boolean {
  const spelling = (type: string) => type.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
  return a === b || spelling(a) === spelling(b)
}

/**
 * A given split is kept as given: a record for the test split joins only text that is tested on, one for the
 * development split only that split, and one for training never an imported test or development split.
 */
export function maySplitJoin({ plan }: FileStage, split: string | undefined, side: Side): boolean {
  if (split === 'test') return side === plan.testedSide
  if (split === 'dev') return side === 'dev'
  return split === undefined || (side !== 'test' && side !== 'dev')
}
