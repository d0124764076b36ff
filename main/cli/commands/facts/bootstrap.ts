/** Commands that find facts and review them. */
import { Option } from '@commander-js/extra-typings'
import { createRelationNamer } from '../../../../shared/relations.ts'
import { factStatus } from '../../../../shared/corpus.ts'
import { plural, slice, squeeze } from '../../../../shared/text.ts'
import {
  describeAppliedRun,
  describeAudit,
  describeDrift,
  describeWithdrawal,
  type FactView,
  type PatternExample,
  type Withdrawal,
} from '../../../../shared/views/facts.ts'
import { describeTally } from '../../../../shared/views/patterns.ts'
import { getMethod, methods } from '../../../bootstrap/catalogue.ts'
import { describeNearMatches } from '../../../features/entities/chains/decisions.ts'
import { readSeeds } from '../../../formats/tables/lists.ts'
import { curateAndRerank, curateAndRun } from '../../../features/facts/curation.ts'
import { pageOfFacts } from '../../../features/facts/handlers/facts.ts'
import type { Workspace } from '../../../features/workspace.ts'
import {
  encodingOption,
  fraction,
  projectArgument,
  runOption,
  seedOption,
  setOption,
  under,
  wholeNumber,
  type Cli,
} from '../../options.ts'
import { paragraphs, table, warn } from '../../output.ts'
import { settingsHelp } from '../../settings-help.ts'
import { openToTrain } from '../training/scoring-options.ts'

const limitOption = () => new Option('--limit <number>', 'the most facts to list').argParser(wholeNumber(0))
const wholeOption = () =>
  new Option('--whole', 'also withdraw the accepted facts that only a rejected fact or pattern supported')

/** Near matches are looked up for so many of the seeds that were not found. */
const seedsMatchedNearly = 200

export function addBootstrapCommands(cli: Cli): void {
  const { workspace, command, print } = under('Facts and patterns', cli)
  command('bootstrap', 'run a round of bootstrapping, and list the facts that wait for review')
    .addArgument(projectArgument())
    .requiredOption('--relation <name>', 'the relation, which is created if the project lacks it')
    .option('--seeds <file>', 'facts to accept, as lines of HEAD<TAB>TAIL')
    .option('--rejects <file>', 'facts to reject, in the same form')
    .addOption(wholeOption())
    .option('--method <id>', `one of the methods below; ${getMethod().id} if left out`)
    .addOption(setOption())
    .addOption(limitOption())
    .addOption(encodingOption())
    .addHelpText('after', settingsHelp('method', methods, getMethod().id))
    .action(async (project, { relation, method, set: settings, limit = -1, whole, ...files }) => {
      const reviews = await readReviews(files)
      const session = await openToTrain(workspace, project, settings)
      const round = await curateAndRun(session, { relation, method, settings, whole, ...reviews })
      for (const [at, { head, tail }] of round.unmatchedSeeds.entries()) {
        const names = at < seedsMatchedNearly ? [head, tail] : []
        const hints = names.map((name) => describeNearMatches(session.store, name)).filter(Boolean)
        warn([`No pair of the corpus holds both "${head}" and "${tail}".`, ...hints].join(' '))
      }
      for (const { head, tail } of round.crossSentenceSeeds)
        warn(`"${head}" and "${tail}" share a document but no sentence, and patterns are learned within one.`)

      const facts = pageOfFacts(session.store, { relation, status: 'pending', offset: 0, limit })
      const patterns = await listPatterns(workspace, relation)
      if (patterns.length === 0 && round.occurrences > 0)
        warn('No wording is shared by enough of the known facts: give more seeds, or try --set minSupport=1.')
      const text = paragraphs(
        getReport(round.withdrawn, whole),
        `Round ${round.round}: ${plural(round.newPatterns, 'new pattern')} and ${plural(round.newFacts, 'new fact')}, from ${plural(round.known, 'known fact')}.`,
        patternTable(patterns),
        factTable(facts, true),
      )
      print({ json: { facts, patterns, ...round }, text })
    })

  command('apply', 'apply a run to the whole corpus, and propose what it finds as facts')
    .addArgument(projectArgument())
    .addOption(runOption())
    .option('--min-confidence <number>', 'leave out predictions with a lower score, from 0 to 1', fraction, 0)
    .action(async (project, { run, minConfidence }) => {
      await workspace.open(project)
      const applied = await workspace.invoke('facts.applyRun', { runId: run, minConfidence })
      const nameRelation = createRelationNamer(await workspace.invoke('relations.list', {}))
      const rows = applied.relations.map(({ relation, barred, newFacts, pending, judged }) =>
        [nameRelation(relation) + (barred ? ' (the run is rejected)' : ''), newFacts, pending, judged].map(
          String,
        ),
      )
      const text = paragraphs(
        describeAppliedRun(applied),
        rows.length > 0 && table(rows, ['Relation', 'New', 'Already pending', 'Already reviewed']),
        applied.newFacts > 0 && 'List them with: relata facts PROJECT --relation NAME',
      )
      print({ json: applied, text })
    })

  command('facts', 'review facts without running a round, and list a relation’s facts and patterns')
    .addArgument(projectArgument())
    .requiredOption('--relation <name>', 'the relation')
    .option('--seeds <file>', 'facts to accept, as lines of HEAD<TAB>TAIL')
    .option('--rejects <file>', 'facts to reject, in the same form')
    .option('--accept-pattern <id>', 'accept the pending facts that a pattern found', wholeNumber(1))
    .option('--reject-pattern <id>', 'reject a pattern, so that no round learns it again', wholeNumber(1))
    .addOption(wholeOption())
    .option('--preview', 'only say what the rejections would withdraw')
    .addOption(
      new Option('--status <status>', 'the facts to list')
        .choices(factStatus.options)
        .default('pending' as const),
    )
    .addOption(limitOption())
    .addOption(encodingOption())
    .action(async (project, { relation, status, limit = -1, seeds, rejects, encoding, ...options }) => {
      const reviews = await readReviews({ seeds, rejects, encoding })
      const session = await workspace.open(project)
      const withdrawn = await curateAndRerank(session, { relation, ...reviews, ...options })
      const facts = pageOfFacts(session.store, { relation, status, offset: 0, limit })
      const patterns = await listPatterns(workspace, relation)
      print({
        json: { facts, patterns, withdrawn, ...(await workspace.invoke('facts.summary', { relation })) },
        text: paragraphs(
          getReport(withdrawn, options.whole),
          patternTable(patterns),
          factTable(facts, status === 'pending') || `No fact is ${status}.`,
        ),
      })
    })

  command('audit', 'draw a random sample of the unread facts, or estimate their precision from its reviews')
    .addArgument(projectArgument())
    .requiredOption('--relation <name>', 'the relation')
    .option('--size <number>', 'draw a new sample of this many facts', wholeNumber(1))
    .option('--bulk', 'audit the facts that were accepted in bulk, and not the pending ones')
    .addOption(seedOption())
    .action(async (project, { relation, size, seed, bulk }) => {
      const { store } = await workspace.open(project)
      if (size !== undefined)
        await workspace.invoke('facts.audit', { relation, of: bulk ? 'bulk' : 'pending', size, seed })
      const checks = await workspace.invoke('facts.checks', { relation })
      const audit = bulk ? checks.bulkAudit : checks.audit
      const only = bulk ? 'bulkAudit' : 'audit'
      const facts = pageOfFacts(store, { relation, status: 'pending', only, offset: 0, limit: -1 })
      const text = audit ? describeAudit(audit) : 'No sample has been drawn: give --size.'
      print({ json: { audit, facts }, text: paragraphs(text, factTable(facts, false)) })
    })
}

