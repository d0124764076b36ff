/**
 * Joins the live classifier's scores with an entailment model's judgements, by stacked generalisation (Wolpert 1992).
 * A class c of relation r has the logit
 *
 *   a × score(c) + (b + bᵣ) × judgement(c) + bias + biasᵣ,        and "no relation" has a × score(c).
 *
 * The weights maximise the likelihood of labels that the classifier scored before it learnt them, under a Gaussian
 * prior. With no labels they are the prior's mean, and the prediction is that of the judgements alone. The bias is then
 * raised: F1 gains from naming a relation well before it is likelier than "no relation" (Lipton et al. 2014).
 */
import { z } from 'zod'
import { classKey, noRelation, type RelationClass } from '../../../shared/relations.ts'
import { minimise } from '../../math/lbfgs.ts'
import { softmax } from '../../math/simplex.ts'
import { toLogit, type Judgements } from '../entailment/judgements.ts'

export const stackingWeights = z.object({
  score: z.number(),
  judgement: z.number(),
  bias: z.number(),
  /** Added for a class that was left off the shortlist. */
  unjudged: z.number(),
  relations: z.array(z.object({ name: z.string(), judgement: z.number(), bias: z.number() })),
})
export type StackingWeights = z.infer<typeof stackingWeights>

/** What both models say of a pair. */
export interface Opinions {
  /** The classifier's scores by class key. A class that it does not know scores 0. */
  readonly scores: ReadonlyMap<string, number>
  readonly judgements: Judgements
}

export interface StackingExample extends Opinions {
  /** The keys of the pair's right classes. */
  readonly targets: readonly string[]
}

/** The positions of the shared weights. Each relation's two weights follow them. */
const shared = { score: 0, judgement: 1, bias: 2, unjudged: 3, count: 4 }

type Row = readonly (readonly [position: number, value: number])[]

/** The features of each class that the pair's types allow, by class key. */
function buildRows(
  { scores, judgements }: Opinions,
  positions: ReadonlyMap<string | null, number>,
): Map<string, Row> {
  const rows = new Map<string, Row>([
    [classKey(noRelation), [[shared.score, scores.get(classKey(noRelation)) ?? 0]]],
  ])
  for (const { relationClass, probability } of judgements) {
    const key = classKey(relationClass)
    const logit = toLogit(probability)
    const own = positions.get(relationClass.relation)
    rows.set(key, [
      [shared.score, scores.get(key) ?? 0],
      [shared.judgement, logit],
      [shared.bias, 1],
      [shared.unjudged, Number(probability === 0)],
      ...(own === undefined
        ? []
        : ([
            [own, logit],
            [own + 1, 1],
          ] as const)),
    ])
  }
  return rows
}

const placeRelations = (names: readonly (string | null)[]) =>
  new Map(names.map((name, index) => [name, shared.count + 2 * index]))

function multiply(row: Row, weights: ArrayLike<number>): number {
  let sum = 0
  for (const [position, value] of row) sum += weights[position]! * value
  return sum
}

/** Chosen on development pairs of CoNLL04 and SemEval. */
const prior = {
  score: { mean: 4, spread: 1.5 },
  judgementSpread: 0.3,
  biasSpread: 1,
  relationSpreads: { judgement: 0.1, bias: 0.4 },
  /** The prior's trust in the judgements fades on this scale of labels, and so does the lift of the bias. */
  fadingLabels: 200,
  biasLift: 0.8,
  /**
   * The labels at which each has half its size. Without the last, one label could take a relation's judgements out of
   * play, and a few labels would score below none.
   */
  halfSizeLabels: { score: 15, biasLift: 5, relationSpreadsPerRelation: 10 },
}

/** `labels` is the size of the whole training set. The more the classifier has learnt, the less the judgements add. */
export function fitStacking(examples: readonly StackingExample[], labels: number): StackingWeights {
  const names = [
    ...new Set(
      examples.flatMap(({ judgements }) =>
        judgements.flatMap(({ relationClass }) => relationClass.relation ?? []),
      ),
    ),
  ]
  const positions = placeRelations(names)
  const fading = 1 / (1 + labels / prior.fadingLabels)
  const rise = (halfSizeLabels: number) => labels / (labels + halfSizeLabels)
  const { score, judgementSpread, biasSpread, relationSpreads, biasLift, halfSizeLabels } = prior
  const means = [
    score.mean * rise(halfSizeLabels.score),
    Math.sqrt(fading),
    0,
    0,
    ...names.flatMap(() => [0, 0]),
  ]
  const ownSpreads = [relationSpreads.judgement, relationSpreads.bias].map(
    (spread) => spread * rise(halfSizeLabels.relationSpreadsPerRelation * names.length),
  )
  const spreads = [score.spread, judgementSpread, biasSpread, biasSpread, ...names.flatMap(() => ownSpreads)]
  const toWeights = (point: Float64Array) => point.map((value, at) => means[at]! + spreads[at]! * value)
  const cases = examples.flatMap((example) => {
    const rows = buildRows(example, positions)
    const isRight = Array.from(rows.keys(), (key) => example.targets.includes(key))
    const rightCount = isRight.filter(Boolean).length
    return rightCount === 0
      ? []
      : { rows: [...rows.values()], shares: isRight.map((right) => Number(right) / rightCount) }
  })

  /** The point is the weights' distance from the prior's mean, in standard deviations. */
  function evaluate(point: Float64Array, gradient: Float64Array): number {
    const weights = toWeights(point)
    gradient.set(point)
    let loss = point.reduce((sum, value) => sum + value ** 2 / 2, 0)
    for (const { rows, shares } of cases) {
      const probabilities = softmax(Float64Array.from(rows, (row) => multiply(row, weights)))
      for (const [index, row] of rows.entries()) {
        const [probability, share] = [probabilities[index]!, shares[index]!]
        if (share > 0) loss -= share * Math.log(probability)
        for (const [at, value] of row) gradient[at]! += (probability - share) * value * spreads[at]!
      }
    }
    return loss
  }

  const steps = minimise(
    { evaluate, scales: new Float64Array(means.length).fill(1) },
    { tolerance: 0.05, mostPasses: 60 },
  )
  let step = steps.next()
  while (!step.done) step = steps.next()
  const weights = toWeights(Float64Array.from(step.value.weights))
  return {
    score: weights[shared.score]!,
    judgement: weights[shared.judgement]!,
    bias: weights[shared.bias]! + biasLift * rise(halfSizeLabels.biasLift) * fading,
    unjudged: weights[shared.unjudged]!,
    relations: names.map((name) => ({
      name,
      judgement: weights[positions.get(name)!]!,
      bias: weights[positions.get(name)! + 1]!,
    })),
  }
}

/** The classifier's classes, followed by those of the others that it lacks. */
export const addClasses = (
  own: readonly RelationClass[],
  others: Iterable<RelationClass>,
): RelationClass[] => [...new Map([...own, ...others].map((each) => [classKey(each), each])).values()]

/** A distribution over `classes`, which must include "no relation". A class that the pair's types forbid gets 0. */
export function applyStacking(
  { score, judgement, bias, unjudged, relations }: StackingWeights,
  classes: readonly RelationClass[],
  opinions: Opinions,
): Float32Array {
  const weights = [score, judgement, bias, unjudged, ...relations.flatMap((own) => [own.judgement, own.bias])]
  const rows = buildRows(opinions, placeRelations(relations.map(({ name }) => name)))
  const logits = Float64Array.from(classes, (each) => {
    const row = rows.get(classKey(each))
    return row ? multiply(row, weights) : -Infinity
  })
  return new Float32Array(softmax(logits))
}
