/**
 * A sitting at the Label screen. Every key becomes a task in one line, and a task reads the pair only
 * when its turn comes. So however fast the keys are, each applies once, in order, to the pair that the
 * key before it left on screen; and that pair changes only after its label is on disk.
 */
import type { InputOf, MethodName, ResultOf } from '../../../shared/api/index.ts'
import { findMajority } from '../../../shared/majority.ts'
import { noRelation, type Relation, type RelationClass } from '../../../shared/relations.ts'
import type { PairView, Queue, Suggestion } from '../../../shared/views/labelling.ts'
import { toMessage } from '../../toMessage.ts'
import { isAdjudicating, listOtherAnnotations, toggle, classForChoice } from './choices.ts'
import { createTurns } from './turns.ts'

export type Call = <Name extends MethodName>(name: Name, input: InputOf<Name>) => Promise<ResultOf<Name>>

/** A walk back through the pairs already dealt with. */
interface Trail {
  readonly pairIds: readonly number[]
  readonly index: number
  /** The pair that was waiting when the walk began. */
  readonly frontId: number | undefined
}

export interface SessionState {
  readonly queue: Queue
  /** Undefined until the first is fetched, and null when the queue is empty. */
  readonly pair: PairView | null | undefined
  /** Whether the queue dealt the pair, rather than a link or an undo. */
  readonly dealt: boolean
  readonly left: number | null
  /** Undefined while the model is being asked. */
  readonly suggestion: Suggestion | null | undefined
  readonly trail: Trail | null
  /** Relations are being added to the pair, which stays on screen. */
  readonly several: boolean
  /** What was last saved. No classes means that the pair was skipped. */
  readonly saved: { readonly pair: PairView; readonly relationClasses: readonly RelationClass[] } | null
  /** Why the last key did nothing. */
  readonly failure: string | null
}

const trailLength = 500

/** How long Enter waits for a suggestion that is on its way, in milliseconds. */
const patience = 600

/**
 * In the Entities queue a sentence may follow a pair, and takes other keys. So there `holdKeys` is given each turn, to
 * keep the later keys back until it has ended, or drop them if it fails.
 */
