/** Staging what a file says about a document, without repeating what the project already has. */
import type {
  AssertionRecord,
  DocumentRecord,
  LabelRecord,
  MentionRecord,
  PairRecord,
} from '../../../shared/corpus.ts'
import { flip } from '../../../shared/relations.ts'
import { hull, shift } from '../../../shared/text.ts'
import { internEntity } from '../entities.ts'
import { found } from '../errors.ts'
import { anonymous } from '../labels.ts'
import { insertMention, mentionsOfSentence, mentionText, type MentionRow } from '../mentions.ts'
import { findPair, insertPair, inTextOrder } from '../pairing.ts'
import { insertSample } from '../queues.ts'
import { sentenceRow } from '../sentences.ts'
import { markReviewed } from '../suspects.ts'
import { inSight } from './imports.ts'
import { sentenceAt } from './layout.ts'
import { stageRelation, type FileStage } from './stage.ts'

type Placed = Pick<MentionRow, 'id' | 'sentence_id' | 'start' | 'end'>

export function stageAnnotations(
  stage: FileStage,
  documentId: number,
  record: DocumentRecord,
  mayPause: () => void,
): void {
  const placeMention = mentionPlacer(stage, documentId, record.text)
  const mentions = record.mentions.map((mention) => {
    mayPause()
    return placeMention(mention)
  })
  const firstLabelId = (stage.store.value('SELECT max(id) FROM stored_labels') ?? 0) + 1
  for (const pair of record.pairs) {
    const [e1, e2] = [found(mentions[pair.e1], 'mention'), found(mentions[pair.e2], 'mention')]
    const swapped = !inTextOrder(e1, e2)
    const pairId = swapped ? stagePair(stage, e2, e1, pair, swapped) : stagePair(stage, e1, e2, pair, swapped)
    stageLabels(stage, pairId, swapped ? pair.labels.map(flip) : pair.labels, firstLabelId)
    mayPause()
  }
  stageAssertions(stage, documentId, record.assertions ?? [])
}

/** A stored mention stands for one of the file's at most, so identical stacked mentions stay apart. */
function mentionPlacer({ store, importId, staged }: FileStage, documentId: number, text: string) {
  const sentences = store.all<{ id: number; start: number }>(
    'SELECT id, start FROM stored_sentences WHERE document_id = ? ORDER BY position',
    documentId,
  )
  const unmatched = new Map<number, MentionRow[]>()
  return (mention: MentionRecord): Placed => {
    const sentence = found(sentenceAt(sentences, hull(mention.spans).start), 'sentence')
    const spans = mention.spans.map((span) => shift(span, -sentence.start))
    const { start, end } = hull(spans)
    const stored = unmatched.get(sentence.id) ?? mentionsOfSentence(store, sentence.id, importId)
    unmatched.set(sentence.id, stored)
    const fits = ({ type }: MentionRow) => type === mention.type || type === '' || mention.type === ''
    const same = stored.find((other) => other.start === start && other.end === end && fits(other))
    if (same) {
      stored.splice(stored.indexOf(same), 1)
      return same
    }
    staged.added.mentions += Number(!mention.rejected)
    const fields = {
      ...mention,
      spans,
      text: mentionText(text, mention.spans),
      origin: mention.origin ?? 'imported',
    }
    return { id: insertMention(store, sentence.id, fields, importId), sentence_id: sentence.id, start, end }
  }
}

function stagePair(
  stage: FileStage,
  first: Placed,
  second: Placed,
  pair: PairRecord,
  swapped: boolean,
): number {
  const { store, importId } = stage
  const pairId =
    findPair(store, first, second, importId) ??
    insertPair(store, sentenceRow(store, first.sentence_id), first, second, {
      import_id: importId,
      proposed: pair.proposed ?? false,
      swapped,
      drawn: pair.drawn ?? false,
      shown: pair.shown ?? false,
      external_id: pair.id,
      extra: pair.extra,
    })
  if (pair.ref !== undefined) stage.pairIds.set(pair.ref, pairId)
  const lacks = (table: string, column: string, value: string) =>
    store.count(`${table} WHERE pair_id = :pairId AND ${column} = :value AND ${inSight}`, {
      pairId,
      value,
      importId,
    }) === 0
  for (const mark of pair.marks ?? []) {
    if (lacks('stored_marks', 'annotator', mark.annotator))
      store.insert('stored_marks', { ...mark, import_id: importId, pair_id: pairId })
  }
  for (const name of pair.samples ?? [])
    if (lacks('stored_samples', 'name', name)) insertSample(store, name, [pairId], importId)
  if (pair.reviewed) markReviewed(store, pairId, importId)
  return pairId
}

/** An annotator's earlier labels of a pair, those before `firstLabelId`, are left as they are. */
function stageLabels(
  stage: FileStage,
  pairId: number,
  labels: readonly LabelRecord[],
  firstLabelId: number,
): void {
  const { store, importId, staged } = stage
  let contradicted = false
  for (const label of labels) {
    const annotator = stage.annotator ?? label.annotator ?? anonymous
    const relation = label.relation === null ? null : stageRelation(stage, label.relation)
    const earlier = store.all<{ relation_id: number | null; reversed: number }>(
      `SELECT relation_id, reversed FROM stored_labels
       WHERE pair_id = :pairId AND annotator = :annotator AND id < :firstLabelId AND ${inSight}`,
      { pairId, annotator, firstLabelId, importId },
    )
    if (earlier.length > 0) {
      const sameWay = (reversed: number) =>
        !relation || relation.symmetric || reversed === Number(label.reversed)
      contradicted ||= !earlier.some(
        (row) => row.relation_id === (relation?.id ?? null) && sameWay(row.reversed),
      )
      continue
    }
    store.insert('stored_labels', {
      import_id: importId,
      pair_id: pairId,
      annotator,
      relation_id: relation?.id,
      reversed: label.reversed && relation !== null,
      origin: label.origin ?? 'imported',
      adjudicated: label.adjudicated ?? false,
      at: label.at ?? stage.at,
      extra: label.extra,
    })
    staged.added.labels++
  }
  staged.contradicted += Number(contradicted)
}

function stageAssertions(stage: FileStage, documentId: number, assertions: readonly AssertionRecord[]): void {
  if (assertions.length === 0) return
  const { store, importId } = stage
  const stored = new Set(
    store.column<string>(
      `SELECT concat_ws(',', head_id, relation_id, tail_id) FROM stored_assertions WHERE document_id = :documentId AND ${inSight}`,
      { documentId, importId },
    ),
  )
  for (const { head, relation, tail, evidence, extra } of assertions) {
    const triple = {
      head_id: internEntity(store, head),
      relation_id: stageRelation(stage, relation).id,
      tail_id: internEntity(store, tail),
    }
    if (stored.has(Object.values(triple).join())) continue
    store.insert('stored_assertions', {
      import_id: importId,
      document_id: documentId,
      ...triple,
      evidence,
      extra,
    })
    stage.staged.added.assertions++
  }
}
