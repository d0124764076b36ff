import { RelataError } from '../../../../shared/errors.ts'
import { classKey, createRelationNamer, type RelationClass } from '../../../../shared/relations.ts'
import type { Queue, QueueStep } from '../../../../shared/views/labelling.ts'
import { needsAnnotationBy } from '../../../store/campaigns/shares.ts'
import { requireRow } from '../../../store/database/errors.ts'
import { readPairContext } from '../../../store/corpus/excerpts.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { act, latestPairs } from '../../../store/history/history.ts'
import { answerFlags, labelCounts, saveLabels, saveMark } from '../../../store/labels/labels.ts'
import {
  insertSample,
  isTestPair,
  isWaiting,
  pairExists,
  getPlace,
  sampleViews,
  stepThrough,
  trainingPool,
} from '../../../store/labels/queues.ts'
import type { Store } from '../../../store/store.ts'
import { findBlindPair, isInBlindSentence } from '../../../store/labels/sentence-queue.ts'
import {
  addToTestSample,
  keepingBookmark,
  nextTestPair,
  noteDrawn,
} from '../../../store/labels/test-queue.ts'
import type { Handlers, Session } from '../../session.ts'
import { viewPair } from './pair-view.ts'

/** One pair in three is a test pair until there are this many, and one in five after that. */
const ampleTestPairs = 100
/** A stratified sample is drawn from this many times its size. */
const oversampling = 10

export const labelling = {
  'label.next'(session, { queue, after }): QueueStep {
    // Whoever turns to the pairs should find the corpus marked with all that the tagger has learned.
    if (queue.kind !== 'entities') session.teacher.apply()
    const { pairId, left } = findNext(session, queue, after)
    return { pair: pairId === undefined ? null : viewPair(session, pairId), left }
  },
  'label.pair': (session, { pairId }) =>
    pairExists(session.store, pairId) ? viewPair(session, pairId) : null,
  'label.suggest': ({ store, live }, { pairId }) =>
    pairExists(store, pairId) && !isTestPair(store, pairId) ? live.suggest(pairId) : null,
  'label.save'(session, { pairId, relationClasses, origin }) {
    const [store, annotator] = [session.store, session.annotator()]
    actOnPair(store, pairId, describeLabel(store, relationClasses), (isNextTest) => {
      if (isNextTest && relationClasses.length > 0) noteDrawn(store, pairId)
      // All the pairs of random sentences are a random sample too.
      if (isInBlindSentence(store, pairId)) addToTestSample(store, pairId)
      // The others' flags are hidden while an independent label is due.
      if (relationClasses.length > 0 && !needsAnnotationBy(store, pairId, annotator))
        answerFlags(store, pairId, annotator)
      saveLabels(store, pairId, relationClasses, { annotator, origin })
      saveMark(store, pairId, annotator, { skipped: false })
    })
  },
  'label.mark'({ store, annotator }, { pairId, ...mark }) {
    actOnPair(store, pairId, mark.skipped ? 'skip' : 'flag', (isNextTest) => {
      if (isNextTest && mark.skipped) noteDrawn(store, pairId)
      if (mark.unsure === false && !needsAnnotationBy(store, pairId, annotator()))
        answerFlags(store, pairId, annotator())
      saveMark(store, pairId, annotator(), mark)
    })
  },
  'label.trail': ({ store }, { limit }) =>
    latestPairs(store, limit).filter((pairId) => pairExists(store, pairId)),
  'label.counts': ({ store, annotator }) => labelCounts(store, annotator()),
  'samples.list': ({ store }) => sampleViews(store),
  async 'samples.draw'(session, { name, size, stratified }) {
    const { store } = session
    if (sampleViews(store).some((sample) => sample.name === name)) {
      throw new RelataError('conflict', `There is already a sample called "${name}".`)
    }
    const pairIds = stratified
      ? await stratify(session, trainingPool(store, size * oversampling), size)
      : trainingPool(store, size)
    if (pairIds.length === 0) throw new RelataError('bad-input', 'There is no unlabelled pair to draw from.')
    act(store, { title: `draw the sample ${name}`, subject: { kind: 'schema' } }, () =>
      insertSample(store, name, pairIds),
    )
  },
} satisfies Handlers<Session>

function actOnPair(store: Store, pairId: number, title: string, work: (isNextTest: boolean) => void): void {
  requireRow(pairExists(store, pairId) ? pairId : undefined, 'pair')
  keepingBookmark(store, pairId, (isNext) =>
    act(store, { title, subject: { kind: 'pair', pairId } }, () => work(isNext)),
  )
}

function describeLabel(store: Store, relationClasses: readonly RelationClass[]): string {
  if (relationClasses.length === 0) return 'clear a label'
  const nameRelation = createRelationNamer(readRelations(store))
  const names = relationClasses.map(({ relation }) =>
    relation === null ? 'no relation' : nameRelation(relation),
  )
  return `label as ${names.join(' and ')}`
}

function findNext(session: Session, queue: Queue, after: number | undefined) {
  const { store, annotator } = session
  if (queue.kind === 'entities') return { pairId: findBlindPair(store, 'latest'), left: null }
  if (queue.kind === 'smart') return { pairId: findBlindPair(store, 'all') ?? smartNext(session), left: null }
  return stepThrough(store, queue, annotator(), after)
}

/** The model's choice, or the random order while it has none; and every so often the next random test pair. */
function smartNext({ store, live }: Session): number | undefined {
  const between = (live.status.evaluation?.testPairs ?? 0) < ampleTestPairs ? 2 : 4
  const latest = latestPairs(store, between)
  const testIsDue = latest.length === between && !latest.some((pairId) => isTestPair(store, pairId))
  return (
    (testIsDue && !live.isTestExhausted ? nextTestPair(store) : undefined) ??
    live.queue.find((pairId) => isWaiting(store, pairId)) ??
    randomNext(store, latest) ??
    nextTestPair(store)
  )
}

/** Goes on from the latest training pair, so as not to read past all the earlier ones, and comes round at the end. */
function randomNext(store: Store, latest: readonly number[]): number | undefined {
  const last = latest.find((pairId) => !isTestPair(store, pairId))
  const onward = last === undefined ? [] : trainingPool(store, 1, getPlace(store, last))
  return onward[0] ?? trainingPool(store, 1)[0]
}

/** Takes from each stratum in turn, so that rare kinds of pair are as well represented as common ones. */
async function stratify({ store, live }: Session, pool: readonly number[], size: number): Promise<number[]> {
  const suggestions = await live.ask('liveSuggest', { pairIds: pool })
  const strata = Map.groupBy(pool, (pairId, index) => {
    const { first, second } = readPairContext(store, pairId)
    const suggestion = suggestions[index]
    return [first.type, second.type, suggestion && classKey(suggestion.relationClass)].join('\n')
  })
  return [...strata.values()]
    .flatMap((stratum) => stratum.map((pairId, turn) => ({ pairId, turn })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, size)
    .map(({ pairId }) => pairId)
}
