/** Commands that set runs beside each other, take one apart, and write a report. */
import { Option } from '@commander-js/extra-typings'
import { RelataError } from '../../../../shared/errors.ts'
import type { Metric } from '../../../../shared/metrics/types.ts'
import { plural } from '../../../../shared/text.ts'
import {
  comparisonRounds,
  describeSealedAnswers,
  differenceKind,
} from '../../../../shared/views/comparison.ts'
import { getSystem, createClassNamer } from '../../../../shared/views/scores.ts'
import { comparisonText, slicesText } from './comparison-text.ts'
import {
  encodingOption,
  outOption,
  projectArgument,
  reportFormatOption,
  runOption,
  seedOption,
  under,
  wholeNumber,
  type Cli,
} from '../../options.ts'
import { paragraphs, warn } from '../../output.ts'
import { runScoresText } from './score-text.ts'
import { toRunJson } from '../training/run-json.ts'
import { getMetric, scoringCommand, type MetricFlags } from '../training/scoring-options.ts'

const sentencesPerPage = 20

export function addComparisonCommands(all: Cli): void {
  const cli = under('Comparisons and experiments', all)
  const { workspace, command, print } = cli
  const resampling = (name: string, summary: string) =>
    scoringCommand(cli, name, summary)
      .addOption(seedOption('the seed of the comparison'))
      .option(
        '--rounds <number>',
        'how many rounds the bootstrap and the randomisation test each take',
        wholeNumber(comparisonRounds.least, comparisonRounds.most),
        comparisonRounds.usual,
      )

  async function open(project: string, flags: MetricFlags): Promise<Metric> {
    await workspace.open(project)
    return getMetric(workspace, flags)
  }

  command('add-run', "score another system's predictions of the test pairs, and keep them as a run")
    .addArgument(projectArgument())
    .argument(
      '<file>',
      'lines of ID<TAB>LABEL[<TAB>CONFIDENCE], DocRED’s result.json, PubTator relation lines, or any labelled file',
    )
    .option('--name <name>', "the system's name; the file's if left out")
    .option('--format <id>', "the file's format; detected if left out")
    .addOption(encodingOption())
    .action(async (project, file, { name, format, encoding }) => {
      await workspace.open(project)
      const added = await workspace.invoke('runs.addOutside', { file, name, format, encoding })
      const { id, ...run } = added
      for (const warning of run.warnings) warn(warning)
      const answered = (run.testPairs - run.missing).toLocaleString('en')
      print({
        json: { run: id, ...toRunJson(run) },
        text: paragraphs(
          `Run ${id}: ${getSystem(run)}, which answers ${answered} of ${plural(run.testPairs, 'test pair')}.`,
          describeSealedAnswers(run),
          runScoresText(run),
        ),
      })
    })

  resampling('compare', 'test whether two runs differ, and list the sentences on which they do')
    .addOption(runOption())
    .requiredOption('--against <id>', 'the run to compare it with', wholeNumber(1))
    .addOption(
      new Option('--show <kind>', 'all differences, or those where only the first or second is right')
        .choices(differenceKind.options)
        .default('all' as const),
    )
    .option('--page <number>', `the page of sentences, of ${sentencesPerPage} each`, wholeNumber(1), 1)
    .action(async (project, { run, against, seed, rounds, show: kind, page, ...flags }) => {
      const runPair = { runId: run, againstId: against, metric: await open(project, flags) }
      const comparison = await workspace.invoke('scores.compare', { ...runPair, seed, rounds })
      const pages = Math.max(1, Math.ceil(comparison.differing[kind] / sentencesPerPage))
      if (page > pages) throw new RelataError('bad-input', `There is no page ${page}: the last is ${pages}.`)
      const slice = { kind, offset: (page - 1) * sentencesPerPage, limit: sentencesPerPage }
      const sentences = await workspace.invoke('scores.differences', { ...runPair, ...slice })
      const result = { run, against, ...comparison, page, pages, sentences }
      const nameClass = createClassNamer(await workspace.invoke('relations.list', {}))
      print({ json: result, text: comparisonText(result, nameClass) })
    })

  scoringCommand(
    cli,
    'slices',
    'score a run by distance, argument types, seen entity pairs, documents’ fields and its confidence',
  )
    .addOption(runOption())
    .action(async (project, { run, ...flags }) => {
      const sliced = await workspace.invoke('scores.slices', {
        runId: run,
        metric: await open(project, flags),
      })
      const nameClass = createClassNamer(await workspace.invoke('relations.list', {}))
      print({ json: { run, ...sliced }, text: slicesText(sliced, nameClass) })
    })

  resampling('report', 'write what the project has measured, as one page or as tables or charts')
    .addOption(reportFormatOption())
    .addOption(outOption())
    .option('--run <id>', 'the run to give in detail; the latest if left out', wholeNumber(1))
    .option('--against <id>', 'the run to compare it with; the one before it if left out', wholeNumber(1))
    .action(async (project, { format, out, run, against, seed, rounds, ...flags }) => {
      const chosen = { runId: run, againstId: against, metric: await open(project, flags) }
      const files = await workspace.invoke('scores.report', { ...chosen, format, path: out, seed, rounds })
      print({ json: { files }, text: files.join('\n') })
    })
}
