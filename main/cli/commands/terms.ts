/** Commands that score term-pair methods on a project's facts, and ask them about new pairs. */
import { Option } from '@commander-js/extra-typings'
import { RelataError } from '../../../shared/errors.ts'
import { formatPercent } from '../../../shared/metrics/semeval.ts'
import { normalise, plural } from '../../../shared/text.ts'
import { reportFormat } from '../../../shared/views/comparison.ts'
import * as views from '../../../shared/views/terms.ts'
import { termMethods } from '../../models/terms/catalogue.ts'
import { projectArgument, setOption, wholeNumber, type Cli } from '../options.ts'
import { paragraphs, prfCells, table, warn } from '../output.ts'
import { openToTrain, seedOption } from './scoring-options.ts'

interface SetupFlags {
  readonly relation: string
  readonly method: string
  readonly vectors?: string
  readonly set?: Record<string, string>
  readonly seed: number
}

const methodIds = `one of ${termMethods.map(({ id }) => id).join(', ')}`
const headOption = () => new Option('--head <name>', 'the term that is given, as the head').conflicts('tail')
const tailOption = () => new Option('--tail <name>', 'the term that is given, as the tail')
const limitOption = (usual: number) =>
  new Option('--limit <number>', 'how many, up to 1,000').argParser(wholeNumber(1)).default(usual)

