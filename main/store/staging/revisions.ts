/** An import's changes to rows that are in sight. They cannot be staged, so the action that publishes it makes them. */
import { overruleAdjudication } from '../campaigns/annotations.ts'
import { testSide } from '../labels/splits.ts'
import type { Store } from '../store.ts'

export interface Revisions {
  readonly withdrawnLabelIds: number[]
  /** Adjudications that a later one replaces. */
  readonly overruledLabelIds: number[]
  readonly rejectedMentionIds: number[]
  /** Mentions that the file has too, so that they no longer rest on Relata's analysis. */
  readonly confirmedMentionIds: number[]
  readonly types: [mentionId: number, type: string][]
  readonly entities: [mentionId: number, entityId: number][]
  /** Mentions that a person has put in their chains, which re-marking must leave there. */
  readonly linkedMentionIds: number[]
  /** Documents whose mentions are the file's from here on. */
  readonly documents: { id: number; complete: boolean }[]
  /** Labelled test pairs before this place in the random order join the test sample. */
  drawnBefore?: number
}

export const noRevisions = (): Revisions => ({
  withdrawnLabelIds: [],
  overruledLabelIds: [],
  rejectedMentionIds: [],
  confirmedMentionIds: [],
  types: [],
  entities: [],
  linkedMentionIds: [],
  documents: [],
})

/** To be called inside an action, once the import is in sight. */
export function applyRevisions(store: Store, revisions: Revisions): void {
  for (const id of revisions.withdrawnLabelIds) store.run('DELETE FROM stored_labels WHERE id = ?', id)
  for (const id of revisions.overruledLabelIds) overruleAdjudication(store, id)
  for (const id of revisions.rejectedMentionIds) store.update('stored_mentions', id, { rejected: true })
  for (const [id, type] of revisions.types) store.update('stored_mentions', id, { type })
  for (const [id, entityId] of revisions.entities)
    store.update('stored_mentions', id, { entity_id: entityId })
  for (const id of revisions.linkedMentionIds) store.update('stored_mentions', id, { linked_by: 'hand' })
  for (const id of revisions.confirmedMentionIds)
    store.run(
      `UPDATE stored_mentions SET origin = 'imported' WHERE id = ? AND origin NOT IN ('hand', 'imported')`,
      id,
    )
  for (const { id, complete } of revisions.documents)
    store.run(
      `UPDATE stored_documents SET pairing = 'all', complete = complete OR ? WHERE id = ?`,
      Number(complete),
      id,
    )
  if (revisions.drawnBefore === undefined) return
  store.run(
    `UPDATE stored_pairs AS p SET drawn = 1 WHERE side = ? AND shuffle < ? AND NOT drawn
       AND EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND origin NOT IN ('imported', 'fact'))`,
    testSide(store),
    revisions.drawnBefore,
  )
}
