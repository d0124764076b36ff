/** Commands on the sealed part of the test split. */
import { InvalidArgumentError, Option } from '@commander-js/extra-typings'
import { RelataError } from '../../../../shared/errors.ts'
import {
  correctEstimates,
  withTruePrecision,
  type SealedSystem,
  type SealEvent,
} from '../../../../shared/experiments.ts'
import { formatPercent } from '../../../../shared/metrics/semeval.ts'
import { computeEstimate, type Metric } from '../../../../shared/metrics/types.ts'
import { plural } from '../../../../shared/text.ts'
import { describeMetric } from '../../../../shared/views/report-sections.ts'
import { formatP, signed } from '../../../../shared/views/comparison.ts'
import type { RunView } from '../../../../shared/views/scores.ts'
import {
  describeSeal,
  listFurtherScores,
  listSealUses,
  listSealWarnings,
  type SealView,
} from '../../../../shared/views/seal.ts'
import { wholeNumber, type Cli } from '../../options.ts'
import { paragraphs, table } from '../../output.ts'
import { estimateCells, estimateColumns, prfCells } from './score-text.ts'
import { toTrainedJson } from '../training/run-json.ts'
import { getMetric, scoringCommand } from '../training/scoring-options.ts'

function share(text: string): number {
  const percent = /^(\d{1,3})%?$/.exec(text)?.[1]
  if (percent === undefined || Number(percent) < 1 || Number(percent) > 100)
    throw new InvalidArgumentError('It should be a whole percentage from 1 to 100.')
  return Number(percent) / 100
}

export function addSealCommands(cli: Cli): void {
  const { workspace, print } = cli

  scoringCommand(cli, 'seal', 'seal a part of the test split, open it again, or list its uses')
    .option('--percent <number>', 'seal this percentage of the test passages', share)
    .addOption(new Option('--open', 'open the seal, which is recorded permanently').conflicts('percent'))
    .action(async (project, { percent: share, open, ...flags }) => {
      await workspace.open(project)
      if (share !== undefined) await workspace.invoke('seal.set', { share })
      if (open) await workspace.invoke('seal.open', {})
      const seal = await workspace.invoke('seal.status', {})
      const runs = await workspace.invoke('runs.list', {})
      print({
        json: { ...seal, events: seal.events.map(toEventJson) },
        text: paragraphs(describeSeal(seal), ...describeUses(seal, runs, getMetric(workspace, flags))),
      })
    })

  scoringCommand(cli, 'score-sealed', 'score a run on the sealed split, which counts as a use of it')
    .option(
      '--run <id>',
      'the number that train or add-run printed; the live model if left out',
      wholeNumber(1),
    )
    .option('--against <id>', 'a second run to test it against, in the same use', wholeNumber(1))
    .option('--allow-missing', 'score the sealed pairs that an outside run did not answer as "no relation"')
    .action(async (project, { run, against, allowMissing = false, ...flags }) => {
      await workspace.open(project)
      const metric = getMetric(workspace, flags)
      const runIds = [run, against].filter((id) => id !== undefined)
      const lacking = await workspace.invoke('seal.lacking', { runIds })
      if (!allowMissing && lacking.length > 0 && lacking.every(({ canScore }) => canScore))
        throw new RelataError(
          'bad-input',
          `${lacking.map(({ message }) => message).join(' ')} No use was counted: give --allow-missing to score it so.`,
        )
      const {
        kind: _kind,
        comparison,
        ...use
      } = await workspace.invoke('seal.score', { runId: run, againstId: against, allowMissing })
      const seal = await workspace.invoke('seal.status', {})
      const runs = await workspace.invoke('runs.list', {})
      const { uses, openings, labelledBefore } = seal
      print({
        json: {
          ...toScoreJson(use, metric),
          ...(comparison && {
            against: toScoreJson(comparison.against, metric),
            test: computeEstimate(comparison.tests, metric),
          }),
          metric,
          uses,
          openings,
          labelledBefore,
          warnings: listSealWarnings(seal, runs),
        },
        text: paragraphs(
          `The sealed split has now been used ${plural(uses, 'time')}.`,
          ...describeUses(seal, runs, metric),
        ),
      })
    })
}

const toScoreJson = (system: SealedSystem, metric: Metric) => ({
  ...toTrainedJson(system),
  ...withTruePrecision(computeEstimate(system.estimates, metric), system, metric),
})

const toEventJson = (event: SealEvent) =>
  event.kind === 'scored' ? { ...toTrainedJson(event), estimates: correctEstimates(event) } : event

function describeUses(seal: SealView, runs: readonly RunView[], metric: Metric): string[] {
  const uses = listSealUses(seal, runs, metric)
  const warnings = listSealWarnings(seal, runs).join('\n')
  if (uses.length === 0) return [warnings]
  const rows = uses.flatMap(({ number, at, systems, testPairs, testFingerprint = '' }) =>
    systems.map(({ title, score }) => [
      String(number),
      at.slice(0, 10),
      title,
      String(testPairs),
      testFingerprint,
      ...prfCells(score),
      `${formatPercent(score.low)}–${formatPercent(score.high)}`,
    ]),
  )
  const tests = uses.flatMap(({ number, test }) =>
    test
      ? `Use ${number}: ${test.title} = ${signed(test.difference, 2)}, 95% interval ${signed(test.low, 2)} to ${signed(test.high, 2)}, p = ${formatP(test.p)}. ${test.conclusion}`
      : [],
  )
  const head = ['Use', 'Date', 'Run', 'Pairs', 'Sealed set', 'Precision', 'Recall', 'F1', '95% interval']
  const further = listFurtherScores(uses).map(({ number, title, name, score }) => [
    String(number),
    title,
    name,
    ...estimateCells(score),
  ])
  return [
    table(rows, head),
    tests.join('\n'),
    `Metric: ${describeMetric(metric)}.`,
    further.length > 0 ? table(further, ['Use', 'Run', 'Score', ...estimateColumns]) : '',
    warnings,
  ]
}
