/** Commands that score term-pair methods on a project's facts. */
import { createRelationNamer } from '../../../../shared/relations.ts'
import { RelataError } from '../../../../shared/errors.ts'
import { formatPercent } from '../../../../shared/metrics/semeval.ts'
import { plural } from '../../../../shared/text.ts'
import * as views from '../../../../shared/views/terms.ts'
import { refuseToOverwriteInput } from '../../../features/common/overwriting.ts'
import { sharedSettings } from '../../../features/terms/plan.ts'
import { termMethods } from '../../../models/terms/catalogue.ts'
import {
  projectArgument,
  repeatedOption,
  reportFormatOption,
  seedOption,
  setOption,
  under,
  wholeNumber,
  type Cli,
} from '../../options.ts'
import { paragraphs, prfCells, table, warn } from '../../output.ts'
import { listSettings, settingsHelp } from '../../settings-help.ts'
import { openToTrain } from '../training/scoring-options.ts'

const termCommand = ({ command }: Cli, name: string, summary: string) =>
  command(name, summary)
    .addArgument(projectArgument())
    .option(
      '--vectors <source>',
      `${views.vectorSources.join(', ')}, or a word2vec, GloVe or fastText file; chosen to suit the project if left out`,
    )
    .addOption(setOption())
    .addOption(seedOption())
    .addHelpText('after', settingsHelp('method', termMethods))
    .addHelpText('after', () => listSettings('every method', sharedSettings))

export const relationCommand = (cli: Cli, name: string, summary: string) =>
  termCommand(cli, name, summary)
    .requiredOption('--relation <name>', 'the relation whose facts it learns from')
    .option('--method <id>', 'one of the methods below', 'combined')

export function addTermCommands(all: Cli): void {
  const cli = under('Term pairs', all)
  const { workspace, print } = cli

  relationCommand(
    cli,
    'terms',
    'score a term-pair method on a relation’s facts, by the paper’s protocol',
  ).action(async (project, flags) => {
    await openToTrain(workspace, project, flags.set)
    const { at: _at, ...result } = await workspace.invoke('terms.score', { ...flags, settings: flags.set })
    const { coverage, testFacts, testPairs, seconds } = result
    warnOfChoice(flags, result)
    warnOfLeftOut(coverage)
    print({
      json: result,
      text: paragraphs(
        table(
          [[result.relation, result.method, ...prfCells(result)]],
          ['Relation', 'Method', 'Precision', 'Recall', 'F1'],
        ),
        `${plural(coverage.heads, 'head')} and ${plural(coverage.tails, 'tail')}. Tested on ${plural(testFacts, 'fact')} among ${plural(testPairs, 'pair')}, in ${seconds.toFixed(1)} s.`,
        views.describeUnreachable(result) || false,
      ),
    })
  })

  termCommand(
    cli,
    'terms-table',
    'show the kept table of term-pair methods by relations, or fill, export or clear it',
  )
    .option('--run', 'score the paper’s methods first')
    .option('--method <id>', 'with --run, only this one of the methods below')
    .addOption(repeatedOption('--relation <name>', 'with --run, only this relation', String))
    .option('--seeds <number>', 'with --run, how many seeds', wholeNumber(1), 1)
    .option('--clear', 'forget the scores that are kept')
    .option('--out <path>', 'write the table there')
    .addOption(reportFormatOption())
    .action(async (project, { run, clear, out, format, relation: relations, set: settings, ...flags }) => {
      if (!run && (flags.vectors ?? flags.method ?? relations ?? settings) !== undefined)
        throw new RelataError(
          'bad-input',
          'Add --run to score methods; without it, the command shows the scores that are kept.',
        )
      if (out !== undefined && flags.vectors !== undefined) refuseToOverwriteInput(out, flags.vectors)
      await openToTrain(workspace, project, settings)
      if (clear) await workspace.invoke('terms.forget', {})
      if (run) {
        const { notes } = await workspace.invoke('terms.scoreAll', { ...flags, relations, settings })
        for (const note of notes) warn(note)
      }
      const files = out === undefined ? [] : await workspace.invoke('terms.export', { format, path: out })
      const kept = await workspace.invoke('terms.table', {})
      const nameRelation = createRelationNamer(await workspace.invoke('relations.list', {}))
      const shown = { ...kept, relations: kept.relations.map(nameRelation) }
      print({ json: { ...kept, files }, text: paragraphs(tableText(shown), files.join('\n')) })
    })
}

/** Says which vectors and settings were chosen for a command that named no vectors. */
export function warnOfChoice(
  flags: { readonly vectors?: string },
  { vectors, settings }: { readonly vectors?: string | null; readonly settings: object },
): void {
  if (flags.vectors !== undefined || !vectors) return
  const sets = Object.entries(settings).map(([key, value]) => ` --set ${key}=${String(value)}`)
  warn(`Went by what suits this project: --vectors ${vectors}${sets.join('')}`)
}

export function warnOfLeftOut(coverage: views.Coverage): void {
  const leftOut = views.describeLeftOut(coverage)
  if (leftOut) warn(leftOut)
}

function tableText({ relations, rows }: views.TermTable): string {
  if (rows.length === 0) return 'No method has been scored: add --run.'
  const figure = (f1: number | null | undefined) => (typeof f1 === 'number' ? formatPercent(f1) : '')
  const stale = relations.filter((_, column) => rows.some(({ cells }) => cells[column]?.stale))
  return paragraphs(
    table(
      rows.map(({ title, source, cells, meanF1 }) => [
        title,
        source,
        ...cells.map((cell) => figure(cell?.f1)),
        figure(meanF1),
      ]),
      ['Test F1', 'Vectors', ...relations, 'Mean'],
    ),
    stale.length > 0 && `Some were measured before the facts last changed: ${stale.join(', ')}.`,
    rows.some(({ outdated }) => outdated) && views.outdatedNote,
  )
}
