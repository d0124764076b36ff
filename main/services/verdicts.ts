/** Verdicts on facts and patterns. A rejection and all that it withdraws are one step of the history. */
import type { FactStatus, Rejection } from '../../shared/corpus.ts'
import { RelataError } from '../../shared/errors.ts'
import { plural } from '../../shared/text.ts'
import type { Reach, Withdrawal } from '../../shared/views/facts.ts'
import { found } from '../store/errors.ts'
import { factRow, judgeFact, stateFact, type FactRow } from '../store/facts.ts'
import { act } from '../store/history.ts'
import { pendingFactsOf, rejectPattern, relationOfPattern } from '../store/patterns.ts'
import { relationNamed } from '../store/relations.ts'
import type { Store } from '../store/store.ts'
import { branchOf, describeBranch, withdraw, type Members } from '../store/withdrawal.ts'
import type { Handlers, Session } from './session.ts'

const verbs: Record<FactStatus, string> = {
  seed: 'seed',
  pending: 'reopen',
  accepted: 'accept',
  rejected: 'reject',
}

/** Does `work`, and withdraws what rested on the struck alone, as far as `reach` allows. To be called inside an action. */
export function strike(store: Store, struck: Partial<Members>, reach: Reach, work?: () => void): Withdrawal {
  const branch = branchOf(store, { factIds: [], patternIds: [], ...struck })
  const harmless = branch.whole.factIds.length + branch.whole.patternIds.length === 0
  const done = reach !== 'preview' && (reach !== 'ask' || harmless)
  const withdrawal = { ...describeBranch(store, branch), done }
  if (done) {
    withdraw(store, reach === 'whole' ? branch.whole : branch.unreviewed)
    work?.()
  }
  return withdrawal
}

function actOnFact<Result>(store: Store, factId: number, title: string, work: (fact: FactRow) => Result): Result {
  const fact = found(factRow(store, factId), 'fact')
  return act(store, { title, subject: { kind: 'fact', relation: fact.relation, factId } }, () => work(fact))
}

function actOnPattern<Result>(store: Store, patternId: number, title: string, work: () => Result): Result {
  const relation = found(relationOfPattern(store, patternId), 'pattern')
  return act(store, { title, subject: { kind: 'fact', relation } }, work)
}

interface Verdict {
  readonly status: FactStatus
  readonly reason?: Rejection
  readonly reach: Reach
}

function judge(store: Store, factIds: readonly number[], { status, reason, reach }: Verdict): Withdrawal {
  const [first] = factIds
  if (first === undefined) return strike(store, {}, reach)
  const title = `${verbs[status]} ${factIds.length === 1 ? 'a fact' : plural(factIds.length, 'fact')}`
  return actOnFact(store, first, title, () =>
    strike(store, status === 'rejected' ? { factIds } : {}, reach, () => {
      for (const factId of factIds) judgeFact(store, factId, status, reason)
    }),
  )
}

export const verdicts = {
  'facts.judge'({ store }, { factIds, ...verdict }) {
    for (const factId of factIds) found(factRow(store, factId), 'fact')
    return judge(store, factIds, verdict)
  },
  'facts.judgePattern'({ store }, { patternId, ...verdict }) {
    found(relationOfPattern(store, patternId), 'pattern')
    const factIds = pendingFactsOf(store, patternId)
    return { ...judge(store, factIds, verdict), judged: factIds.length }
  },
  'facts.rejectPattern': ({ store }, { patternId, reach }) =>
    actOnPattern(store, patternId, 'reject a pattern', () =>
      strike(store, { patternIds: [patternId] }, reach, () => rejectPattern(store, patternId)),
    ),
  'facts.allowPattern': ({ store }, { patternId }) =>
    actOnPattern(store, patternId, 'allow a pattern', () =>
      store.update('stored_patterns', patternId, { rejected: false }),
    ),
  'facts.correct': ({ store }, { factId, reach, ...names }) =>
    actOnFact(store, factId, 'correct a fact', (fact) =>
      strike(store, { factIds: [factId] }, reach, () => {
        judgeFact(store, factId, 'rejected', 'boundary')
        stateFact(store, relationNamed(store, fact.relation), names, 'accepted')
      }),
    ),
  'facts.removeSeed': ({ store }, { factId, reach }) =>
    actOnFact(store, factId, 'remove a seed', ({ status, round }) => {
      if (status !== 'seed') throw new RelataError('bad-input', 'That fact is not a seed; reject it instead.')
      return strike(store, { factIds: [factId] }, reach, () => {
        // One that a round had found goes back to the queue.
        if (round === null) withdraw(store, { factIds: [factId], patternIds: [] })
        else judgeFact(store, factId, 'pending')
      })
    }),
} satisfies Handlers<Session>
