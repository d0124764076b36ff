/** Experiments and suspect labels, as the window and the command line show them. */
import type { ExperimentKind } from '../experiments.ts'
import type { Estimate, KeptPrf, Metric } from '../metrics/types.ts'
import type { RelationClass } from '../relations.ts'
import { plural } from '../text.ts'
import type { Excerpt } from './labelling.ts'

export const experimentTitles: Record<ExperimentKind, string> = {
  folds: 'Cross-validation',
  seeds: 'Several seeds',
  curve: 'Learning curve',
}

/** The least, default and greatest number of folds, of seeds, and of draws for a curve. */
export const repeats = {
  folds: { unit: 'folds', least: 2, usual: 5, most: 20 },
  seeds: { unit: 'seeds', least: 2, usual: 5, most: 50 },
  curve: { unit: 'draws', least: 2, usual: 3, most: 10 },
} as const

export const usualMoreLabels = 500

/** A summary of several F1 scores. `deviation` is the sample standard deviation. */
export interface Spread {
  readonly mean: number
  readonly deviation: number
  readonly min: number
  readonly max: number
}

export interface SizeSpread extends Spread {
  readonly trainPairs: number
}

/** The F1 to expect with `trainPairs` labels, and its 90% range. */
export interface Forecast {
  readonly trainPairs: number
  readonly f1: number
  readonly low: number
  readonly high: number
  readonly more: number
  /** The gain over the fitted curve's F1 at today's number of labels. It is never negative. */
  readonly gain: number
}

/** Either a forecast, or a sentence on why there is none. */
export type Outlook =
  | { readonly forecast: Forecast; readonly refusal: null }
  | { readonly forecast: null; readonly refusal: string }

export interface ExperimentSummary {
  readonly id: number
  readonly kind: ExperimentKind
  readonly model: string
  readonly at: string
  readonly trainPairs: number
  /** Pooled over folds, the mean of seeds, or the last point of a curve. */
  readonly f1: number
}

/** An experiment under one metric. */
export type ExperimentView = ExperimentSummary & {
  readonly settings: Readonly<Record<string, unknown>>
  /** False if the solver of any fit ran out of passes. */
  readonly converged: boolean
  readonly seeds: readonly number[]
  readonly fingerprint: string
  readonly seconds: number
  readonly metric: Metric
  /** What it was tested on, in words. */
  readonly split: string
  readonly fits: readonly (Record<'seed' | 'trainPairs' | 'testPairs', number> & KeptPrf)[]
} & (
    | {
        readonly kind: 'folds'
        readonly spread: Spread
        readonly pooled: KeptPrf & Pick<Estimate, 'low' | 'high'>
      }
    | { readonly kind: 'seeds'; readonly spread: Spread }
    | ({ readonly kind: 'curve'; readonly points: readonly SizeSpread[] } & Outlook)
  )

export interface SuspectView extends Excerpt {
  /** The id that its file gave the pair. */
  readonly id: string | null
  readonly labelled: readonly RelationClass[]
  /** What a model that never saw the pair's passage says. */
  readonly proposed: RelationClass
  /** That model's probabilities, from 0 to 1, for its proposal and for the label. */
  readonly confidence: number
  readonly support: number
}

export interface SuspectQueue {
  /** The cross-validation that found them; null if no search has found any. */
  readonly experiment: number | null
  readonly left: number
  readonly reviewed: number
  readonly suspects: readonly SuspectView[]
}

export function describeForecast({ more, f1, gain, low, high }: Forecast): string {
  return `${plural(more, 'more label')} would give an F1 of about ${f1.toFixed(1)} (+${gain.toFixed(1)} along the fitted curve), with a 90% range of ${low.toFixed(1)}–${high.toFixed(1)}.`
}
