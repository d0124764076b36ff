/** Commands that run experiments, and show those that a project keeps. */
import { Option } from '@commander-js/extra-typings'
import { RelataError } from '../../../../shared/errors.ts'
import type { ExperimentKind } from '../../../../shared/experiments.ts'
import { formatPercent } from '../../../../shared/metrics/semeval.ts'
import { plural } from '../../../../shared/text.ts'
import { nameDesign } from '../../../../shared/views/episodes.ts'
import { describeMetric } from '../../../../shared/views/report-sections.ts'
import {
  describeForecast,
  experimentTitles,
  repeats,
  usualMoreLabels,
  type ExperimentView,
} from '../../../../shared/views/experiments.ts'
import { seedOption, setOption, under, wholeNumber, type Cli } from '../../options.ts'
import { paragraphs, table, warnIfUnconverged, type Printable } from '../../output.ts'
import { addBagsCommand } from './bags.ts'
import { addEpisodesCommands, formatEpisodes } from './episodes.ts'
import { prfCells } from './score-text.ts'
import {
  getMetric,
  modelOption,
  modelsHelp,
  openToTrain,
  scoringCommand,
  type MetricFlags,
} from '../training/scoring-options.ts'
import { toTrainedJson } from '../training/run-json.ts'
import { addSealCommands } from './seal.ts'
import { addSuspectCommands } from './suspects.ts'

const moreOption = () =>
  new Option('--more <number>', 'how many further labels a curve’s forecast is for')
    .argParser(wholeNumber(1))
    .default(usualMoreLabels)

export function addExperimentsCommands(all: Cli): void {
  const cli = under('Comparisons and experiments', all)
  const { workspace, print } = cli

  const experimentCommand = (name: string, summary: string) =>
    scoringCommand(cli, name, summary)
      .addOption(modelOption())
      .addOption(setOption())
      .addOption(seedOption())
      .addHelpText('after', modelsHelp)

  async function show(id: number, options: ShowOptions) {
    const view = await workspace.invoke('experiments.show', {
      id,
      metric: getMetric(workspace, options),
      more: options.more,
    })
    if (!view) throw new RelataError('not-found', `The project has no experiment ${id}.`)
    warnIfUnconverged(view)
    print(view.kind === 'episodes' ? formatEpisodes(view) : getReport(view))
  }

  async function run(kind: ExperimentKind, project: string, count: number, options: Options) {
    const { model, set: settings, seed } = options
    await openToTrain(workspace, project, settings)
    const { id } = await workspace.invoke('experiments.run', { kind, model, settings, seed, repeats: count })
    await show(id, options)
  }

  experimentCommand('cross-validate', 'score a model on folds of the training split, divided by passage')
    .option('--folds <number>', 'how many folds', wholeNumber(0), repeats.folds.usual)
    .action((project, options) => run('folds', project, options.folds, options))

  experimentCommand('seeds', 'train a model with several seeds, and give the spread of its test scores')
    .option('--count <number>', 'how many seeds, from --seed on', wholeNumber(0), repeats.seeds.usual)
    .action((project, options) => run('seeds', project, options.count, options))

  experimentCommand('curve', 'trace F1 against the number of labels, and forecast what more would give')
    .option('--draws <number>', 'how many random draws of each size', wholeNumber(0), repeats.curve.usual)
    .addOption(moreOption())
    .action((project, options) => run('curve', project, options.draws, options))

  addEpisodesCommands(cli, (id) => show(id, {}))

  scoringCommand(cli, 'experiments', 'list the experiments that a project keeps, or show one again')
    .argument('[id]', 'the one to show', wholeNumber(1))
    .addOption(moreOption())
    .option('--delete', 'delete it permanently instead')
    .action(async (project, id, options) => {
      if (id === undefined && options.delete)
        throw new RelataError('bad-input', '--delete needs the id of an experiment.')
      await workspace.open(project)
      if (id === undefined) {
        const experiments = await workspace.invoke('experiments.list', {
          metric: getMetric(workspace, options),
        })
        const rows = experiments.map((each) => [
          String(each.id),
          ...(each.kind === 'episodes'
            ? [
                `${nameDesign(each.design)} (accuracy)`,
                each.system ?? each.model,
                '',
                formatPercent(each.accuracy),
              ]
            : [experimentTitles[each.kind], each.model, String(each.trainPairs), formatPercent(each.f1)]),
        ])
        const text =
          rows.length > 0
            ? table(rows, ['Experiment', 'Kind', 'Model', 'Labels', 'F1'])
            : 'There is no experiment yet: run cross-validate, seeds, curve or episodes.'
        print({ json: { experiments }, text })
      } else if (options.delete) {
        await workspace.invoke('experiments.delete', { id })
        print({ json: { deleted: id }, text: `Deleted experiment ${id}.` })
      } else await show(id, options)
    })

  addBagsCommand(cli)
  addSealCommands(cli)
  addSuspectCommands(cli)
}

interface ShowOptions extends MetricFlags {
  readonly more?: number
}

interface Options extends ShowOptions {
  readonly model: string
  readonly set?: Record<string, string>
  readonly seed: number
}

function getReport(view: ExperimentView): Printable {
  const { id, ...rest } = view
  const heading = [
    `Experiment ${id}: ${experimentTitles[view.kind].toLowerCase()} of ${view.model}, on ${plural(view.trainPairs, 'label')} (data ${view.fingerprint}).`,
    `Scored on: ${view.split}. Metric: ${describeMetric(view.metric)}.`,
  ]
  return {
    json: { experiment: id, ...toTrainedJson(rest) },
    text: paragraphs(heading.join('\n'), ...getDetails(view)),
  }
}

function getDetails(view: ExperimentView): string[] {
  if (view.kind === 'curve') {
    const rows = view.points.map(({ trainPairs, mean, deviation, min, max }) => [
      String(trainPairs),
      ...[mean, deviation, min, max].map(formatPercent),
    ])
    return [
      table(rows, ['Labels', 'Mean F1', 'Deviation', 'Lowest', 'Highest']),
      view.forecast ? describeForecast(view.forecast) : view.refusal,
    ]
  }
  const rows = view.fits.map((fit, index) => [
    ...[view.kind === 'folds' ? index + 1 : fit.seed, fit.trainPairs, fit.testPairs].map(String),
    ...prfCells(fit),
  ])
  const { mean, deviation, min, max } = view.spread
  const lines = [
    `Mean F1 ${formatPercent(mean)}, standard deviation ${formatPercent(deviation)}, from ${formatPercent(min)} to ${formatPercent(max)}.`,
  ]
  if (view.kind === 'folds') {
    const { f1, low, high } = view.pooled
    lines.push(`Pooled F1 ${formatPercent(f1)}, 95% interval ${formatPercent(low)}–${formatPercent(high)}.`)
  }
  const unit = view.kind === 'folds' ? 'Fold' : 'Seed'
  return [table(rows, [unit, 'Trained on', 'Tested on', 'Precision', 'Recall', 'F1']), lines.join('\n')]
}
