/** What a run predicted of whole documents. It is kept apart from the predictions of pairs, since it cites no stored pair. */
import { hash } from 'node:crypto'
import type { DocumentPrediction, DocumentPredictionRecord } from '../../../shared/runs.ts'
import { inSight } from '../staging/imports.ts'
import { fromJson, type Json, type Store } from '../store.ts'

export interface StoredDocumentPrediction extends DocumentPrediction {
  /** Null for a document that an outside system names and the project lacks. */
  readonly documentId: number | null
}

export function insertDocumentPredictions(
  store: Store,
  runId: number,
  predictions: readonly StoredDocumentPrediction[],
): void {
  for (const { documentId, ...prediction } of predictions)
    store.insert('document_predictions', { run_id: runId, document_id: documentId, prediction })
}

/** An outside system's may be of sealed documents too, so show only those of the documents that the open gold has. */
export const readDocumentPredictions = (store: Store, runId: number): StoredDocumentPrediction[] =>
  store
    .all<{ documentId: number | null; prediction: Json<DocumentPrediction> }>(
      'SELECT document_id AS documentId, prediction FROM document_predictions WHERE run_id = ? ORDER BY rowid',
      runId,
    )
    .map(({ documentId, prediction }) => ({ ...fromJson(prediction), documentId }))

const hashText = (text: string) => hash('sha256', text).slice(0, 16)

export const dumpDocumentPredictions = (store: Store, runId: number): DocumentPredictionRecord[] =>
  readDocumentPredictions(store, runId).map(({ documentId, ...prediction }) => {
    const row = store.get<{ name: string; text: string }>(
      'SELECT name, text FROM stored_documents WHERE id = ?',
      documentId,
    )
    return { ...prediction, document: row && { name: row.name, hash: hashText(row.text) } }
  })

/** Finds each record's document by its name and text. Copies are matched in order, those of the test split first. */
export function placeDocumentPredictions(
  store: Store,
  importId: number,
  records: readonly DocumentPredictionRecord[],
): StoredDocumentPrediction[] {
  if (records.length === 0) return []
  const copies = Map.groupBy(
    store.all<{ id: number; name: string; text: string }>(
      `SELECT id, name, text FROM stored_documents
       WHERE name IN (SELECT value FROM json_each(:names)) AND ${inSight} ORDER BY split IS NOT 'test', id`,
      { importId, names: JSON.stringify(records.flatMap(({ document }) => document?.name ?? [])) },
    ),
    ({ name, text }) => `${hashText(text)} ${name}`,
  )
  return records.flatMap(({ document, ...prediction }) => {
    const documentId = document ? copies.get(`${document.hash} ${document.name}`)?.shift()?.id : null
    return documentId === undefined ? [] : [{ ...prediction, documentId }]
  })
}
