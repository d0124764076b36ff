/** Adjudicating many pairs at once, in one step of the history. */
import { RelataError } from '../../../shared/errors.ts'
import { findMajority } from '../../../shared/majority.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import type { Settlement } from '../../../shared/views/campaigns.ts'
import { createAnnotationUpdater, disputedIds, readAnnotations } from '../../store/campaigns/annotations.ts'
import { spellAnnotator } from '../../store/campaigns/names.ts'
import { act } from '../../store/history/history.ts'
import { saveLabels } from '../../store/labels/labels.ts'
import type { Store } from '../../store/store.ts'

interface Request {
  /** If left out, every disputed pair. */
  readonly pairIds?: readonly number[]
  readonly annotator: string
}

interface Adjudication {
  readonly pairId: number
  readonly relationClasses: readonly RelationClass[]
}

function chooseDisputed(store: Store, pairIds: Request['pairIds']): number[] {
  const open = disputedIds(store)
  const stray = pairIds?.find((pairId) => !open.includes(pairId))
  if (stray !== undefined) throw new RelataError('not-found', `Pair ${stray} is not among the disagreements.`)
  return [...new Set(pairIds ?? open)]
}

/** To be called inside an action. */
function saveAdjudications(store: Store, adjudications: readonly Adjudication[], name: string): void {
  const annotator = spellAnnotator(store, name)
  for (const { pairId, relationClasses } of adjudications)
    saveLabels(store, pairId, relationClasses, { annotator, origin: 'typed' })
}

/** `side` is the annotator who was right, or else the classes. Gives the number of pairs that were settled. */
export function settle(
  store: Store,
  { pairIds, side, annotator }: Request & { readonly side: string | readonly RelationClass[] },
): number {
  const update = createAnnotationUpdater(store)
  const right = typeof side === 'string' ? spellAnnotator(store, side) : side
  const adjudications = chooseDisputed(store, pairIds).flatMap((pairId) => {
    if (typeof right !== 'string') return [{ pairId, relationClasses: right }]
    const annotation = update(readAnnotations(store, pairId)).find((each) => each.annotator === right)
    if (!annotation && pairIds)
      throw new RelataError('not-found', `Pair ${pairId} has no label by "${right}".`)
    return annotation ? [{ pairId, relationClasses: annotation.verdicts }] : []
  })
  if (adjudications.length === 0)
    throw new RelataError('not-found', 'No disagreement has a label by that annotator.')
  const title = `settle ${plural(adjudications.length, 'disagreement')}`
  act(store, { title, subject: { kind: 'corpus' } }, () => saveAdjudications(store, adjudications, annotator))
  return adjudications.length
}

/** Gives each disputed pair the label that most of its annotators gave. A tie stays open. */
export function settleByMajority(store: Store, { pairIds, annotator }: Request): Settlement {
  const update = createAnnotationUpdater(store)
  return act(store, { title: 'settle by majority', subject: { kind: 'corpus' } }, () => {
    const disputed = chooseDisputed(store, pairIds)
    const adjudications = disputed.flatMap((pairId) => {
      const majority = findMajority(update(readAnnotations(store, pairId)))
      return majority ? [{ pairId, relationClasses: majority.verdicts }] : []
    })
    saveAdjudications(store, adjudications, annotator)
    return { settled: adjudications.length, ties: disputed.length - adjudications.length }
  })
}
