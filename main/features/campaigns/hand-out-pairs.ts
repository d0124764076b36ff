/** A share of pairs: each is a document of its own, with its neighbouring sentences and nobody's labels. */
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { RelataError } from '../../../shared/errors.ts'
import { hull, shift } from '../../../shared/text.ts'
import type { ArgumentView } from '../../../shared/views/labelling.ts'
import { writePairOrigin } from '../../store/campaigns/share-file.ts'
import {
  addToOverlap,
  addToShare,
  byKey,
  findLabelledForOverlap,
  findWaitingOverlap,
} from '../../store/campaigns/shares.ts'
import { sentenceRun } from '../../store/corpus/browsing.ts'
import { buildExcerpt, readPairContext, type PairContext } from '../../store/corpus/excerpts.ts'
import { readRelations } from '../../store/corpus/relations.ts'
import { requireRow } from '../../store/database/errors.ts'
import { testPool, trainingPool } from '../../store/labels/queues.ts'
import { stageRelation } from '../../store/staging/stage.ts'
import type { Store } from '../../store/store.ts'
import { chooseItems } from './choice.ts'
import { contextSentences, copySentences, type SharePlan, type ShareRequest } from './share-plan.ts'

export function planPairShare(store: Store, { annotator, size, overlap }: ShareRequest): SharePlan {
  const relations = readRelations(store).filter(({ removed }) => !removed)
  if (relations.length === 0)
    throw new RelataError('bad-input', 'The project has no relation to label with: define one first.')
  const listEarlier = (isTest: boolean) => [
    ...findLabelledForOverlap(store, { annotator, size, isTest }),
    ...findWaitingOverlap(store, { annotator, size, isTest }),
  ]
  const chosen = chooseItems(size, overlap, {
    test: { earlier: listEarlier(true), free: testPool(store, size) },
    training: { earlier: listEarlier(false), free: trainingPool(store, size) },
  })
  const pairIds = [...chosen.overlap, ...chosen.own]
  if (pairIds.length === 0)
    throw new RelataError(
      'bad-input',
      `No pair is left for ${annotator}: each is labelled, skipped or handed out. An overlap may take others' pairs.`,
    )
  return {
    chosen,
    keys: byKey(store, pairIds),
    relations: relations.map(({ id, name }) => ({ id, name })),
    writeSchema(stage) {
      for (const relation of relations) stageRelation(stage, { ...relation, aliases: [] })
    },
    writeItem(stage, pairId, key, add) {
      const { document, offset } = getDocument(store, pairId)
      add(document)
      writePairOrigin(stage.store, requireRow(stage.pairIds.get(pairId), 'pair'), { key, offset })
    },
    record(share) {
      addToShare(store, share, pairIds)
      addToOverlap(store, chosen.fresh)
    },
  }
}

/** An argument's spans, counted from the start of its document. */
export function spansInDocument({ sentences }: PairContext, { spans }: ArgumentView) {
  const sentence = sentences.findLast(({ offset }) => offset <= hull(spans).start) ?? sentences[0]
  return spans.map((span) => shift(span, sentence.start - sentence.offset))
}

function getDocument(store: Store, pairId: number): { document: DocumentRecord; offset: number } {
  const scene = readPairContext(store, pairId)
  const [first, last = first] = scene.sentences
  const from = Math.max(0, first.position - contextSentences)
  const rows = sentenceRun(store, first.document_id, from, last.position + contextSentences + 1 - from)
  const offset = rows[0]?.start ?? 0
  const document: DocumentRecord = {
    ...copySentences(rows),
    name: buildExcerpt(store, scene).documentName,
    pairing: 'given',
    mentions: [scene.first, scene.second].map((argument) => ({
      type: argument.type,
      spans: spansInDocument(scene, argument).map((span) => shift(span, -offset)),
    })),
    pairs: [{ e1: 0, e2: 1, labels: [], ref: pairId }],
  }
  return { document, offset }
}
