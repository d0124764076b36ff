/** The stored records of experiments and of the sealed test split. Each holds all twelve metrics. */
import { z } from 'zod'
import { episodesRecord } from './episodes.ts'
import { byDirection } from './metrics/tally.ts'
import type { KeptPrf, Metric, Prf } from './metrics/types.ts'
import { liftDetailsFromSettings, outsideSystem, trainingDetails } from './run-details.ts'
import { documentScores } from './views/by-document.ts'
import { extractionScores } from './views/extraction.ts'

const count = z.int().nonnegative()
const prf = z.object({ precision: z.number(), recall: z.number(), f1: z.number() })

function byMetric<Value extends z.ZodType>(value: Value) {
  const averages = z.object({ micro: value, macro: value })
  const directions = z.object({ directed: averages, undirected: averages, halfDirected: averages })
  return z.object({ withOther: directions, withoutOther: directions })
}

const estimates = byMetric(prf.extend({ low: z.number(), high: z.number() }))

const at = z.iso.datetime({ precision: 3 })

/** A model, and what it learned from. */
const training = z.object({
  at,
  model: z.string(),
  settings: z.record(z.string(), z.unknown()),
  seed: z.int(),
  /** A hash of the training examples, comparable with a run's fingerprint. */
  fingerprint: z.string(),
  trainPairs: count,
  /** The precision given to a class that was never predicted. Older records lack this field, and gave 100. */
  emptyPrecision: z.literal(0).optional(),
})

/** Replaces an older record's overstated macro precision by null. It cannot be recomputed, since no predictions are kept. */
export function withTruePrecision<Score extends Prf>(
  score: Score,
  { emptyPrecision }: Pick<z.infer<typeof training>, 'emptyPrecision'>,
  { average }: Pick<Metric, 'average'>,
): Omit<Score, 'precision'> & KeptPrf {
  if (emptyPrecision === 0) return score
  return { ...score, precision: score.f1 === 0 ? 0 : average === 'micro' ? score.precision : null }
}

/** One model, fitted and scored. */
const fit = z.object({ seed: z.int(), trainPairs: count, testPairs: count, scores: byMetric(prf) })
export type Fit = z.infer<typeof fit>

const experiment = training.extend({
  seconds: z.number(),
  /** False if the solver of any fit ran out of passes. */
  converged: z.boolean(),
  fits: z.array(fit).min(2),
})

const anyExperiment = z.discriminatedUnion('kind', [
  /** A fit for each fold. `pooled` scores all their predictions together. */
  experiment.extend({ kind: z.literal('folds'), pooled: estimates }),
  experiment.extend({ kind: z.literal('seeds') }),
  /** A fit for each size and seed. `heldOut` says that training pairs stood in for a test split. */
  experiment.extend({ kind: z.literal('curve'), heldOut: z.boolean() }),
  episodesRecord,
])

export const experimentRecord = z.preprocess(liftDetailsFromSettings, anyExperiment)
export type ExperimentRecord = z.infer<typeof experimentRecord>
/** An experiment whose fits are scored by F1. */
export type FitsRecord = Exclude<ExperimentRecord, { kind: 'episodes' }>
export type ExperimentKind = FitsRecord['kind']

/** One system's score on the sealed pairs. Records of earlier releases lack the optional fields. */
const sealedSystem = training.omit({ at: true }).extend({
  ...trainingDetails.shape,
  /** When its run was made, which names the run in an export too. The live model has none. */
  runAt: z.string().optional(),
  outside: outsideSystem.optional(),
  /** Sealed pairs that an outside system did not answer. They count as "no relation". */
  missing: count.optional(),
  /** Relations that an outside system predicted between other spans of the sealed text, each a false positive. */
  unpaired: count.optional(),
  /** Sealed pairs that were in the run's ordinary score, because it was made before they were sealed. */
  scoredBefore: count.optional(),
  /** A run's scores on the sealed documents, and on the sealed text, where it has them. */
  byDocument: documentScores.optional(),
  extraction: extractionScores.optional(),
  estimates,
})
export type SealedSystem = z.infer<typeof sealedSystem>

/** One use of the seal: a system's score, and perhaps a second system's, with a test of their difference. */
const sealedScore = sealedSystem.extend({
  kind: z.literal('scored'),
  at,
  testPairs: count,
  /** A hash of the sealed pairs' sentences, mentions and gold. */
  testFingerprint: z.string().optional(),
  /** Sealed pairs that were left out, because their annotators disagreed or because they were skipped. */
  disputed: count.optional(),
  skippedTestPairs: count.optional(),
  /** Sealed pairs that were shown as a fact's evidence. */
  shownAsEvidence: count,
  /** Sealed pairs whose sentence also occurs outside the test split. */
  alsoInTraining: count,
  comparison: z
    .object({
      against: sealedSystem,
      seed: z.int(),
      rounds: count,
      passages: count,
      /** The first system's F1 minus the second's. */
      tests: byMetric(z.object({ difference: z.number(), low: z.number(), high: z.number(), p: z.number() })),
    })
    .optional(),
})
export type SealedScore = z.infer<typeof sealedScore>

/** Applies `withTruePrecision` to all twelve metrics of a sealed score. */
export function correctEstimates(use: SealedSystem) {
  const correct = (directions: SealedScore['estimates']['withOther']) =>
    byDirection((direction) => ({
      micro: withTruePrecision(directions[direction].micro, use, { average: 'micro' }),
      macro: withTruePrecision(directions[direction].macro, use, { average: 'macro' }),
    }))
  return { withOther: correct(use.estimates.withOther), withoutOther: correct(use.estimates.withoutOther) }
}

const anySealEvent = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('sealed'),
    at,
    /** Which passages are sealed: those of an imported test split, or those that Relata reserved. */
    side: z.enum(['test', 'reserved']),
    share: z.number().positive().max(1),
    /** How many labelled pairs had counted in the ordinary test scores before they were sealed. */
    labelledBefore: count,
  }),
  sealedScore,
  z.object({ kind: z.literal('opened'), at }),
])

export const sealEvent = z.preprocess(liftDetailsFromSettings, anySealEvent)
export type SealEvent = z.infer<typeof sealEvent>
