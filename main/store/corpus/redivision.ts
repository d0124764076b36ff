/** What changing a project's language reads and writes. */
import type { MarkupRecord, Split } from '../../../shared/corpus.ts'
import type { Token } from '../../../shared/text.ts'
import { createDependenceReader } from '../entities/dependence.ts'
import { readMarkingStates } from '../entities/marking.ts'
import { insertPassages, type PreparedDocument } from '../staging/documents.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { listPassagesOfDocument } from './analysis.ts'
import { packTokens, sentencesOfPassage } from './sentences.ts'

export interface DividedDocument {
  readonly id: number
  readonly importId: number
  readonly text: string
  readonly markup: MarkupRecord[]
  readonly split: Split | undefined
  readonly isRaw: boolean
  /** Whether it was read from a web page or from Markdown. */
  readonly isPage: boolean
}

export function readDividedDocument(store: Store, id: number): DividedDocument | undefined {
  const row = store.get<
    Pick<DividedDocument, 'importId' | 'text'> &
      Record<'isRaw' | 'isPage', number> & {
        markup: Json<MarkupRecord[]> | null
        split: Split | null
      }
  >(
    `SELECT import_id AS importId, text, markup, split, pairing = 'raw' AS isRaw, source IS NOT NULL AS isPage
     FROM stored_documents WHERE id = ?`,
    id,
  )
  if (!row) return undefined
  const { markup, split, isRaw, isPage } = row
  return {
    ...row,
    id,
    markup: fromJson(markup) ?? [],
    split: split ?? undefined,
    isRaw: isRaw === 1,
    isPage: isPage === 1,
  }
}

const tablesOfSentences = [
  'stored_checks',
  'stored_skipped_sentences',
  'stored_share_sentences',
  'stored_markings',
  'stored_fixes',
  'unpaired_predictions',
]

/**
 * Returns a test of whether a document's sentences may be replaced: only the extractor has marked them, and no label,
 * fact, check or step of the history rests on them.
 */
export function createFreedomTest(store: Store): (documentId: number) => boolean {
  const readDependence = createDependenceReader(store)
  const inHistory = new Set(
    store.column(
      `SELECT DISTINCT image ->> 'sentence_id' FROM (SELECT coalesce(after, before) AS image FROM changes)
       WHERE json_valid(image)`,
    ),
  )
  const isCited = (id: number) =>
    inHistory.has(id) ||
    tablesOfSentences.some((table) => store.count(`${table} WHERE sentence_id = ?`, id) > 0)

  function isFree(passageId: number): boolean {
    const dependence = readDependence(passageId)
    return readMarkingStates(store, sentencesOfPassage(store, passageId), () => dependence).every(
      ({ sentence, fixed }) => fixed.mentions.length + fixed.rejected.length === 0 && !isCited(sentence.id),
    )
  }
  return (documentId) =>
    store.count('stored_assertions WHERE document_id = ?', documentId) === 0 &&
    listPassagesOfDocument(store, documentId).every(isFree)
}

/** Deletes a document's sentences, with their mentions and pairs, and stores new ones that are still to be analysed. */
export function replacePassages(
  store: Store,
  document: DividedDocument,
  passages: PreparedDocument['passages'],
): void {
  store.run('DELETE FROM passages WHERE document_id = ?', document.id)
  insertPassages(store, document, passages, () => undefined)
}

/** The sentence is then due to be analysed again. */
export function replaceTokens(store: Store, sentenceId: number, tokens: readonly Token[] | undefined): void {
  store.run(
    'UPDATE stored_sentences SET analysed = 0, tokens = ? WHERE id = ?',
    tokens ? JSON.stringify(packTokens(tokens)) : null,
    sentenceId,
  )
}
