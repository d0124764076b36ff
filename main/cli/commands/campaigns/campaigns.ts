/** Commands for several annotators. */
import { InvalidArgumentError, Option } from '@commander-js/extra-typings'
import { RelataError } from '../../../../shared/errors.ts'
import type { RelationClass } from '../../../../shared/relations.ts'
import { plural } from '../../../../shared/text.ts'
import {
  annotatorName,
  describeFlag,
  describeFlags,
  describeHandOut,
  describeSettlement,
  countItems,
  describeFixes,
  nameItem,
  describeMerge,
} from '../../../../shared/views/campaigns.ts'
import { createClassNamer } from '../../../../shared/views/scores.ts'
import { parseLabel } from '../../../formats/common/labels.ts'
import { listDisagreements } from '../../../features/campaigns/handlers/shares.ts'
import { listSentenceDisagreements } from '../../../features/campaigns/sentences/disputes.ts'
import { settle, settleByMajority } from '../../../features/campaigns/settle.ts'
import { disputedIds } from '../../../store/campaigns/annotations.ts'
import { listDisputedSentences } from '../../../store/campaigns/markings.ts'
import type { Store } from '../../../store/store.ts'
import { readSettings } from '../../../store/settings.ts'
import { outOption, projectArgument, repeatedOption, under, wholeNumber, type Cli } from '../../options.ts'
import { paragraphs, table, warn } from '../../output.ts'
import {
  describeAgreement,
  describeDisagreement,
  describeSentenceDisagreement,
  leftToSettle,
} from './descriptions.ts'

const countDisagreements = (store: Store) => disputedIds(store).length + listDisputedSentences(store).length

export function addTeamCommands(cli: Cli): void {
  const { workspace, command, print } = under('Several annotators', cli)
  command('share', 'write some pairs or sentences, without their labels, as a project for another annotator')
    .addArgument(projectArgument())
    .requiredOption('--annotator <name>', 'who will label them')
    .option('--pairs <number>', 'how many pairs', wholeNumber(1), 200)
    .addOption(
      new Option('--sentences <number>', 'or so many sentences, to check for entities')
        .argParser(wholeNumber(1))
        .conflicts('pairs'),
    )
    .option(
      '--overlap <number>',
      'how many of them somebody else labels too (default: a fifth)',
      wholeNumber(0),
    )
    .addOption(outOption())
    .action(async (project, { out, annotator, pairs, sentences, overlap }) => {
      await workspace.open(project)
      const size = sentences === undefined ? { pairs } : { sentences }
      const share = await workspace.invoke('shares.handOut', { path: out, annotator, ...size, overlap })
      if (countItems(share) < (sentences ?? pairs))
        warn(`The share is smaller than asked: the other ${nameItem(share)}s are labelled or handed out.`)
      print({ json: share, text: `Wrote ${share.path}. ${describeHandOut(share)}` })
    })

  command('shares', 'list the shares that a project has handed out')
    .addArgument(projectArgument())
    .option('--recall <id>', 'put that share’s unlabelled pairs back in the queues first')
    .action(async (project, { recall }) => {
      await workspace.open(project)
      if (recall !== undefined) await workspace.invoke('shares.recall', { id: recall })
      const shares = await workspace.invoke('shares.list', {})
      const rows = shares.map(({ id, annotator, pairs, sentences, merged, recalled }) =>
        [id, annotator, pairs, sentences, merged, recalled ? 'recalled' : ''].map(String),
      )
      const text = table(rows, ['Share', 'Annotator', 'Pairs', 'Sentences', 'Merged', ''])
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
          report.fixes > 0 && `${describeFixes(report)} The command "fixes" lists them.`,
        ),
      })
    })

  command('agreement', 'measure how far the annotators agree: Cohen’s κ, Krippendorff’s α, and F1 on spans')
    .addArgument(projectArgument())
    .option('--annotators <names...>', 'only among these')
    .option('--table <path>', 'also write each annotator’s label of each shared pair, as CSV')
    .option(
      '--span-table <path>',
      'also write each annotator’s type of each span of a shared sentence, as CSV',
    )
    .action(async (project, { annotators, table: path, spanTable }) => {
      await workspace.open(project)
      if (path !== undefined) await workspace.invoke('team.table', { path, annotators })
      if (spanTable !== undefined)
        await workspace.invoke('team.table', { path: spanTable, annotators, items: 'spans' })
      const agreement = await workspace.invoke('team.agreement', { annotators })
      print({
        json: agreement,
        text: describeAgreement(agreement, createClassNamer(await workspace.invoke('relations.list', {}))),
      })
    })

  command(
    'disagreements',
    'list the pairs and sentences whose annotators differ, and that nobody has adjudicated',
  )
    .addArgument(projectArgument())
    .option('--limit <number>', 'list so many at most', wholeNumber(0))
    .action(async (project, { limit }) => {
      const { store } = await workspace.open(project)
      const disagreements = listDisagreements(store, limit)
      const count = disputedIds(store).length
      const { negativeLabel } = readSettings(store)
      const listed = disagreements.map((each) => describeDisagreement(each, negativeLabel))
      const { count: sentenceCount, items: sentences } = listSentenceDisagreements(store, 0, limit)
      print({
        json: { count, disagreements, sentenceCount, sentences },
        text: paragraphs(
          ...listed,
          ...sentences.map(describeSentenceDisagreement),
          leftToSettle(count + sentenceCount),
        ),
      })
    })

  command('settle', 'adjudicate disagreements')
    .addArgument(projectArgument())
    .addOption(repeatedOption('--pair <id>', 'a pair, as disagreements lists it', wholeNumber(1)))
    .addOption(repeatedOption('--sentence <id>', 'a sentence, as disagreements lists it', wholeNumber(1)))
    .option('--all', 'every disagreement, with --with')
    .option('--majority', 'take the label that most annotators gave; ties stay open')
    .option('--with <annotator>', 'take this annotator’s label')
    .addOption(repeatedOption('--label <label>', 'or give one, such as "wrote(e2,e1)" or Other', getClass))
    .option('--annotator <name>', 'who adjudicates', 'me')
    .action(async (project, { pair: pairIds, sentence: sentenceIds, all, majority, ...said }) => {
      const side = said.with ?? said.label
      const annotator = annotatorName.parse(said.annotator)
      if (majority) {
        if (side !== undefined)
          throw new RelataError('bad-input', 'Give only one of --majority, --with and --label.')
        const { store } = await workspace.open(project)
        const settlement = settleByMajority(store, { pairIds, sentenceIds, annotator })
        print({
          json: { ...settlement, disagreements: countDisagreements(store) },
          text: describeSettlement(settlement),
        })
        return
      }
      if (side === undefined || (said.with !== undefined && said.label))
        throw new RelataError('bad-input', 'Give either --with or --label, or else --majority.')
      if (all ? (pairIds ?? sentenceIds ?? said.label) : !pairIds && !sentenceIds)
        throw new RelataError('bad-input', 'Give either --pair or --sentence, or --all and --with.')
      if (sentenceIds && said.label)
        throw new RelataError('bad-input', 'A sentence is settled by --with or --majority.')
      const { store } = await workspace.open(project)
      const settled = settle(store, { pairIds, sentenceIds, side, annotator })
      const disagreements = countDisagreements(store)
      print({
        json: { settled, disagreements },
        text: `Settled ${plural(settled, 'disagreement')}. ${leftToSettle(disagreements)}`,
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
