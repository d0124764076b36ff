/**
 * A record that joins stored text may leave out mentions, or leave two mentions without an arrow. This decides whether
 * that silence rejects the mentions and labels the pairs "no relation".
 */
import type { Pairing } from '../../../shared/corpus.ts'
import { getGold } from '../../../shared/gold.ts'
import { noRelation } from '../../../shared/relations.ts'
import type { Silence } from '../../../shared/mapping.ts'
import { requireRow } from '../database/errors.ts'
import { anonymous } from '../labels/labels.ts'
import { mentionRow } from '../entities/mentions.ts'
import { fitsSchema } from '../views.ts'
import { insertLabel } from './annotations.ts'
import { inSight } from './imports.ts'
import { isFoundByRelata } from './join-documents.ts'
import { chooseOrigin, readEarlierLabels, readPairState } from './joined-labels.ts'
import { spooledRecords, type JoinedRecord } from './spool.ts'
import type { FileSummary, Stage } from './stage.ts'

export interface SilenceRule {
  /** The positions of the records that were not annotated for relations. */
  readonly unannotated: ReadonlySet<number>
  /** What the user has said that silence means. */
  readonly answer: Silence | undefined
}

export function settleJoinedSilence(stage: Stage, rule: SilenceRule, mayPause: () => void): void {
  const { added, revisions } = stage.staged
  // In an export, unlabelled pairs look like "no relation". If the import has nothing else that is new, it is taken for
  // an unchanged export.
  const isEcho =
    rule.answer === undefined &&
    added.documents + added.mentions + added.labels + added.assertions + revisions.types.length === 0
  const mayDeleteArrows = rule.answer ? rule.answer === 'no-relation' : stage.silence.arrows.includes(true)
  for (const { file, record } of spooledRecords(stage.store)) {
    const isAnnotated =
      record.isComplete &&
      (record.silencePosition === undefined ? mayDeleteArrows : !rule.unannotated.has(record.silencePosition))
    settleRecord(stage, requireRow(stage.files[file], 'file'), record, { isAnnotated, isEcho })
    mayPause()
  }
}

function settleRecord(
  stage: Stage,
  file: FileSummary,
  record: JoinedRecord,
  { isAnnotated, isEcho }: { isAnnotated: boolean; isEcho: boolean },
): void {
  const { store, staged } = stage
  const { revisions, counts } = staged
  const document = requireRow(
    store.get<{ pairing: Pairing; complete: number }>(
      'SELECT pairing, complete FROM stored_documents WHERE id = ?',
      record.documentId,
    ),
    'document',
  )
  const speaks = isAnnotated && !isEcho
  const replacesAnalysis = speaks || record.bringsMentions
  const mayRevise = isAnnotated && record.isWhole && document.complete === 1 && file.annotators.size === 0
  const rejected = record.deletedMentionIds.filter((id) => {
    const mention = mentionRow(store, id)
    if (isFoundByRelata(mention)) return replacesAnalysis && !bearsWork(stage, id)
    return (
      mayRevise &&
      mention.origin === 'imported' &&
      isPublished(stage, id) &&
      !hasNamedLabels(stage, record.documentId)
    )
  })
  revisions.rejectedMentionIds.push(...rejected)

  // The document becomes complete only if the annotator saw all its mentions. Otherwise it would imply negatives that
  // nobody checked.
  const completes = speaks && record.isWhole && rejected.length === record.absentCount && !document.complete
  if (completes || (record.isWhole && document.pairing === 'raw' && replacesAnalysis))
    revisions.documents.push({ id: record.documentId, complete: completes })
  if (replacesAnalysis && document.pairing === 'raw') revisions.confirmedMentionIds.push(...record.mentionIds)

  const isComplete = completes || document.complete === 1
  const annotators = silentAnnotators(file, record)
  for (const { id: pairId, fits } of readSilentPairs(stage, record)) {
    const earlier = readEarlierLabels(stage, pairId)
    const sayNoRelation = (annotator: string | undefined) =>
      insertLabel(stage, pairId, {
        ...noRelation,
        annotator,
        origin: chooseOrigin(stage, readPairState(stage, pairId), earlier, false),
      })
    if (earlier.length === 0) {
      if (isAnnotated && isEcho && fits && !isComplete) counts.silencesIgnored++
      else if (speaks && fits && completes) staged.added.impliedNegatives++
      else if (speaks && fits && !isComplete) for (const annotator of annotators) sayNoRelation(annotator)
      continue
    }
    const gold = getGold(earlier)
    if (gold === 'disputed' || gold.every(({ relation }) => relation === null) || !record.isComplete) continue
    const own = earlier.filter((label) => annotators.includes(label.annotator))
    if (!isAnnotated || own.some(({ importId }) => importId === stage.importId)) counts.relationsKept++
    else if (own.length > 0) {
      revisions.withdrawnLabelIds.push(...own.map(({ id }) => id))
      counts.relationsWithdrawn++
      if (!isComplete)
        for (const annotator of new Set(own.map((label) => label.annotator))) sayNoRelation(annotator)
      else if (own.length === earlier.length) staged.added.impliedNegatives++
    } else if (annotators.includes(anonymous)) {
      // The arrow may have been deleted, or the label given after the export. Only the user knows which.
      if (earlier.some(({ adjudicated }) => adjudicated)) counts.relationsKept++
      else {
        sayNoRelation(anonymous)
        counts.conflicts++
      }
    }
  }
}

