/** What shares of pairs and shares of sentences have in common when they are handed out. */
import type { DocumentRecord, ShareRecord } from '../../../shared/corpus.ts'
import { shift } from '../../../shared/text.ts'
import type { Heading } from '../../store/campaigns/share-file.ts'
import { listTokens, type SentenceRow } from '../../store/corpus/sentences.ts'
import type { FileStage } from '../../store/staging/stage.ts'
import type { chooseItems } from './choice.ts'

export interface ShareRequest {
  readonly annotator: string
  readonly size: number
  readonly overlap: number | undefined
}

export interface SharePlan {
  readonly chosen: ReturnType<typeof chooseItems>
  /** The items' ids, by the keys under which the share's file knows them. */
  readonly keys: ReadonlyMap<string, number>
  readonly relations: Heading['relations']
  readonly writeSchema: (stage: FileStage) => void
  /** `add` adds the item's document to the share. */
  readonly writeItem: (
    stage: FileStage,
    id: number,
    key: string,
    add: (document: DocumentRecord) => void,
  ) => void
  /** Notes in the project that the items are out. */
  readonly record: (share: ShareRecord) => void
}

/** An item comes with this many sentences on either side. */
export const contextSentences = 2

/** Some consecutive sentences as a document. To a share all is test text: it gets no guess, and nothing tells the overlap from the rest. */
export function copySentences(
  rows: readonly SentenceRow[],
): Pick<DocumentRecord, 'text' | 'sentences' | 'split'> {
  const offset = rows[0]?.start ?? 0
  let text = ''
  for (const row of rows) text = text.padEnd(row.start - offset) + row.text
  return {
    text,
    split: 'test',
    sentences: rows.map((row) => ({
      ...shift({ start: 0, end: row.text.length }, row.start - offset),
      tokens: listTokens(row)?.map(({ start, end }) => shift({ start, end }, row.start - offset)),
      // No model reads a share, so its annotator need not wait for a parser.
      analysed: true,
    })),
  }
}
