/** Commands that fit a term-pair method on all of a relation's facts, and ask it about terms and new pairs. */
import { Option } from '@commander-js/extra-typings'
import { RelataError } from '../../../../shared/errors.ts'
import { normalise, plural } from '../../../../shared/text.ts'
import * as views from '../../../../shared/views/terms.ts'
import { under, wholeNumber, type Cli } from '../../options.ts'
import { paragraphs, table } from '../../output.ts'
import { openToTrain } from '../training/scoring-options.ts'
import { relationCommand, warnOfChoice, warnOfLeftOut } from './scores.ts'

interface SetupFlags {
  readonly relation: string
  readonly method: string
  readonly vectors?: string
  readonly set?: Record<string, string>
  readonly seed: number
}

const headOption = () => new Option('--head <name>', 'the term that is given, as the head').conflicts('tail')
const tailOption = () => new Option('--tail <name>', 'the term that is given, as the tail')
const limitOption = (usual: number) =>
  new Option('--limit <number>', 'how many to list, up to 1,000')
    .argParser(wholeNumber(1, 1000))
    .default(usual)

export function addTermQuestionCommands(all: Cli): void {
  const cli = under('Term pairs', all)
  const { workspace, print } = cli

  const questionCommand = (name: string, summary: string, limit: number) =>
    relationCommand(cli, name, summary)
      .addOption(headOption())
      .addOption(tailOption())
      .addOption(limitOption(limit))

  /** Fits the method, and gives the term that --head or --tail names, if either is given. */
  async function fit(project: string, flags: SetupFlags & Partial<Record<views.Role, string>>) {
    await openToTrain(workspace, project, flags.set)
    const { coverage, relation, setup } = await workspace.invoke('terms.fit', {
      ...flags,
      settings: flags.set,
    })
    warnOfChoice(flags, setup)
    warnOfLeftOut(coverage)
    const role = flags.head === undefined ? 'tail' : 'head'
    const query = flags[role]
    if (query === undefined) return undefined
    const found = await workspace.invoke('terms.search', { query, role, limit: 5 })
    const [best] = found
    if (best && (found.length === 1 || normalise(best.name) === normalise(query))) return best
    const names = found.map(({ name }) => `"${name}"`).join(' or ')
    throw new RelataError(
      'not-found',
      best
        ? `"${query}" is no ${role} of "${relation}"; did you mean ${names}?`
        : await workspace.invoke('terms.explain', { query, role }),
    )
  }

  async function fitAbout(project: string, flags: Parameters<typeof fit>[1]) {
    const term = (flags.head ?? flags.tail) === undefined ? undefined : await fit(project, flags)
    if (!term) throw new RelataError('bad-input', 'Name a term with --head or --tail.')
    return term
  }

  questionCommand('terms-ask', 'list a term’s likeliest partners in a relation', 20).action(
    async (project, flags) => {
      const term = await fitAbout(project, flags)
      const answers = await workspace.invoke('terms.ask', { about: term, limit: flags.limit })
      const rows = answers.map((pair, index) => [...pairCells(pair, index), pair.status ?? 'new'])
      print({ json: { term, answers }, text: table(rows, ['Head', 'Tail', 'Rank', 'Status']) })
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

  relationCommand(cli, 'terms-map', 'list the terms’ places on a flat map of the method’s space')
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
      const rows = facts.map((pair, index) => [
        ...pairCells(pair, index),
        views.describeNearest({ nearest: pair.nearest.slice(0, 1) }),
      ])
      print({
        json: { facts },
        text: paragraphs(
          facts.length > 0 && table(rows, ['Head', 'Tail', 'Rank', 'Nearest known fact']),
          `${flags.dryRun ? 'Found' : 'Proposed'} ${plural(facts.length, 'new pair')}.`,
          facts.length === 0 && views.nothingNew,
        ),
      })
    })
}

/** The pairs come best first. A method's confidence is no probability, so only its rank is shown. */
const pairCells = ({ head, tail }: Pick<views.ScoredPair, 'head' | 'tail'>, index: number) => [
  head,
  tail,
  String(index + 1),
]