/**
 * The annotators to whom a record's silence is credited. A record without arrows names nobody, so it takes the file's
 * annotator if the file has just one.
 */
function silentAnnotators({ annotators }: FileSummary, record: JoinedRecord): readonly string[] {
  if (annotators.size === 0) return [anonymous]
  return annotators.size === 1 ? [...annotators] : record.annotators
}

/** The pairs between a record's mentions that it does not label, and whether some relation takes their types. */
function readSilentPairs({ store, importId }: Stage, record: JoinedRecord) {
  const [mentionIds, labelled] = [new Set(record.mentionIds), new Set(record.labelledPairIds)]
  return store
    .all<{ id: number; second_id: number; fits: number }>(
      `SELECT id, second_id, ${fitsSchema(`(SELECT * FROM stored_relations WHERE ${inSight})`)} AS fits FROM (
         SELECT p.id, p.second_id, p.proposed, a.type AS first_type, b.type AS second_type
         FROM json_each(:mentionIds) own CROSS JOIN stored_pairs p ON p.first_id = own.value
           CROSS JOIN stored_mentions a ON a.id = p.first_id CROSS JOIN stored_mentions b ON b.id = p.second_id
         WHERE NOT a.rejected AND NOT b.rejected AND p.${inSight}) p`,
      { mentionIds: JSON.stringify(record.mentionIds), importId },
    )
    .filter((pair) => mentionIds.has(pair.second_id) && !labelled.has(pair.id))
}

/** Whether a label, a note or a fact's evidence depends on a mention. */
const bearsWork = ({ store }: Stage, mentionId: number): boolean =>
  store.count(
    `stored_pairs p WHERE (first_id = :mentionId OR second_id = :mentionId) AND (
       EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id) OR EXISTS (SELECT 1 FROM marks WHERE pair_id = p.id)
       OR EXISTS (SELECT 1 FROM evidence WHERE pair_id = p.id))`,
    { mentionId },
  ) > 0

const hasNamedLabels = ({ store }: Stage, documentId: number) =>
  store.count(
    'stored_pairs p CROSS JOIN labels l ON l.pair_id = p.id WHERE p.document_id = ? AND l.annotator <> ?',
    documentId,
    anonymous,
  ) > 0

const isPublished = ({ store }: Stage, mentionId: number) =>
  store.count('mentions WHERE id = ?', mentionId) > 0
