/** Predicting the relations of a scratch project whose mentions have been found. */
import type { WorkContext } from '../../../shared/progress.ts'
import { getSymmetricNames, type Relation, type RelationClass } from '../../../shared/relations.ts'
import type { Model } from '../../models/learner.ts'
import { replaceSchema } from '../../store/labels/relabelling.ts'
import type { Prediction } from '../../store/runs/runs.ts'
import { listPairsToPredict } from '../../store/runs/training-data.ts'
import { chosenSettings } from '../../store/settings.ts'
import type { Store } from '../../store/store.ts'
import { deciderFor, predictAll } from '../evaluation/scoring.ts'
import { findAssertions } from './assertions.ts'
import { weighByMentions } from './mention-confidence.ts'

export interface Predictor {
  /** Its classes name `relations`. */
  readonly model: Model
  readonly relations: readonly Relation[]
  /** A model that was trained on assertions predicts for each two entities of a document, whatever sentences they are in. */
  readonly byEntity: boolean
}

/** Replaces the scratch project's relations and labels, and predicts. `pairs` is the number of pairs that were asked about. */
export async function predictStore(
  store: Store,
  { model, relations, byEntity }: Predictor,
  context: WorkContext,
): Promise<{ predictions: Prediction[]; pairs: number }> {
  store.transaction(() => replaceSchema(store, relations))
  const decide = deciderFor(relations)
  // Where a file says which mention is the head, as FewRel does, the answer is a relation in that direction.
  const headIsGiven = chosenSettings(store).directionSuffix === false
  const symmetric = getSymmetricNames(relations)
  const pairs = listPairsToPredict(store, { onlyListed: byEntity })
  const predictions = await predictAll(
    store,
    model,
    pairs,
    ({ swapped, listed }, instance, probabilities) => {
      const asGiven = ({ relation, reversed }: RelationClass) =>
        relation === null || symmetric.has(relation) || reversed === swapped
      return decide(instance, model.classes, probabilities, headIsGiven && listed ? asGiven : undefined)
    },
    context,
  )
  const found = byEntity ? await findAssertions(store, model, context) : { pairs: 0, predictions: [] }
  const all = [...predictions, ...found.predictions].map((each) => weighByMentions(store, each))
  return { predictions: all, pairs: pairs.length + found.pairs }
}
