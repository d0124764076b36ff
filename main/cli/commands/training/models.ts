/** Commands that train and score models. */
import { Option } from '@commander-js/extra-typings'
import { RelataError } from '../../../../shared/errors.ts'
import { formatPercent } from '../../../../shared/metrics/semeval.ts'
import { describeDevelopmentUses, type DevelopmentRecord } from '../../../../shared/run-details.ts'
import { plural } from '../../../../shared/text.ts'
import {
  describeCost,
  hasEnoughTestPairs,
  unansweredBy,
  type TrainResult,
} from '../../../../shared/views/scores.ts'
import {
  encodingOption,
  projectArgument,
  seedOption,
  setOption,
  under,
  wholeNumber,
  type Cli,
} from '../../options.ts'
import { paragraphs, table, warn, warnIfUnconverged, type Printable } from '../../output.ts'
import { f1Cells, prfCells, runScoresText, scoreTable } from '../evaluation/score-text.ts'
import { toRunJson } from './run-json.ts'
import { modelsHelp, openToTrain } from './scoring-options.ts'

export function addModelCommands(cli: Cli): void {
  const { workspace, command, print } = under('Models', cli)
  command('score', "score answers against a key, by the rules of SemEval's scorer")
    .argument('<key>', 'lines of ID<TAB>LABEL, or any labelled file')
    .argument('<answers>', 'lines of ID<TAB>LABEL')
    .addOption(encodingOption())
    .action(async (key, answers, { encoding }) => {
      const { scores, classes, accuracy, coverage, warnings } = await workspace.jobs.run(null, 'scoreFiles', {
        key,
        answers,
        encoding,
      })
      for (const warning of warnings) warn(warning)
      const rows = classes.halfDirected.map((row) => [
        row.relation ?? '(no relation)',
        ...prfCells(row),
        String(row.gold),
      ])
      const official = `Official score (halfDirected macro F1): ${formatPercent(scores.halfDirected.macro.f1)}, with ${formatPercent(coverage)}% of the key answered.`
      print({
        json: { ...scores, classes, accuracy, coverage },
        text: paragraphs(
          table(rows, ['Relation', 'Precision', 'Recall', 'F1', 'In key']),
          scoreTable(scores),
          official,
        ),
      })
    })

  command('train', 'train a model on the training split, and score it on the test split')
    .addArgument(projectArgument())
    .requiredOption('--model <id>', 'one of the models below')
    .addOption(setOption())
    .addOption(seedOption())
    .option(
      '--labels <number>',
      'replay the Label queue for this many labels, and train on those',
      wholeNumber(1),
    )
    .addOption(
      new Option('--order <order>', 'the order of the replay; smart if left out').choices([
        'random',
        'smart',
      ] as const),
    )
    .option('--silver', 'train also on the pairs that hold a seed or an accepted fact')
    .option(
      '--assertions',
      "train and score on documents' assertions; the default where they outnumber the labels",
    )
    .option('--no-assertions', 'train and score on labels alone')
    .option('--estimate', 'only say how much time and memory it would take')
    .addHelpText('after', modelsHelp)
    .action(async (project, { model, set: settings, seed, labels, order, estimate, ...sources }) => {
      if (order !== undefined && labels === undefined)
        throw new RelataError('bad-input', '--order needs --labels.')
      await openToTrain(workspace, project, settings)
      const replay = labels === undefined ? undefined : { labels, order: order ?? 'smart' }
      const request = { model, settings, replay, silver: sources.silver, assertions: sources.assertions }
      if (estimate) {
        const cost = await workspace.invoke('runs.estimate', request)
        print({ json: { ...cost }, text: cost ? describeCost(cost) : 'There is nothing to train on.' })
      } else print(getReport(await workspace.invoke('runs.train', { ...request, seed })))
    })

  command('resume', 'go on with training that was stopped, from its last checkpoint')
    .addArgument(projectArgument())
    .argument('[id]', 'as runs lists it; the latest if left out')
    .option('--discard', 'delete the checkpoint instead')
    .action(async (project, given, { discard }) => {
      await workspace.open(project)
      const unfinished = await workspace.invoke('runs.unfinished', {})
      const id = unfinished.find((run) => given === undefined || run.id === given)?.id
      if (!id)
        throw new RelataError(
          'not-found',
          `${project} has no unfinished training${given ? ` "${given}"` : ''}.`,
        )
      if (discard) {
        await workspace.invoke('runs.discard', { id })
        print({ json: { discarded: id }, text: `Discarded ${id}.` })
      } else print(getReport(await workspace.invoke('runs.resume', { id })))
    })
}

function getReport({ id, curve, ...run }: TrainResult): Printable {
  warnIfUnconverged(run)
  const unanswered = unansweredBy({ id, ...run })
  if (unanswered) warn(unanswered)
  const silver = run.silverPairs ? ` and ${plural(run.silverPairs, 'silver label')}` : ''
  const text = paragraphs(
    `Run ${id}: ${run.model}, trained on ${plural(run.trainPairs, 'pair')}${silver} in ${run.seconds.toFixed(1)} s and tested on ${run.testPairs.toLocaleString('en')}.`,
    curve &&
      hasEnoughTestPairs(run) &&
      table(
        curve.map((point) => [String(point.labels), ...f1Cells(point.scores)]),
        ['Labels', 'Micro F1', 'Macro F1'],
      ),
    runScoresText(run),
    run.development && describeDevelopment(run.development),
  )
  return { json: { run: id, ...toRunJson(run), curve }, text }
}

function describeDevelopment(development: DevelopmentRecord): string {
  const { pairs, scores } = development
  return [
    scores &&
      `On the development split, of ${plural(pairs, 'pair')}: micro F1 ${formatPercent(scores.f1)}, macro F1 ${formatPercent(scores.macroF1)}.`,
    ...describeDevelopmentUses(development).map((use) => `${use.charAt(0).toUpperCase()}${use.slice(1)}.`),
  ]
    .filter(Boolean)
    .join('\n')
}
