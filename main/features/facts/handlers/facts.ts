/** Handlers that run rounds, draw audits, and list the facts and patterns that were found. */
import type { ArgumentsOf } from '../../../../shared/api/index.ts'
import { RelataError } from '../../../../shared/errors.ts'
import type { FactView, PatternView } from '../../../../shared/views/facts.ts'
import { methods } from '../../../bootstrap/catalogue.ts'
import { settingFields } from '../../common/settings.ts'
import { factDetail } from '../../../store/facts/ancestry.ts'
import {
  contestedIds,
  countAcceptedInBulk,
  drawAudit,
  listClaimedFacts,
  readAudit,
  unauditedIds,
} from '../../../store/facts/audits.ts'
import { factsById, listFacts } from '../../../store/facts/fact-views.ts'
import { factRow, factSummary, labelledButNoFact, reviewedFacts } from '../../../store/facts/facts.ts'
import { listContradictedReviews } from '../../../store/facts/stated-facts.ts'
import { act } from '../../../store/history/history.ts'
import { findPatternExample } from '../../../store/facts/pattern-wordings.ts'
import { countPatterns, listPatterns, noteShown } from '../../../store/facts/patterns.ts'
import { isTestPair } from '../../../store/labels/queues.ts'
import { relationNamed } from '../../../store/corpus/relations.ts'
import { trainedRun } from '../../../store/runs/runs.ts'
import { hasKnownFacts } from '../../../store/labels/silver.ts'
import type { Store } from '../../../store/store.ts'
import { analyse } from '../../corpus/background-analysis.ts'
import { hasRawText } from '../../../store/corpus/analysis.ts'
import { hasTypesToLearn } from '../../../store/entities/found-mentions.ts'
import { findProjectTagger } from '../../entities/extractor/definition.ts'
import type { Handlers, Session } from '../../session.ts'

const seedsSuggested = 8
const seedsNamed = 5
const patternsShown = 500

const isPersonsWork = ({ definition: { kind }, barred }: PatternView) =>
  barred || kind === 'rule' || kind === 'run'

/** Lists one page of a relation's facts. A negative limit lists them all. */
export function pageOfFacts(
  store: Store,
  { relation, only, ...page }: ArgumentsOf<'facts.list'>,
): FactView[] {
  const relationId = relationNamed(store, relation).id
  if (!only) return listFacts(store, relationId, page)
  const all =
    only === 'contested'
      ? contestedIds(store, relationId)
      : unauditedIds(store, relationId, only === 'audit' ? 'pending' : 'bulk')
  const ids = all.slice(page.offset, page.limit < 0 ? undefined : page.offset + page.limit)
  return factsById(store, relationId, ids)
}

/** Records that test pairs were shown as evidence or made into rules, since a score reports how many were. */
export function countAsShown({ store, live }: Session, pairIds: readonly number[]): void {
  const testPairs = pairIds.filter((pairId) => isTestPair(store, pairId))
  if (noteShown(store, testPairs) > 0) live.notice(['labels'])
}

/** The window teaches the project's tagger in the background. A command has to, or bare text would lack the run's types. */
async function bringMentionsUpToDate({ store, jobs, remarker }: Session): Promise<void> {
  if (hasRawText(store) && hasTypesToLearn(store) && !findProjectTagger(store))
    await jobs.run({ kind: 'predict', title: 'Fitting the tagger' }, 'fitProjectTagger', {
      project: store.path,
    })
  await remarker.run({ all: false })
}

export const facts = {
  'facts.summary': ({ store }, { relation }) => factSummary(store, relationNamed(store, relation).id),
  'facts.reviewed': ({ store }, { relation }) => reviewedFacts(store, relationNamed(store, relation).id),
  'facts.list': ({ store }, input) => pageOfFacts(store, input),
  'facts.patterns': ({ store, interactive }, { relation }) =>
    listPatterns(store, relationNamed(store, relation).id).filter(
      (pattern, place) => !interactive || place < patternsShown || isPersonsWork(pattern),
    ),
  'facts.patternExamples': ({ store }, { patternIds }) =>
    patternIds.map((id) => findPatternExample(store, id)),
  'facts.pattern': ({ store }, { relation, patternId }) =>
    listPatterns(store, relationNamed(store, relation).id, [patternId])[0] ?? null,
  'facts.suggestSeeds': ({ store }, { relation }) =>
    labelledButNoFact(store, relationNamed(store, relation).id, seedsSuggested),
  'facts.detail'(session, { factId }) {
    const fact = factRow(session.store, factId)
    const detail = fact ? factDetail(session.store, fact) : null
    // A pair that is shown for its own label has not been hinted at.
    const shown = detail?.evidence.filter(({ isLabelled }) => !isLabelled) ?? []
    countAsShown(
      session,
      shown.map(({ pairId }) => pairId),
    )
    return detail
  },

  'facts.checks'({ store }, { relation }) {
    const { id } = relationNamed(store, relation)
    return {
      audit: readAudit(store, id, 'pending'),
      acceptedInBulk: countAcceptedInBulk(store, id),
      bulkAudit: readAudit(store, id, 'bulk'),
      contested: listClaimedFacts(store, id).length,
      contradicted: listContradictedReviews(store, id).length,
      patterns: countPatterns(store, id),
    }
  },
  'facts.audit'({ store }, { relation, of, size, seed }) {
    const { id, name } = relationNamed(store, relation)
    if (of === 'bulk' && countAcceptedInBulk(store, id) === 0)
      throw new RelataError('bad-input', `"${name}" has no facts that were accepted in bulk.`)
    if (of === 'pending' && factSummary(store, id).counts.pending === 0)
      throw new RelataError('bad-input', `"${name}" has no pending facts to audit: run a round first.`)
    act(store, { title: 'draw an audit', subject: { kind: 'fact', relation: name } }, () =>
      drawAudit(store, id, of, size, seed),
    )
  },
  'facts.silver': ({ store, workbench }) => (hasKnownFacts(store) ? workbench.ask('countSilver', {}) : 0),
  'facts.methods': () =>
    methods.map((method) => ({ id: method.id, summary: method.summary, settings: settingFields(method) })),
  async 'facts.applyRun'(session, input) {
    const { store, jobs } = session
    const { id } = trainedRun(store, input.runId)
    await analyse(session, 'raw')
    await bringMentionsUpToDate(session)
    return jobs.run({ kind: 'predict', title: `Applying run ${id}` }, 'applyRun', {
      project: store.path,
      ...input,
      allowedServers: session.allowedServers(),
    })
  },
  async 'facts.round'({ store, jobs, interactive }, input) {
    const title = `Bootstrapping ${input.relation}`
    const round = await jobs.run({ kind: 'bootstrap', title }, 'bootstrap', { project: store.path, ...input })
    if (!interactive) return round
    return {
      ...round,
      unmatchedSeeds: round.unmatchedSeeds.slice(0, seedsNamed),
      crossSentenceSeeds: round.crossSentenceSeeds.slice(0, seedsNamed),
    }
  },
} satisfies Handlers<Session>