async function readReviews({
  seeds,
  rejects,
  encoding,
}: Partial<Record<'seeds' | 'rejects' | 'encoding', string>>) {
  const read = (path: string | undefined) =>
    path === undefined ? [] : readSeeds(path, { encoding, assume: warn })
  return { seeds: await read(seeds), rejects: await read(rejects) }
}

/** Lists the relation's patterns. Warns of those that drift, and of facts that another relation claims. */
async function listPatterns(workspace: Workspace, relation: string) {
  const views = await workspace.invoke('facts.patterns', { relation })
  const examples = await workspace.invoke('facts.patternExamples', { patternIds: views.map(({ id }) => id) })
  const patterns = views.map((view, index) => ({ ...view, example: examples[index] ?? null }))
  for (const { id, pattern, drift } of patterns)
    if (drift) warn(`Pattern ${id}, ${pattern}, drifts: ${describeDrift(drift)}.`)
  const { contested, contradicted } = await workspace.invoke('facts.checks', { relation })
  if (contested > 0)
    warn(`Another relation also claims the entities of ${plural(contested, 'pending fact')}.`)
  if (contradicted > 0)
    warn(`Labels contradict the review of ${plural(contradicted, 'fact')}. The review stands.`)
  return patterns
}

function getReport(withdrawal: Withdrawal, whole = false): string {
  const gone = describeWithdrawal(withdrawal, whole)
  const { count } = withdrawal.accepted
  const said = gone
    ? `${withdrawal.done ? 'Withdrew' : 'This would withdraw'} ${gone}.`
    : withdrawal.done
      ? ''
      : 'This would withdraw nothing.'
  return count > 0 && !whole
    ? `${said} --whole would also withdraw ${plural(count, 'accepted fact')}.`.trim()
    : said
}

/** The example with its two entities in square brackets. */
function bracketExample({ text, head, tail }: PatternExample): string {
  const [first, second] = head.start <= tail.start ? [head, tail] : [tail, head]
  const between = text.slice(first.end, second.start)
  return squeeze(
    `${text.slice(0, first.start)}[${slice(text, first)}]${between}[${slice(text, second)}]${text.slice(second.end)}`,
  )
}

const patternTable = (patterns: Awaited<ReturnType<typeof listPatterns>>) =>
  patterns.length > 0 &&
  table(
    patterns.map(({ id, pattern, example, barred, support, pending, accepted, rejected, reviewed }) =>
      [
        id,
        support,
        pending,
        accepted,
        rejected,
        describeTally(reviewed),
        (barred ? `${pattern} (rejected)` : pattern) + (example ? `\n  e.g. ${bracketExample(example)}` : ''),
      ].map(String),
    ),
    ['Id', 'Support', 'Pending', 'Accepted', 'Rejected', 'Precision', 'Pattern'],
  )

/** Where too few reviews have calibrated a confidence, the queue shows the fact's rank and other lists show nothing. */
const factTable = (facts: readonly FactView[], isQueue: boolean) =>
  facts.length > 0 &&
  table(
    facts.map(({ head, tail, confidence, calibrated }, index) => [
      head,
      tail,
      calibrated && confidence !== null ? confidence.toFixed(2) : isQueue ? `#${index + 1}` : '',
    ]),
    [
      'Head',
      'Tail',
      isQueue && facts.some(({ calibrated }) => !calibrated) ? 'Confidence or rank' : 'Confidence',
    ],
  )
