/** Commands that train, apply and score models. */
import { Option } from '@commander-js/extra-typings'
import { RelataError } from '../../../shared/errors.ts'
import { formatPercent } from '../../../shared/metrics/semeval.ts'
import { plural } from '../../../shared/text.ts'
import type { RunView } from '../../../shared/views/scores.ts'
import { learners } from '../../models/catalogue.ts'
import { scoreFiles } from '../../services/files.ts'
import { encodingOption, outOption, projectArgument, setOption, wholeNumber, type Cli } from '../options.ts'
import { prfCells, scoreTable, table, warn, warnOfLosses } from '../output.ts'

const f1Cells = (scores: RunView['scores']) =>
  scores ? [scores.halfDirected.micro.f1, scores.halfDirected.macro.f1].map(formatPercent) : ['', '']

export function addModelCommands({ workspace, command, print }: Cli): void {
  command('score', "score answers against a key, by the rules of SemEval's scorer")
    .argument('<key>', 'lines of ID<TAB>LABEL, or any labelled file')
    .argument('<answers>', 'lines of ID<TAB>LABEL')
    .addOption(encodingOption())
    .action(async (key, answers, { encoding }) => {
      const { scores, classes, accuracy, coverage, warnings } = await scoreFiles(workspace.jobs, {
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
        text: [
          table(rows, ['Relation', 'Precision', 'Recall', 'F1', 'In key']),
          scoreTable(scores),
          official,
        ].join('\n\n'),
      })
    })

  command('train', 'train a model on the training split, and score it on the test split')
    .addArgument(projectArgument())
    .requiredOption('--model <id>', `one of ${learners.map(({ id }) => id).join(', ')}`)
    .addOption(setOption())
    .option('--seed <number>', 'the random seed', wholeNumber(0), 1)
    .option(
      '--labels <number>',
      'replay the Label queue for so many labels, and train on those',
      wholeNumber(1),
    )
    .addOption(
      new Option('--order <order>', 'the order of the replay; smart if left out').choices([
        'random',
        'smart',
      ] as const),
    )
    .action(async (project, { model, set: settings, seed, labels, order }) => {
      if (order !== undefined && labels === undefined)
        throw new RelataError('bad-input', '--order needs --labels.')
      await workspace.open(project)
      const replay = labels === undefined ? undefined : { labels, order: order ?? 'smart' }
      const { id, curve, ...run } = await workspace.invoke('runs.train', { model, settings, seed, replay })
      const parts = [
        `Run ${id}: ${model}, trained on ${plural(run.trainPairs, 'pair')} in ${run.seconds.toFixed(1)} s and tested on ${run.testPairs.toLocaleString('en')}.`,
        curve &&
          table(
            curve.map((point) => [String(point.labels), ...f1Cells(point.scores)]),
            ['Labels', 'Micro F1', 'Macro F1'],
          ),
        run.scores && scoreTable(run.scores),
      ]
      print({ json: { run: id, ...run, curve }, text: parts.filter(Boolean).join('\n\n') })
    })

  command('runs', "list a project's runs")
    .addArgument(projectArgument())
    .action(async (project) => {
      await workspace.open(project)
      const runs = await workspace.invoke('runs.list', {})
      const rows = runs.map((run) => [
        String(run.id),
        run.model,
        String(run.trainPairs),
        String(run.testPairs),
        ...f1Cells(run.scores),
      ])
      print({
        json: { runs },
        text: table(rows, ['Run', 'Model', 'Trained on', 'Tested on', 'Micro F1', 'Macro F1']),
      })
    })

  command('predict', 'apply a run to a file of any format that can be imported')
    .addArgument(projectArgument())
    .argument('<file>')
    .requiredOption('--run <id>', 'the number that train printed', wholeNumber(1))
    .option('--format <id>', 'the format to write', 'answers')
    .addOption(outOption())
    .option('--from <id>', "the file's format; detected if left out")
    .addOption(encodingOption())
    .action(async (project, file, { run, format, out, from, encoding }) => {
      await workspace.open(project)
      const report = await workspace.invoke('runs.predict', {
        runId: run,
        file,
        fileFormat: from,
        encoding,
        format,
        path: out,
      })
      for (const problem of report.problems) warn(problem)
      // That answers hold no text is what they are for.
      if (format !== 'answers') warnOfLosses(report, format)
      print({ json: report, text: `Wrote predictions for ${plural(report.pairs, 'pair')} to ${out}.` })
    })
}
