/** The seal and its uses, as the window, the command line and a report show them. */
import { describeUnconverged } from '../convergence.ts'
import { withTruePrecision, type SealedScore, type SealedSystem, type SealEvent } from '../experiments.ts'
import { computeEstimate, type Metric } from '../metrics/types.ts'
import { plural } from '../text.ts'
import { listDocumentScores } from './by-document.ts'
import { isSignificant } from './comparison.ts'
import { extractionKeys, scoreNames, shownExtraction } from './extraction.ts'
import {
  describeCopies,
  describeDisputed,
  describeShownAsEvidence,
  describeSkipped,
  describeUnpaired,
  getSystem,
  titleOfRun,
  type RunView,
} from './scores.ts'

export interface SealRecord {
  /** The sealed share of the test passages, or 0 with no seal. */
  readonly share: number
  /** Labelled pairs that were in the ordinary test scores before they were sealed. */
  readonly labelledBefore: number
  /** Uses and openings are counted from the project's first seal. */
  readonly uses: number
  readonly openings: number
  /** The earliest first. */
  readonly events: readonly SealEvent[]
}

export interface SealView extends SealRecord {
  readonly passages: number
  /** The labelled pairs that a score would rest on. */
  readonly pairs: number
}

/** Says that an outside run lacks answers to sealed pairs. With none at all, it cannot be scored there. */
export interface LackingAnswers {
  readonly message: string
  readonly canScore: boolean
}

export const describeSeal = ({ share, passages, pairs }: SealView): string =>
  share === 0
    ? 'No part of the test split is sealed.'
    : `${Math.round(100 * share)}% of the test split is sealed: ${plural(passages, 'passage')}, with ${plural(pairs, 'labelled pair')}.`

/** A system whose run is gone, or that had none, is known by its model and by what it learned from. */
function titleSystem({ runAt, fingerprint, model, outside }: SealedSystem, runs: readonly RunView[]): string {
  const run = runs.find((each) => each.at === runAt && each.fingerprint === fingerprint)
  return run ? titleOfRun(run) : `${getSystem({ model, outside: outside ?? null })} (${fingerprint})`
}

const listSystems = (use: SealedScore): SealedSystem[] =>
  use.comparison ? [use, use.comparison.against] : [use]

/** Lists the uses of the seal under one metric, the earliest first. */
export const listSealUses = ({ events }: SealRecord, runs: readonly RunView[], metric: Metric) =>
  events
    .filter((event) => event.kind === 'scored')
    .map((use, index) => {
      const systems = listSystems(use).map((system) => ({
        ...system,
        title: titleSystem(system, runs),
        score: withTruePrecision(computeEstimate(system.estimates, metric), system, metric),
      }))
      const titles = systems.map(({ title }) => title)
      return {
        ...use,
        number: index + 1,
        systems,
        test: use.comparison && presentTest(use.comparison, titles, metric),
      }
    })
export type SealUse = ReturnType<typeof listSealUses>[number]

/** Lists the scores by document and from text that the uses gave, besides the F1 given the entities. */
export const listFurtherScores = (uses: readonly SealUse[]) =>
  uses.flatMap(({ number, systems }) =>
    systems.flatMap(({ title, byDocument, extraction = null }) => {
      const shown = shownExtraction(extraction)
      return [
        ...(byDocument ? listDocumentScores(byDocument) : []).map((score) => ({
          name: `${score.name}, by document`,
          score,
        })),
        ...extractionKeys.flatMap((key) => (shown[key] ? { name: scoreNames[key], score: shown[key] } : [])),
      ].map((row) => ({ number, title, ...row }))
    }),
  )

function presentTest(
  { tests, seed, rounds, passages }: NonNullable<SealedScore['comparison']>,
  titles: readonly string[],
  metric: Metric,
) {
  const test = computeEstimate(tests, metric)
  const conclusion = isSignificant(test)
    ? `${titles[test.difference > 0 ? 0 : 1] ?? ''} is better on the sealed pairs, by more than chance would give.`
    : 'The sealed pairs cannot tell the runs apart: chance could give such a difference.'
  return { ...test, seed, rounds, passages, title: titles.join(' − '), conclusion }
}

/** Lists what weakens the sealed scores. A warning that holds for only some of the uses names them. */
export function listSealWarnings(seal: SealRecord, runs: readonly RunView[]): string[] {
  const { events, uses, openings, labelledBefore } = seal
  const ofUses = events
    .filter((event) => event.kind === 'scored')
    .flatMap((use, index) =>
      [describeLabelledBefore(countLabelledBefore(events, use)), ...warnOfUse(use, runs)].map((warning) => ({
        warning,
        number: index + 1,
      })),
    )
  return [
    uses > 1 &&
      `The sealed pairs have been used ${plural(uses, 'time')}, and the best of several scores is too high.`,
    openings > 0 && `The seal has been opened ${plural(openings, 'time')}.`,
    uses === 0 && describeLabelledBefore(labelledBefore),
    ...[...Map.groupBy(ofUses, ({ warning }) => warning)].map(([warning, own]) => {
      const numbers = [...new Set(own.map(({ number }) => number))]
      if (!warning || numbers.length === uses) return warning
      return `${numbers.length > 1 ? 'Uses' : 'Use'} ${numbers.join(', ')}: ${warning}`
    }),
  ].filter((warning) => typeof warning === 'string')
}

/** Counts the pairs that were labelled before the seals that were in force at a use. */
function countLabelledBefore(events: readonly SealEvent[], use: SealedScore): number {
  const earlier = events.slice(0, events.indexOf(use))
  return earlier
    .slice(earlier.findLastIndex(({ kind }) => kind === 'opened') + 1)
    .reduce((sum, event) => sum + (event.kind === 'sealed' ? event.labelledBefore : 0), 0)
}

const describeLabelledBefore = (pairs: number) =>
  pairs > 0
    ? `Labelled before sealing, so earlier scores may have shown their errors: ${plural(pairs, 'pair')}.`
    : undefined

const warnOfUse = (use: SealedScore, runs: readonly RunView[]) => [
  describeSkipped(use.skippedTestPairs ?? 0),
  describeDisputed(use.disputed ?? 0),
  describeShownAsEvidence(use.shownAsEvidence),
  describeCopies(use.alsoInTraining),
  ...listSystems(use).flatMap((system) => warnOfSystem(system, titleSystem(system, runs))),
]

const warnOfSystem = (
  { missing, scoredBefore, converged, unpaired = 0, outside, byDocument }: SealedSystem,
  title: string,
) =>
  [
    missing && `${title} gave no answer for ${plural(missing, 'sealed pair')}: scored as “no relation”.`,
    scoredBefore &&
      `${title} was made before the seal, so its errors on ${plural(scoredBefore, 'sealed pair')} could be read.`,
    !converged && describeUnconverged(title),
    ...[describeUnpaired(unpaired, byDocument), ...(outside?.warnings ?? [])].map(
      (warning) => warning && `${title}: ${warning}`,
    ),
  ].filter((warning) => typeof warning === 'string')
