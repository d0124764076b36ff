/**
 * DocRED's scores (Yao et al. 2019). A fact is a document, a head, a relation and a tail.
 *
 * Ign F1 discounts what could have been memorised. A hit is shared if the training split has its relation between some
 * name of its head and some name of its tail. Then precision = (hits − shared) / (predictions − shared), and recall is
 * as it was.
 */
import { estimateGroups, sumCounts } from '../../../../shared/metrics/counts.ts'
import { asSet, isSameClass, prf, type Counts } from '../../../../shared/metrics/tally.ts'
import type { Prf } from '../../../../shared/metrics/types.ts'
import { getSymmetricNames, type RelationClass } from '../../../../shared/relations.ts'
import type { DocumentScores } from '../../../../shared/views/by-document.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { listNames, listTrainingFacts } from '../../../store/runs/test-documents.ts'
import type { Store } from '../../../store/store.ts'
import { toScoredItem, type PredictedEntities } from '../scoring.ts'
import { isWithinSentence } from './outcomes.ts'

/** Returns a function that lists what the training split asserts between two entities' names, or undefined if it asserts nothing at all. */
export function indexTrainingFacts(
  store: Store,
): ((outcome: PredictedEntities) => RelationClass[]) | undefined {
  const symmetric = getSymmetricNames(readRelations(store))
  const byNames = new Map<string, Set<string>>()
  const listKeys = (heads: readonly string[], tails: readonly string[]) =>
    heads.flatMap((head) => tails.map((tail) => `${head}\n${tail}`))
  for (const { heads, relation, tails } of listTrainingFacts(store))
    for (const key of listKeys(heads, tails)) byNames.set(key, (byNames.get(key) ?? new Set()).add(relation))
  if (byNames.size === 0) return undefined
  return ({ entities: { first, second } }) => {
    const [ones, others] = [listNames(first.mentions), listNames(second.mentions)]
    return [listKeys(ones, others), listKeys(others, ones)].flatMap((keys, side) =>
      keys
        .flatMap((key) => [...(byNames.get(key) ?? [])])
        .map((relation) => ({ relation, reversed: side === 1 && !symmetric.has(relation) })),
    )
  }
}

type SharedCounts = Counts & { readonly shared: number }

function scoreIgnoringShared({ shared, hits, predicted, gold }: SharedCounts): Prf {
  const { precision } = prf({ hits: hits - shared, predicted: predicted - shared, gold })
  const { recall } = prf({ hits, predicted, gold })
  return { precision, recall, f1: precision === 0 ? 0 : (2 * precision * recall) / (precision + recall) }
}

export function scoreByDocument(store: Store, outcomes: readonly PredictedEntities[]): DocumentScores {
  const findTrained = indexTrainingFacts(store)
  const listRelations = (classes: readonly RelationClass[]) =>
    asSet(classes).filter(({ relation }) => relation !== null)
  const among = (classes: readonly RelationClass[]) => (one: RelationClass) =>
    classes.some((other) => isSameClass(one, other))
  const counted = outcomes.map((outcome) => {
    const item = toScoredItem(outcome)
    const [gold, predicted] = [listRelations(item.gold), listRelations(item.predicted)]
    const hits = predicted.filter(among(gold))
    const shared = findTrained && hits.length > 0 ? hits.filter(among(findTrained(outcome))) : []
    return {
      outcome,
      hits: hits.length,
      predicted: predicted.length,
      gold: gold.length,
      shared: shared.length,
    }
  })
  const documents = [...Map.groupBy(counted, ({ outcome }) => outcome.passageId).values()]

  function estimate(
    counts: (outcome: PredictedEntities) => boolean,
    score: (counts: SharedCounts) => Prf = prf,
  ) {
    const zero = { hits: 0, predicted: 0, gold: 0, shared: 0 }
    const groups = documents.map((own) =>
      sumCounts(
        own.filter(({ outcome }) => counts(outcome)),
        zero,
      ),
    )
    const { shared, ...total } = sumCounts(groups, zero)
    return { shared, estimate: total.gold > 0 ? { ...estimateGroups(groups, zero, score), ...total } : null }
  }
  // A prediction about an unknown document is neither within a sentence nor across.
  const isKnown = ({ passageId }: PredictedEntities) => passageId > 0
  const { shared, estimate: ign } = estimate(() => true, scoreIgnoringShared)
  return {
    documents: new Set(outcomes.filter(isKnown).map(({ passageId }) => passageId)).size,
    all: estimate(() => true).estimate,
    ign: findTrained && ign ? { ...ign, hits: ign.hits - shared, predicted: ign.predicted - shared } : null,
    within: estimate(isWithinSentence).estimate,
    across: estimate((outcome) => isKnown(outcome) && !isWithinSentence(outcome)).estimate,
  }
}
