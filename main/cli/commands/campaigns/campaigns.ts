/** Commands for several annotators. */
import { InvalidArgumentError } from '@commander-js/extra-typings'
import { RelataError } from '../../../../shared/errors.ts'
import type { RelationClass } from '../../../../shared/relations.ts'
import { plural } from '../../../../shared/text.ts'
import {
  annotatorName,
  describeFlag,
  describeFlags,
  describeHandOut,
  describeSettlement,
  describeInterval,
  describeMerge,
  formatCoefficient,
  type Agreement,
  type Disagreement,
  type CountedCoefficients,
} from '../../../../shared/views/campaigns.ts'
import { createClassNamer, type ClassNamer } from '../../../../shared/views/scores.ts'
import { parseLabel, spellLabel } from '../../../formats/common/labels.ts'
import { listDisagreements } from '../../../features/campaigns/handlers/shares.ts'
import { settle, settleByMajority } from '../../../features/campaigns/settle.ts'
import { disputedIds } from '../../../store/campaigns/annotations.ts'
import { readSettings } from '../../../store/settings.ts'
import { outOption, projectArgument, repeatedOption, under, wholeNumber, type Cli } from '../../options.ts'
import { paragraphs, table, warn } from '../../output.ts'

export function addTeamCommands(cli: Cli): void {
  const { workspace, command, print } = under('Several annotators', cli)
  command('share', 'write some pairs, without their labels, as a project for another annotator')
    .addArgument(projectArgument())
    .requiredOption('--annotator <name>', 'who will label them')
    .option('--pairs <number>', 'how many pairs', wholeNumber(1), 200)
    .option(
      '--overlap <number>',
      'how many of them somebody else labels too (default: a fifth)',
      wholeNumber(0),
    )
    .addOption(outOption())
    .action(async (project, { out, annotator, pairs, overlap }) => {
      await workspace.open(project)
      const share = await workspace.invoke('shares.handOut', { path: out, annotator, pairs, overlap })
      if (share.pairs < pairs)
        warn('The share is smaller than asked: the other pairs are labelled or handed out.')
      print({ json: share, text: `Wrote ${share.path}. ${describeHandOut(share)}` })
    })

  command('shares', 'list the shares that a project has handed out')
    .addArgument(projectArgument())
    .option('--recall <id>', 'put that share’s unlabelled pairs back in the queues first')
    .action(async (project, { recall }) => {
      await workspace.open(project)
      if (recall !== undefined) await workspace.invoke('shares.recall', { id: recall })
      const shares = await workspace.invoke('shares.list', {})
      const rows = shares.map(({ id, annotator, pairs, merged, recalled }) =>
        [id, annotator, pairs, merged, recalled ? 'recalled' : ''].map(String),
      )
      const text = table(rows, ['Share', 'Annotator', 'Pairs', 'Merged', ''])
      print({ json: { shares }, text: rows.length > 0 ? text : 'No share has been handed out.' })
    })

  command('merge', 'take in the labels of a share that has come back')
    .addArgument(projectArgument())
    .argument('<share>', 'the file that the annotator sent back')
    .action(async (project, path) => {
      await workspace.open(project)
      const report = await workspace.invoke('shares.merge', { path })
      for (const note of report.notes) warn(note)
      const flags = report.flags.map((flag) => `  Pair ${flag.pairId}, ${describeFlag(flag)}`)
      print({
        json: report,
        text: paragraphs(
          `${describeMerge(report)} ${leftToSettle(report.disagreements)}`,
          flags.length > 0 && [describeFlags(report), ...flags].join('\n'),
        ),
      })
    })

  command('agreement', 'measure how far the annotators agree: Cohen’s κ and Krippendorff’s α')
    .addArgument(projectArgument())
    .option('--annotators <names...>', 'only among these')
    .option('--table <path>', 'also write each annotator’s label of each shared pair, as CSV')
    .action(async (project, { annotators, table: path }) => {
      await workspace.open(project)
      if (path !== undefined) await workspace.invoke('team.table', { path, annotators })
      const agreement = await workspace.invoke('team.agreement', { annotators })
      print({
        json: agreement,
        text: describeAgreement(agreement, createClassNamer(await workspace.invoke('relations.list', {}))),
      })
    })

  command('disagreements', 'list the pairs whose annotators differ, and that nobody has adjudicated')
    .addArgument(projectArgument())
    .option('--limit <number>', 'list so many at most', wholeNumber(0))
    .action(async (project, { limit }) => {
      const { store } = await workspace.open(project)
      const disagreements = listDisagreements(store, limit)
      const count = disputedIds(store).length
      const { negativeLabel } = readSettings(store)
      const listed = disagreements.map((each) => describeDisagreement(each, negativeLabel))
      print({ json: { count, disagreements }, text: paragraphs(...listed, leftToSettle(count)) })
    })

  command('settle', 'adjudicate disagreements')
    .addArgument(projectArgument())
    .addOption(repeatedOption('--pair <id>', 'a pair, as disagreements lists it', wholeNumber(1)))
    .option('--all', 'every disagreement, with --with')
    .option('--majority', 'take the label that most annotators gave; ties stay open')
    .option('--with <annotator>', 'take this annotator’s label')
    .addOption(repeatedOption('--label <label>', 'or give one, such as "wrote(e2,e1)" or Other', getClass))
    .option('--annotator <name>', 'who adjudicates', 'me')
    .action(async (project, { pair: pairIds, all, majority, ...said }) => {
      const side = said.with ?? said.label
      const annotator = annotatorName.parse(said.annotator)
      if (majority) {
        if (side !== undefined)
          throw new RelataError('bad-input', 'Give only one of --majority, --with and --label.')
        const { store } = await workspace.open(project)
        const settlement = settleByMajority(store, { pairIds, annotator })
        print({
          json: { ...settlement, disagreements: disputedIds(store).length },
          text: describeSettlement(settlement),
        })
        return
      }
      if (side === undefined || (said.with !== undefined && said.label))
        throw new RelataError('bad-input', 'Give either --with or --label, or else --majority.')
      if (all ? pairIds || said.label : !pairIds)
        throw new RelataError('bad-input', 'Give either --pair, or --all and --with.')
      const { store } = await workspace.open(project)
      const settled = settle(store, { pairIds, side, annotator })
      const disagreements = disputedIds(store).length
      print({
        json: { settled, disagreements },
        text: `Settled ${plural(settled, 'pair')}. ${leftToSettle(disagreements)}`,
      })
    })
}

