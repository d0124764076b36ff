/** A share of sentences: each is a document of its own, with its neighbours and with no mention. */
import type { DocumentRecord } from '../../../../shared/corpus.ts'
import { RelataError } from '../../../../shared/errors.ts'
import {
  addSentenceToShare,
  findSentencesForOverlap,
  keySentences,
} from '../../../store/campaigns/sentence-shares.ts'
import { writeSentenceOrigin } from '../../../store/campaigns/share-file.ts'
import { countUnanalysed } from '../../../store/corpus/analysis.ts'
import { citeDocument } from '../../../store/corpus/document-names.ts'
import { sentenceRow, sentencesOfPassage } from '../../../store/corpus/sentences.ts'
import { insertEntityType, listEntityTypes } from '../../../store/entities/types.ts'
import { listTestSentences, listTrainingSentences } from '../../../store/labels/sentence-queue.ts'
import type { Store } from '../../../store/store.ts'
import { chooseItems } from '../choice.ts'
import { contextSentences, copySentences, type SharePlan, type ShareRequest } from '../share-plan.ts'

export function planSentenceShare(store: Store, { annotator, size, overlap }: ShareRequest): SharePlan {
  const types = listEntityTypes(store).filter(({ own }) => own)
  if (types.length === 0)
    throw new RelataError(
      'bad-input',
      'The project has no entity type of its own to check for: name one first.',
    )
  // A sample of only the sentences that have been analysed would not be a random one.
  if (countUnanalysed(store, 'raw', 1) > 0)
    throw new RelataError(
      'conflict',
      'The text is still being analysed: hand out sentences when that is done.',
    )
  const listEarlier = (isTest: boolean) => findSentencesForOverlap(store, { annotator, size, isTest })
  const chosen = chooseItems(size, overlap, {
    test: { earlier: listEarlier(true), free: listTestSentences(store, size) },
    training: { earlier: listEarlier(false), free: listTrainingSentences(store, size) },
  })
  const sentenceIds = [...chosen.overlap, ...chosen.own]
  if (sentenceIds.length === 0)
    throw new RelataError(
      'bad-input',
      `No sentence is left for ${annotator}: each is checked, skipped or handed out, or came with its mentions.`,
    )
  return {
    chosen,
    keys: keySentences(store, sentenceIds),
    relations: [],
    writeSchema({ store: share }) {
      for (const { name, guideline, key, colour } of types)
        insertEntityType(share, { name, guideline, key, colour, rejectedTerms: [] })
    },
    writeItem(stage, sentenceId, key, add) {
      const sentence = sentenceRow(store, sentenceId)
      // Another passage of the document may be sealed.
      const rows = sentencesOfPassage(store, sentence.passage_id).filter(
        ({ position }) => Math.abs(position - sentence.position) <= contextSentences,
      )
      const document: DocumentRecord = {
        ...copySentences(rows),
        name: citeDocument(store, sentence.document_id).document,
        pairing: 'all',
        mentions: [],
        pairs: [],
      }
      add(document)
      writeSentenceOrigin(
        stage.store,
        rows.findIndex(({ id }) => id === sentenceId),
        key,
      )
    },
    record(share) {
      for (const id of sentenceIds)
        addSentenceToShare(store, id, { ...share, overlap: chosen.overlap.includes(id) })
    },
  }
}
