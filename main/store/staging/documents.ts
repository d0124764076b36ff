/**
 * Staging a document. Text that the project already has is not stored again: the new file's mentions, pairs and labels
 * are added to it, which is called joining. That is how an answer key finds its sentences, and how a second annotator's
 * labels come to stand beside the first's.
 */
import { hash } from 'node:crypto'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { hull, shift, slice } from '../../../shared/text.ts'
import { stageCampaignRecords } from '../campaigns/sentence-records.ts'
import { stageFields } from '../corpus/fields.ts'
import { indexSentence } from '../corpus/full-text.ts'
import { insertPages } from '../corpus/pages.ts'
import { proposePairs } from '../corpus/pairing.ts'
import { stageCheck } from '../entities/checks.ts'
import { getLot } from '../labels/seal.ts'
import { packTokens, sentencesOfPassage } from '../corpus/sentences.ts'
import { drawSide } from '../labels/splits.ts'
import { compactKey, compactText, sentenceKeys } from '../corpus/text-keys.ts'
import type { Store } from '../store.ts'
import { stageAnnotations } from './annotations.ts'
import { respellAnnotators } from './annotator-names.ts'
import { joinRecord } from './join.ts'
import { splitIntoPassages, type LaidSentence } from './layout.ts'
import { listSilence, type FileStage } from './stage.ts'

export interface PreparedDocument {
  readonly record: DocumentRecord
  readonly fingerprint: string
  readonly compact: string
  readonly passages: readonly (readonly LaidSentence[])[]
}

/** Divides a document and computes its keys. This is slow, so it is done before the write lock is taken. */
export function prepareDocument(record: DocumentRecord, language: string): PreparedDocument {
  // Where a file has a record for each pair, two records may share a sentence.
  const given = record.pairing === 'given' ? record.pairs.filter((pair) => !pair.proposed).slice(0, 1) : []
  const ends = given.flatMap(({ e1, e2 }) => [e1, e2].map((index) => record.mentions[index]?.spans[0]?.start))
  const fingerprint = hash('sha1', JSON.stringify([record.id, ends, record.text]), 'base64')
  return {
    record,
    fingerprint,
    compact: compactText(record.text),
    passages: splitIntoPassages(record, language),
  }
}

export function stageDocument(stage: FileStage, given: PreparedDocument, mayPause: () => void): void {
  const { store, importId, staged, silence } = stage
  const record = respellAnnotators(given.record, stage.spellAnnotator)
  const document = { ...given, record }
  const joinedSide = joinRecord(stage, document, mayPause)
  if (joinedSide) {
    staged.repeated++
    if (joinedSide === 'reserved' && stage.plan.testedSide === 'reserved' && record.split)
      staged.counts[record.split === 'test' ? 'joinedReserved' : 'keptInTest']++
    return
  }
  const documentId = insertDocument(stage, document, mayPause)
  const silencePosition = listSilence(stage, record)
  if (silencePosition !== undefined) silence.documentIds[silencePosition] = documentId
  stageAnnotations(stage, documentId, record, mayPause)
  if (record.pairing === 'given' || record.mentions.length < 2) return
  for (const passageId of store.column('SELECT id FROM passages WHERE document_id = ?', documentId)) {
    proposePairs(store, sentencesOfPassage(store, passageId), importId)
    mayPause()
  }
}

function insertDocument(
  stage: FileStage,
  { record, fingerprint, compact, passages }: PreparedDocument,
  mayPause: () => void,
): number {
  const { store, importId, staged } = stage
  const documentId = store.insert('stored_documents', {
    import_id: importId,
    fingerprint,
    text_key: compactKey(compact),
    external_id: record.id,
    name: record.name ?? '',
    url: record.url,
    pairing: record.pairing,
    complete: record.complete ?? false,
    split: record.split,
    extra: record.extra,
    markup: record.markup,
    text: record.text,
    source: record.source,
  })
  stageFields(store, documentId, record.fields, importId)
  insertPages(store, documentId, record, mayPause)
  if (record.split === 'test' && staged.counts.newTestDocuments++ === 0)
    store.update('imports', importId, { has_test_split: true })

  const { text, split } = record
  staged.added.sentences += insertPassages(
    store,
    { id: documentId, importId, text, split },
    passages,
    mayPause,
  )
  staged.added.documents++
  return documentId
}

/** Returns the number of sentences. */
export function insertPassages(
  store: Store,
  document: Pick<DocumentRecord, 'text' | 'split'> & { readonly id: number; readonly importId: number },
  passages: PreparedDocument['passages'],
  mayPause: () => void,
): number {
  let position = 0
  for (const passage of passages) {
    const side = drawSide(slice(document.text, hull(passage)), document.split)
    const mayBeTested = side === 'test' || side === 'reserved'
    const lot = mayBeTested ? getLot(passage.map((sentence) => slice(document.text, sentence))) : null
    const passageId = store.insert('passages', { document_id: document.id, side, lot })
    for (const sentence of passage) {
      const text = slice(document.text, sentence)
      const id = store.insert('stored_sentences', {
        import_id: document.importId,
        document_id: document.id,
        passage_id: passageId,
        position: position++,
        start: sentence.start,
        opens_paragraph: sentence.opensParagraph,
        analysed: sentence.analysed ?? false,
        text,
        markup: sentence.markup.length > 0 ? sentence.markup : null,
        tokens: sentence.tokens && packTokens(sentence.tokens.map((token) => shift(token, -sentence.start))),
        extra: sentence.extra,
      })
      indexSentence(store, id, text)
      stageCheck(store, id, sentence, document.importId)
      stageCampaignRecords(store, id, sentence, document.importId)
      for (const key of sentenceKeys(text))
        store.insert('sentence_keys', { sentence_id: id, text_key: key, side, import_id: document.importId })
    }
    mayPause()
  }
  return position
}