export function addTermCommands({ workspace, command, print }: Cli): void {
  const termCommand = (name: string, summary: string) =>
    command(name, summary)
      .addArgument(projectArgument())
      .option(
        '--vectors <source>',
        `${views.vectorSources.join(', ')}, or a word2vec, GloVe or fastText file`,
      )
      .addOption(setOption())
      .addOption(seedOption())

  const relationCommand = (name: string, summary: string) =>
    termCommand(name, summary)
      .requiredOption('--relation <name>', 'the relation whose facts it learns from')
      .option('--method <id>', methodIds, 'combined')

  const questionCommand = (name: string, summary: string, limit: number) =>
    relationCommand(name, summary)
      .addOption(headOption())
      .addOption(tailOption())
      .addOption(limitOption(limit))

  /** Gives the term that is named, if one is. */
  async function fit(project: string, flags: SetupFlags & Partial<Record<views.Role, string>>) {
    await openToTrain(workspace, project, flags.set)
    const { coverage, relation } = await workspace.invoke('terms.fit', { ...flags, settings: flags.set })
    warnOfLeftOut(coverage)
    const role = flags.head === undefined ? 'tail' : 'head'
    const query = flags[role]
    if (query === undefined) return undefined
    const found = await workspace.invoke('terms.search', { query, role, limit: 5 })
    const [best] = found
    if (best && (found.length === 1 || normalise(best.name) === normalise(query))) return best
    const hint = best
      ? `; did you mean ${found.map(({ name }) => `"${name}"`).join(' or ')}?`
      : ' that the method knows.'
    throw new RelataError('not-found', `"${query}" is no ${role} of "${relation}"${hint}`)
  }

  async function fitAbout(project: string, flags: Parameters<typeof fit>[1]) {
    if (flags.head === undefined && flags.tail === undefined)
      throw new RelataError('bad-input', 'Name a term with --head or --tail.')
    return (await fit(project, flags))!
  }

  relationCommand('terms', 'score a term-pair method on a relation’s facts, by the paper’s protocol').action(
    async (project, flags) => {
      await openToTrain(workspace, project, flags.set)
      const { at: _at, ...result } = await workspace.invoke('terms.score', { ...flags, settings: flags.set })
      const { coverage, testFacts, testPairs, seconds } = result
      warnOfLeftOut(coverage)
      print({
        json: result,
        text: paragraphs(
          table(
            [[result.relation, result.method, ...prfCells(result)]],
            ['Relation', 'Method', 'Precision', 'Recall', 'F1'],
          ),
          `${plural(coverage.heads, 'head')} and ${plural(coverage.tails, 'tail')}. Tested on ${plural(testFacts, 'fact')} among ${plural(testPairs, 'pair')}, in ${seconds.toFixed(1)} s.`,
        ),
      })
    },
  )

  termCommand(
    'terms-table',
    'show the kept table of term-pair methods by relations, or fill, export or clear it',
  )
    .option('--run', 'score the paper’s methods first')
    .option('--method <id>', `with --run, only this method: ${methodIds}`)
    .option(
      '--relation <name>',
      'with --run, only this relation; may be repeated',
      (name, names?: string[]) => [...(names ?? []), name],
    )
    .option('--seeds <number>', 'with --run, how many seeds', wholeNumber(1), 1)
    .option('--clear', 'forget the scores that are kept')
    .option('--out <path>', 'write the table there')
    .addOption(
      new Option('--format <format>', 'html is one file; the others fill a folder')
        .choices(reportFormat.options)
        .default('html' as const),
    )
    .action(async (project, { run, clear, out, format, relation: relations, set: settings, ...flags }) => {
      if (!run && (flags.vectors ?? flags.method ?? relations ?? settings) !== undefined)
        throw new RelataError(
          'bad-input',
          'Add --run to score methods; without it, the command shows the scores that are kept.',
        )
      await openToTrain(workspace, project, settings)
      if (clear) await workspace.invoke('terms.forget', {})
      if (run)
        for (const note of (await workspace.invoke('terms.scoreAll', { ...flags, relations, settings }))
          .notes)
          warn(note)
      const files = out === undefined ? [] : await workspace.invoke('terms.export', { format, path: out })
      const kept = await workspace.invoke('terms.table', {})
      print({ json: { ...kept, files }, text: paragraphs(tableText(kept), files.join('\n')) })
    })

  questionCommand('terms-ask', 'list a term’s likeliest partners in a relation', 20).action(
    async (project, flags) => {
      const term = await fitAbout(project, flags)
      const answers = await workspace.invoke('terms.ask', { about: term, limit: flags.limit })
      const rows = answers.map((pair) => [...pairCells(pair), pair.status ?? 'new'])
      print({ json: { term, answers }, text: table(rows, ['Head', 'Tail', 'Confidence', 'Status']) })
    },
  )

  questionCommand(
    'terms-neighbours',
    'list a term’s neighbours by its own vector, and in the method’s space',
    10,
  ).action(async (project, flags) => {
    const term = await fitAbout(project, flags)
    const near = await workspace.invoke('terms.neighbours', { term, limit: flags.limit })
    const list = (terms: views.Neighbours['before'], title: string, absence: string) =>
      terms
        ? table(
            terms.map(({ name, role, similarity }) => [name, role, similarity.toFixed(3)]),
            [title, 'Side', 'Cosine'],
          )
        : absence
    print({
      json: { term, ...near },
      text: paragraphs(
        list(near.before, 'Before', 'The terms have no vectors.'),
        list(near.after, 'After', 'This method makes no space of its own.'),
      ),
    })
  })

  relationCommand('terms-map', 'list the terms’ places on a flat map of the method’s space')
    .option('--before', 'map their own vectors instead')
    .action(async (project, flags) => {
      await fit(project, flags)
      const map = await workspace.invoke('terms.map', { stage: flags.before ? 'before' : 'after' })
      if (!map)
        throw new RelataError(
          'bad-input',
          flags.before
            ? 'The terms have no vectors to map.'
            : `${flags.method} makes no space of its own: try --before.`,
        )
      const rows = map.points.map(({ name, role, x, y }) => [name, role, x.toFixed(4), y.toFixed(4)])
      print({ json: map, text: table(rows, ['Term', 'Side', 'x', 'y']) })
    })

  questionCommand('terms-propose', 'add the likeliest new pairs to the relation’s pending facts', 50)
    .option('--dry-run', 'only list them')
    .action(async (project, flags) => {
      const about = await fit(project, flags)
      const facts = await workspace.invoke(flags.dryRun ? 'terms.best' : 'terms.propose', {
        about,
        limit: flags.limit,
      })
      const rows = facts.map((pair) => [
        ...pairCells(pair),
        views.describeNearest({ nearest: pair.nearest.slice(0, 1) }),
      ])
      print({
        json: { facts },
        text: paragraphs(
          facts.length > 0 && table(rows, ['Head', 'Tail', 'Confidence', 'Nearest known fact']),
          `${flags.dryRun ? 'Found' : 'Proposed'} ${plural(facts.length, 'new pair')}.`,
        ),
      })
    })
}

const pairCells = ({ head, tail, confidence }: views.ScoredPair) => [
  head,
  tail,
  formatPercent(100 * confidence),
]

function warnOfLeftOut(coverage: views.Coverage): void {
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
  )
}
