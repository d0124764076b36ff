/** Reading and saving a pair's labels, and its marks: skipped, unsure and a note. */
import type { LabelOrigin, LabelRecord, MarkRecord } from '../../../shared/corpus.ts'
import { noRelation, classKey, type RelationClass } from '../../../shared/relations.ts'
import type { Extra } from '../../../shared/text.ts'
import type { LabelCounts } from '../../../shared/views/labelling.ts'
import { flipIfSwapped, readAnnotations, overruleAdjudication } from '../campaigns/annotations.ts'
import { relationNamed } from '../corpus/relations.ts'
import { needsAnnotationBy } from '../campaigns/shares.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { tallied } from '../corpus/tallies.ts'

/** The annotator of labels whose file names none. */
export const anonymous = 'imported'

export interface LabelRow {
  readonly pair_id: number
  readonly annotator: string
  readonly relation: string | null
  readonly reversed: number
  readonly origin: LabelOrigin
  readonly adjudicated: number
  readonly before_adjudication: Json<RelationClass[]> | null
  /** Whether its relation has been removed. */
  readonly removed: number
  readonly at: string
  readonly extra: Json<Extra> | null
}

export type StoredLabel = LabelRecord & { annotator: string }

export const toLabel = (row: LabelRow): StoredLabel => ({
  relation: row.relation,
  reversed: row.reversed === 1,
  annotator: row.annotator,
  origin: row.origin,
  at: row.at,
  adjudicated: row.adjudicated === 1 || undefined,
  beforeAdjudication: fromJson(row.before_adjudication),
  extra: fromJson(row.extra),
})

export const listLabelRows = (store: Store, pairId: number): LabelRow[] =>
  store.all('SELECT * FROM labels WHERE pair_id = ? ORDER BY id', pairId)

/** The pair's labels, without those of removed relations. */
export const listLabels = (store: Store, pairId: number): StoredLabel[] =>
  listLabelRows(store, pairId)
    .filter((row) => !row.removed)
    .map(toLabel)

/**
 * Replaces an annotator's labels of a pair. The window shows the other annotators' labels, so a label that is given
 * beside theirs is an adjudication, and the latest adjudication stands. The exception is a pair in a share's overlap,
 * where the others' labels are hidden.
 */
export function saveLabels(
  store: Store,
  pairId: number,
  relationClasses: readonly RelationClass[],
  { annotator, origin }: { annotator: string; origin: LabelOrigin },
): void {
  const annotations = readAnnotations(store, pairId)
  const isIndependent = needsAnnotationBy(store, pairId, annotator)
  store.run(
    'DELETE FROM stored_labels WHERE id IN (SELECT id FROM labels WHERE pair_id = ? AND annotator = ? AND NOT removed)',
    pairId,
    annotator,
  )
  if (relationClasses.length === 0) return
  for (const id of store.column('SELECT id FROM stored_labels WHERE pair_id = ? AND adjudicated', pairId))
    overruleAdjudication(store, id)
  const { own = [], others = [] } = Object.groupBy(annotations, (each) =>
    each.annotator === annotator ? 'own' : 'others',
  )
  const adjudicated =
    !isIndependent && others.length + store.count(`labels WHERE pair_id = ? AND origin <> 'fact'`, pairId) > 0
  const beforeAdjudication = adjudicated && own[0] ? flipIfSwapped(store, pairId, own[0].verdicts) : null
  const relations = relationClasses.filter(({ relation }) => relation !== null)
  const distinct = new Map(
    (relations.length > 0 ? relations : relationClasses).map((said) => [classKey(said), said]),
  )
  for (const { relation, reversed } of distinct.values()) {
    store.insert('stored_labels', {
      pair_id: pairId,
      annotator,
      relation_id: relation === null ? null : relationNamed(store, relation).id,
      reversed: reversed && relation !== null,
      origin,
      adjudicated,
      at: new Date().toISOString(),
      before_adjudication: beforeAdjudication,
    })
  }
}

