/** Seeds, rounds and verdicts. */
import type { FactStatus, Rejection } from '../../shared/corpus.ts'
import { RelataError } from '../../shared/errors.ts'
import { relation as relationSchema } from '../../shared/relations.ts'
import { plural } from '../../shared/text.ts'
import type { NamePair, RoundResult } from '../../shared/views/facts.ts'
import { planOf, type RoundInput } from '../jobs/tasks/bootstrap.ts'
import { found } from '../store/errors.ts'
import {
  factRow,
  factSummary,
  judgeFact,
  labelledButNoFact,
  listFacts,
  stateFact,
  type FactRow,
} from '../store/facts.ts'
import { act } from '../store/history.ts'
import { factDetail, listPatterns, noteShown, pendingFactsOf } from '../store/patterns.ts'
import { isTestPair } from '../store/queues.ts'
import { findRelation, freeKey, insertRelation, readRelations, relationNamed } from '../store/relations.ts'
import { checkSeeded } from '../store/rounds.ts'
import type { Store } from '../store/store.ts'
import { checkName } from './schema.ts'
import type { Handlers, Session } from './session.ts'

const seedsSuggested = 8

const verbs: Record<FactStatus, string> = {
  seed: 'seed',
  pending: 'reopen',
  accepted: 'accept',
  rejected: 'reject',
}

export const facts = {
  'facts.summary': ({ store }, { relation }) => factSummary(store, relationNamed(store, relation).id),
  'facts.list': ({ store }, { relation, ...page }) =>
    listFacts(store, relationNamed(store, relation).id, page),
  'facts.patterns': ({ store }, { relation }) => listPatterns(store, relationNamed(store, relation).id),
  'facts.suggestSeeds': ({ store }, { relation }) =>
    labelledButNoFact(store, relationNamed(store, relation).id, seedsSuggested),
  'facts.detail'({ store, live }, { factId }) {
    const fact = factRow(store, factId)
    const detail = fact ? factDetail(store, fact) : null
    const testPairs =
      detail?.evidence.map(({ pairId }) => pairId).filter((pairId) => isTestPair(store, pairId)) ?? []
    if (noteShown(store, testPairs) > 0) live.notice(['labels'])
    return detail
  },

  'facts.seed'({ store }, { relation: name, pairs }) {
    const relation = relationNamed(store, name)
    act(
      store,
      { title: `add ${plural(pairs.length, 'seed')}`, subject: { kind: 'fact', relation: relation.name } },
      () => {
        for (const pair of pairs) stateFact(store, relation, pair, 'seed')
      },
    )
  },
  'facts.judge': ({ store }, { factIds, status, reason }) => judge(store, factIds, status, reason),
  'facts.judgePattern': ({ store }, { patternId, status }) =>
    judge(store, pendingFactsOf(store, patternId), status),
  'facts.correct'({ store }, { factId, ...names }) {
    actOnFact(store, factId, 'correct a fact', (fact) => {
      judgeFact(store, factId, 'rejected', 'boundary')
      stateFact(store, relationNamed(store, fact.relation), names, 'accepted')
    })
  },
  'facts.removeSeed'({ store }, { factId }) {
    actOnFact(store, factId, 'remove a seed', ({ status, round }) => {
      if (status !== 'seed') throw new RelataError('bad-input', 'That fact is not a seed; reject it instead.')
      // One that a round had found goes back to the queue.
      if (round === null) store.run('DELETE FROM stored_facts WHERE id = ?', factId)
      else judgeFact(store, factId, 'pending')
    })
  },
  'facts.round': ({ store, jobs }, input) =>
    jobs.run({ kind: 'bootstrap', title: `Bootstrapping ${input.relation}` }, 'bootstrap', {
      project: store.path,
      ...input,
    }),
} satisfies Handlers<Session>

function actOnFact(store: Store, factId: number, title: string, work: (fact: FactRow) => void): void {
  const fact = found(factRow(store, factId), 'fact')
  act(store, { title, subject: { kind: 'fact', relation: fact.relation, factId } }, () => work(fact))
}

function judge(store: Store, factIds: readonly number[], status: FactStatus, reason?: Rejection): void {
  const [first] = factIds
  if (first === undefined) return
  actOnFact(
    store,
    first,
    `${verbs[status]} ${factIds.length === 1 ? 'a fact' : plural(factIds.length, 'fact')}`,
    () => {
      for (const factId of factIds) judgeFact(store, factId, status, reason)
    },
  )
}

export interface Curation extends Pick<RoundInput, 'relation' | 'method' | 'settings'> {
  readonly seeds: readonly NamePair[]
  readonly rejects: readonly NamePair[]
}

/** A round as a script asks for it: with verdicts by name, and a relation that is made if it is new. */
export function curateAndRun(session: Session, { seeds, rejects, ...round }: Curation): Promise<RoundResult> {
  const { store } = session
  planOf(round)
  const draft = relationSchema.parse({ name: round.relation })
  act(
    store,
    { title: `give verdicts on ${draft.name}`, subject: { kind: 'fact', relation: draft.name } },
    () => {
      const relations = readRelations(store)
      if (!findRelation(relations, draft.name)) {
        checkName(store, draft.name)
        insertRelation(store, { ...draft, key: freeKey(relations) })
      }
      const relation = relationNamed(store, draft.name)
      for (const pair of seeds) stateFact(store, relation, pair, 'seed')
      for (const pair of rejects) stateFact(store, relation, pair, 'rejected')
      // Here as well as in the round, so that a refusal takes these verdicts back.
      checkSeeded(store, relation)
    },
  )
  return facts['facts.round'](session, round)
}