function getClass(label: string): RelationClass {
  try {
    return parseLabel(label).relationClass
  } catch {
    throw new InvalidArgumentError('It should be a relation, with (e2,e1) after it if it is reversed.')
  }
}

const leftToSettle = (count: number) =>
  count === 0 ? 'No disagreement is open.' : `${plural(count, 'disagreement is', 'disagreements are')} open.`

function describeAgreement(agreement: Agreement, nameClass: ClassNamer): string {
  const { annotators, pairs, agreed, intervals, relations, couples } = agreement
  if (pairs === 0)
    return 'No pair has been labelled by two annotators: merge a share that has an overlap, or import with --annotator.'
  const head = ['Pairs', 'Agreed', 'κ', 'α']
  const cells = (row: CountedCoefficients) => [
    String(row.pairs),
    String(row.agreed),
    ...[row.kappa, row.alpha].map(formatCoefficient),
  ]
  const overall = (['kappa', 'alpha'] as const).map((name) => [
    name === 'kappa' ? 'Cohen’s κ' : 'Krippendorff’s α',
    formatCoefficient(agreement[name]),
    intervals[name] ? describeInterval(intervals[name]) : '',
  ])
  return paragraphs(
    `${new Intl.ListFormat('en-GB').format(annotators)} agree on ${agreed.toLocaleString('en')} of ${plural(pairs, 'pair')}. ${leftToSettle(agreement.disagreements)}`,
    table(overall),
    table(
      relations.map((row) => [nameClass({ relation: row.relation, reversed: false }), ...cells(row)]),
      ['Relation', ...head],
    ),
    couples.length > 1 &&
      table(
        couples.map((row) => [row.first, row.second, ...cells(row)]),
        ['Annotators', '', ...head],
      ),
  )
}

function describeDisagreement(
  { pairId, text, first, second, opinions }: Disagreement,
  negativeLabel: string,
) {
  const said = opinions.map(
    ({ annotator, verdicts: relationClasses }) =>
      `  ${annotator}: ${relationClasses.map((relationClass) => spellLabel(relationClass, { negativeLabel })).join(', ')}`,
  )
  return [`Pair ${pairId}: e1 "${first.text}", e2 "${second.text}"`, `  ${text}`, ...said].join('\n')
}
