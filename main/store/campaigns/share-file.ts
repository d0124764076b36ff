/**
 * A share's own file. It is a small project, in which each document is one pair or sentence with its context. Its
 * heading says whose share it is, and each item's origin says which item of the project it stands for.
 */
import { z } from 'zod'
import { shift } from '../../../shared/text.ts'
import type { MarkedSpan } from '../../../shared/views/teaching.ts'
import type { OwnShare } from '../../../shared/views/campaigns.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { hiddenImports } from '../views.ts'

const heading = z.object({
  id: z.string(),
  annotator: z.string(),
  /** The name of the project that handed it out. */
  from: z.string(),
  /** The relations as that project had them, in the order of the share's own ids. */
  relations: z.array(z.object({ id: z.int(), name: z.string() })),
  /** When it was handed out. Shares of earlier formats do not say. */
  at: z.string().nullable(),
})
export type Heading = z.infer<typeof heading>

export interface PairOrigin {
  /** The key by which the project finds the pair again. */
  readonly key: string
  /** Where the text of the pair's document starts in the project's document. */
  readonly offset: number
}

/** Undefined unless the project is a share. */
export function readHeading(store: Store): Heading | undefined {
  const row = store.get<Omit<Heading, 'relations'> & { relations: Json<unknown> }>(
    'SELECT key AS id, annotator, project_name AS "from", relations, at FROM share_heading',
  )
  return row && heading.safeParse({ ...row, relations: fromJson(row.relations) }).data
}

export function writeHeading(store: Store, { id, annotator, from, relations, at }: Heading): void {
  store.insert('share_heading', { key: id, annotator, project_name: from, relations, at })
}

export function writePairOrigin(store: Store, pairId: number, { key, offset }: PairOrigin): void {
  store.insert('pair_origins', { pair_id: pairId, key, text_offset: offset })
}

/** Marks the sentence at a position in the latest document as one that is to be checked. */
export function writeSentenceOrigin(store: Store, position: number, key: string): void {
  store.run(
    `INSERT INTO sentence_origins SELECT id, ? FROM stored_sentences
     WHERE document_id = (SELECT max(id) FROM stored_documents) AND position = ?`,
    key,
    position,
  )
}

export const readSentenceOrigins = (store: Store) =>
  store.all<{ sentenceId: number; key: string }>(
    'SELECT sentence_id AS sentenceId, key FROM sentence_origins ORDER BY 1',
  )

/** Every pair of a share, also those whose mention the annotator rejected. A pair that they added has no origin. */
export const readShareFilePairs = (store: Store) =>
  store
    .all<
      Record<'pairId' | 'documentId' | 'firstId' | 'secondId' | 'drawn' | 'offset', number> & {
        key: string | null
      }
    >(
      `SELECT p.id AS pairId, document_id AS documentId, first_id AS firstId, second_id AS secondId, drawn, o.key,
         o.text_offset AS offset
       FROM all_pairs p LEFT JOIN pair_origins o ON o.pair_id = p.id ORDER BY p.id`,
    )
    .map(({ drawn, key, offset, ...ids }) => ({
      ...ids,
      drawn: drawn === 1,
      origin: key === null ? undefined : { key, offset },
    }))

/** Every mention of a share, with offsets from its document's start. The history tells what each was at first. */
export function readShareFileMentions(store: Store) {
  const originals = new Map(
    store
      .all<MarkedSpan & { id: number }>(
        `SELECT before ->> 'id' AS id, before ->> 'start' AS start, before ->> 'end' AS end, before ->> 'type' AS type
         FROM changes WHERE table_name = 'stored_mentions' AND json_valid(before) ORDER BY changes.id DESC`,
      )
      .map(({ id, ...original }) => [id, original]),
  )
  return store
    .all<MarkedSpan & Record<'id' | 'documentId' | 'offset' | 'rejected' | 'isGuess', number>>(
      `SELECT m.id, s.document_id AS documentId, s.start AS offset, m.start, m.end, m.type, m.rejected,
         m.origin NOT IN ('hand', 'imported', 'terms', 'pattern') AS isGuess
       FROM sentences s CROSS JOIN stored_mentions m ON m.sentence_id = s.id
       WHERE m.import_id NOT IN ${hiddenImports} ORDER BY m.id`,
    )
    .map(({ id, documentId, offset, rejected, isGuess, ...now }) => ({
      id,
      documentId,
      ...shift(now, offset),
      original: shift(originals.get(id) ?? now, offset),
      rejected: rejected === 1,
      isGuess: isGuess === 1,
    }))
}

/** When the latest label or check was given, even if it has since been cleared or undone. Empty if none ever was. */
export const readLatestLabelTime = (store: Store): string =>
  store.value<string | null>(
    `SELECT max(at) FROM (SELECT at FROM labels UNION ALL SELECT at FROM checks
       UNION ALL SELECT after ->> 'at' FROM changes WHERE table_name IN ('stored_labels', 'stored_checks'))`,
  ) ?? ''

export function ownShare(store: Store): OwnShare | null {
  const { annotator, from } = readHeading(store) ?? {}
  if (annotator === undefined || from === undefined) return null
  const handedOut = 'pairs WHERE NOT proposed'
  const labelled =
    store.count(`${handedOut} AND id IN (SELECT pair_id FROM labels)`) +
    store.count('sentence_origins WHERE sentence_id IN (SELECT sentence_id FROM checks)')
  return {
    annotator,
    from,
    pairs: store.count(handedOut),
    sentences: store.count('sentence_origins'),
    labelled,
  }
}