/** Replaces an annotator's labels of a pair with ones that were given independently, in a share. */
export function replaceAnnotation(
  store: Store,
  pairId: number,
  annotator: string,
  labels: readonly LabelRecord[],
): void {
  const insert = (name: string, { relation, reversed, origin, at = new Date().toISOString() }: LabelRecord) =>
    store.insert('stored_labels', {
      pair_id: pairId,
      annotator: name,
      relation_id: relation === null ? null : relationNamed(store, relation).id,
      reversed,
      origin,
      adjudicated: false,
      at,
    })
  // The "no relation" that a complete document implies is stored first. Otherwise a different label would become gold
  // without showing as a disagreement.
  if (labels.length > 0)
    for (const name of silentOn(store, pairId))
      if (name !== annotator) insert(name, { ...noRelation, origin: 'imported' })
  store.run(
    'DELETE FROM stored_labels WHERE id IN (SELECT id FROM labels WHERE pair_id = ? AND annotator = ?)',
    pairId,
    annotator,
  )
  for (const label of new Map(labels.map((each) => [classKey(each), each])).values())
    insert(annotator, { ...label, origin: 'typed' })
}

/** The annotators whose files imply "no relation" for a pair, by leaving it unlabelled in a complete document. */
function silentOn(store: Store, pairId: number): string[] {
  const documentId = store.value(
    `SELECT d.id FROM stored_pairs p JOIN stored_documents d ON d.id = p.document_id
     WHERE p.id = ? AND d.complete AND NOT EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id)`,
    pairId,
  )
  if (documentId === undefined) return []
  const names = store.column<string>(
    `SELECT DISTINCT annotator FROM stored_pairs p CROSS JOIN labels l ON l.pair_id = p.id
     WHERE p.document_id = ? AND l.origin = 'imported'`,
    documentId,
  )
  return names.length > 0 ? names : [anonymous]
}

export function listMarks(store: Store, pairId: number): MarkRecord[] {
  return store
    .all<{ annotator: string; skipped: number; unsure: number; note: string; answered: number }>(
      'SELECT annotator, skipped, unsure, note, answered FROM marks WHERE pair_id = ? ORDER BY id',
      pairId,
    )
    .map(({ answered, ...row }) => ({
      ...row,
      skipped: row.skipped === 1,
      unsure: row.unsure === 1,
      ...(answered === 1 && { answered: true }),
    }))
}

export const getMark = (store: Store, pairId: number, annotator: string): MarkRecord =>
  listMarks(store, pairId).find((mark) => mark.annotator === annotator) ?? {
    annotator,
    skipped: false,
    unsure: false,
    note: '',
  }

export function saveMark(store: Store, pairId: number, annotator: string, patch: Partial<MarkRecord>): void {
  const old = getMark(store, pairId, annotator)
  const { skipped = old.skipped, unsure = old.unsure, note = old.note } = patch
  store.run(
    'DELETE FROM stored_marks WHERE id IN (SELECT id FROM marks WHERE pair_id = ? AND annotator = ?)',
    pairId,
    annotator,
  )
  if (skipped || unsure || note)
    store.insert('stored_marks', { pair_id: pairId, annotator, skipped, unsure, note })
}

/** Takes the other annotators' flags on a pair out of this one's Unsure queue. Their notes stay with the pair. */
export function answerFlags(store: Store, pairId: number, annotator: string): void {
  store.run(
    'UPDATE stored_marks SET answered = 1 WHERE id IN (SELECT id FROM marks WHERE pair_id = ? AND annotator <> ?)',
    pairId,
    annotator,
  )
}

/** The conditions that a mark puts its pair in a queue of the annotator `?`. The Unsure queue has the others' open flags too. */
export const isQueuedMark = {
  skipped: 'annotator = ? AND skipped',
  unsure: `iif(annotator = ?, unsure, (unsure OR note <> '') AND NOT answered)`,
}

export function labelCounts(store: Store, annotator: string): LabelCounts {
  const marked = (queue: keyof typeof isQueuedMark) =>
    store.count(`pairs WHERE id IN (SELECT pair_id FROM marks WHERE ${isQueuedMark[queue]})`, annotator)
  return {
    all: tallied(store, 'label_counts'),
    mine: tallied(store, 'label_counts WHERE annotator = ?', annotator),
    impliedNegatives: tallied(store, 'implied_negative_counts'),
    skipped: marked('skipped'),
    unsure: marked('unsure'),
  }
}