export function createSession(
  call: Call,
  firstQueue: Queue = { kind: 'smart' },
  holdKeys: (succeeded: Promise<boolean>) => void = () => undefined,
) {
  let state: SessionState = {
    queue: firstQueue,
    pair: undefined,
    dealt: false,
    left: null,
    suggestion: undefined,
    trail: null,
    several: false,
    saved: null,
    failure: null,
  }
  let asking: Promise<unknown> = Promise.resolve()
  const listeners = new Set<() => void>()

  function update(change: Partial<SessionState>) {
    state = { ...state, ...change }
    for (const listener of listeners) listener()
  }

  const inTurn = createTurns((error) => update({ failure: toMessage(error) }))

  function withPair(task: (pair: PairView) => Promise<void> | void) {
    const turn = inTurn(() => (state.pair ? task(state.pair) : undefined))
    if (state.queue.kind === 'entities') holdKeys(turn.then(() => state.failure === null))
    return turn
  }

  /** Never awaited by a label: the pair shows at once, and the first suggestion for it stays. */
  function askModel({ pairId }: PairView) {
    asking = call('label.suggest', { pairId })
      // The status bar reports a model that has stopped, and labelling goes on without it.
      .catch(() => null)
      .then((suggestion) => {
        if (state.pair?.pairId === pairId && maySuggest(state.pair) && !state.suggestion)
          update({ suggestion })
      })
  }

  const maySuggest = (pair: PairView) => !pair.blind && !isAdjudicating(pair, state.queue)

  function show(pair: PairView | null, change: Partial<SessionState>) {
    const suggestion = pair && !maySuggest(pair) ? null : undefined
    update({ pair, suggestion, trail: null, several: false, failure: null, ...change })
    if (pair && maySuggest(pair)) askModel(pair)
  }

  async function deal(after?: number) {
    const { pair, left } = await call('label.next', { queue: state.queue, after })
    // An undo can leave a pair unlabelled behind the user's place. The other queues hold passed pairs too, and must end.
    const wraps = after !== undefined && (state.queue.kind === 'search' || state.queue.kind === 'sample')
    if (!pair && wraps) await deal()
    else show(pair, { left, dealt: true })
  }

  async function visit(pairId: number | undefined, change: Partial<SessionState>) {
    const pair = pairId === undefined ? null : await call('label.pair', { pairId })
    if (pair) show(pair, change)
    else await deal()
  }

  const moveOn = ({ trail, dealt, pair } = state) =>
    trail ? visit(trail.frontId, {}) : deal(dealt ? pair?.pairId : undefined)

  /** Reads the pair again, keeping its suggestion. */
  async function reread() {
    const pair = state.pair && (await call('label.pair', { pairId: state.pair.pairId }))
    if (!pair) return moveOn()
    update(maySuggest(pair) ? { pair } : { pair, suggestion: null })
    if (maySuggest(pair) && !state.suggestion) askModel(pair)
  }

  const saving = (write: Promise<unknown>) =>
    write.catch((error: unknown) => {
      throw new Error(`Not saved. ${toMessage(error)}`)
    })

  async function save(
    pair: PairView,
    relationClasses: RelationClass[],
    origin: 'typed' | 'suggestion' = 'typed',
  ) {
    await saving(call('label.save', { pairId: pair.pairId, relationClasses, origin }))
    const saved = relationClasses.length > 0 ? { pair, relationClasses } : null
    // No listener is told: drawing this pair again would only delay the next.
    state = { ...state, pair: { ...pair, mine: relationClasses }, saved, failure: null }
  }

  async function label(pair: PairView, relationClass: RelationClass) {
    await save(pair, [relationClass])
    await moveOn()
  }

  async function amend(pair: PairView, relationClasses: RelationClass[]) {
    await save(pair, relationClasses)
    await reread()
  }

  async function suggested(pair: PairView): Promise<RelationClass> {
    if (state.suggestion === undefined)
      await Promise.race([asking, new Promise((resolve) => setTimeout(resolve, patience))])
    if (state.suggestion) return state.suggestion.relationClass
    throw new Error(
      `${pair.blind ? `${pair.independent ? 'This' : 'A test'} pair has no suggestion` : 'There is no suggestion yet'}: choose a relation.`,
    )
  }

  function requireMajority(pair: PairView): RelationClass[] {
    const majority = findMajority(listOtherAnnotations(pair))
    if (!majority) throw new Error('The annotators are tied: side with one of them, or choose a relation.')
    return [...majority.verdicts]
  }

  async function walk(trail: Trail, by: number) {
    for (let index = trail.index + by; index >= 0; index += by) {
      const pairId = trail.pairIds[index]
      if (pairId === undefined) return
      // A pair whose entity has since been rejected is stepped over.
      const pair = await call('label.pair', { pairId })
      if (!pair) continue
      show(pair, { trail: { ...trail, index } })
      return
    }
    await moveOn()
  }

  async function startTrail(): Promise<Trail> {
    const frontId = state.pair?.pairId
    const pairIds = await call('label.trail', { limit: trailLength })
    return { pairIds: pairIds.filter((pairId) => pairId !== frontId), index: -1, frontId }
  }

  return {
    state: () => state,
    subscribe: (listener: () => void) => {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    /** Turns to a queue or to one pair. With neither, brings what is on screen up to date. */
    open: ({ queue, pairId }: { queue?: Queue; pairId?: number } = {}) =>
      inTurn(() => {
        if (!queue && pairId === undefined) return reread()
        state = { ...state, queue: queue ?? state.queue }
        return visit(pairId, { dealt: false })
      }),
    choose: (relation: Relation, opposite: boolean) =>
      withPair((pair) => {
        const relationClass = classForChoice(relation, pair, opposite)
        return state.several ? amend(pair, toggle(pair.mine, relationClass)) : label(pair, relationClass)
      }),
    chooseNone: () => withPair((pair) => label(pair, noRelation)),
    /** Rules as one of the other annotators did. */
    sideWith: (index: number) =>
      withPair(async (pair) => {
        const side = listOtherAnnotations(pair)[index]
        if (!side) return
        await save(pair, [...side.verdicts])
        await moveOn()
      }),
    /** Keeps the pair's own labels if it has any, and else takes the annotators' majority, or the suggestion. */
    accept: () =>
      withPair(async (pair) => {
        if (pair.mine.length === 0 && isAdjudicating(pair, state.queue))
          await save(pair, requireMajority(pair))
        else if (pair.mine.length === 0) await save(pair, [await suggested(pair)], 'suggestion')
        // Only a label given anew takes a pair out of these queues.
        else if (['revisit', 'disagreements'].includes(state.queue.kind) && !state.several)
          await save(pair, [...pair.mine])
        await moveOn()
      }),
    skip: () =>
      withPair(async (pair) => {
        if (pair.mine.length === 0) {
          await saving(call('label.mark', { pairId: pair.pairId, skipped: true }))
          state = { ...state, saved: { pair, relationClasses: [] } }
        }
        await moveOn()
      }),
    clear: () => withPair((pair) => (pair.mine.length > 0 ? amend(pair, []) : undefined)),
    toggleSeveral: () => withPair(() => update({ several: !state.several })),
    back: () => inTurn(async () => walk(state.trail ?? (await startTrail()), 1)),
    forward: () =>
      withPair((pair) => {
        if (state.trail) return walk(state.trail, -1)
        return pair.mine.length > 0 ? moveOn() : undefined
      }),
    /** Runs once the keys before it are dealt with, on the pair that is then on screen. */
    withPair,
    /** Makes a change from outside, such as an undo, in its turn among the keys, and shows the pair that it names. */
    interject: (change: () => Promise<number | undefined>) =>
      inTurn(async () => {
        const pairId = await change()
        if (pairId !== undefined) await visit(pairId, { dealt: false, saved: null })
        else if (state.queue.kind === 'entities') await deal()
      }),
  }
}

export type Session = ReturnType<typeof createSession>
