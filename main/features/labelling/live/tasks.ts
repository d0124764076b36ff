/** The tasks of the process in which the live model stays warm. */
import { noEntailment } from '../../../../shared/entailment.ts'
import type { Cell } from '../../../../shared/metrics/scores.ts'
import { classKey } from '../../../../shared/relations.ts'
import type { Suggestion } from '../../../../shared/views/labelling.ts'
import type { Breakdown } from '../../../../shared/views/scores.ts'
import { curveBasis, curveSizes, cutCurve, saveCurvePoint } from '../../../store/runs/curve.ts'
import type { Gold } from '../../../store/labels/gold.ts'
import { countSkippedTestPairs } from '../../../store/labels/overlap.ts'
import { testPool, trainingPool } from '../../../store/labels/queues.ts'
import { readSettings } from '../../../store/settings.ts'
import { Store } from '../../../store/store.ts'
import { computeBreakdown, inCell, type PredictedPair } from '../../evaluation/scoring.ts'
import { listPairIds, liveEncoder, liveEntailment, liveGold, LiveModel, type PairToJudge } from './model.ts'
import { missingSizes } from './learning-curve.ts'

/** The smart order chooses among so many waiting pairs, whatever the size of the corpus. */
export const poolSize = 4000
/** Enough for a fast annotator to go on with while the model learns. */
const queueLength = 20
/** The next test pairs are judged before they are labelled, so that the score need not wait. None of it is shown. */
const testsJudgedAhead = 10
const mostToJudge = 2000

export interface LiveSnapshot {
  readonly evaluation: Breakdown
  /** How many pairs the entailment model has yet to judge before `evaluation` is final. */
  readonly unjudged: number
  readonly curveHasGaps: boolean
  readonly isTestExhausted: boolean
}

export interface LiveQueue {
  /** A pair that has yet to be judged has no suggestion here. */
  readonly entries: readonly { readonly pairId: number; readonly suggestion?: Suggestion | null }[]
  /** The pairs that the entailment model should judge next, the most pressing first. */
  readonly toJudge: readonly PairToJudge[]
}

interface LiveState {
  readonly store: Store
  readonly encoder: string
  readonly entailment: string
  readonly model: LiveModel
  gold: Gold
  predicted: PredictedPair[]
}

const listScoringPairs = ({ model, gold }: LiveState) => [...model.heldOut, ...listPairIds(gold.test)]

export function liveTasks() {
  let state: LiveState | undefined

  /** Another encoder or entailment model means other evidence, and so a new model. */
  function open(project: string): LiveState {
    const store = state?.store ?? new Store(project, { bulk: true })
    const [encoder, entailment] = [liveEncoder(store), liveEntailment(store)]
    if (state?.encoder === encoder && state.entailment === entailment) return state
    const model = new LiveModel(store, encoder, 1, entailment)
    state?.model[Symbol.dispose]()
    const gold = { train: [], dev: [], test: [], disputed: 0 }
    return (state = { store, encoder, entailment, model, gold, predicted: [] })
  }

  return {
    /** Catches up with the labels. */
    async liveSync({
      project,
      corpusChanged,
      judged = [],
    }: {
      project: string
      corpusChanged: boolean
      /** The pairs that have been judged since the last call. */
      judged?: readonly number[]
    }): Promise<LiveSnapshot> {
      const session = open(project)
      const { store, model } = session
      const { basis, gold, reading } = store.reading(() => {
        if (corpusChanged) model.forgetEdited()
        const gold = liveGold(store)
        return { basis: curveBasis(store), gold, reading: model.read(listPairIds(gold.train, gold.test)) }
      })
      await reading
      model.learn(gold.train)
      session.gold = gold
      model.takeJudgements(judged)
      const unjudged = model.listUnjudged(listScoringPairs(session)).length
      session.predicted = model.predictPairs(gold.test)
      const evaluation = computeBreakdown(
        session.predicted,
        { ...gold, trainPairs: gold.train.length, skippedTestPairs: countSkippedTestPairs(store) },
        readSettings(store).metric,
      )
      const { trainPairs, testPairs, estimates } = evaluation
      store.transaction(() => {
        cutCurve(store, basis, estimates ? trainPairs : 0)
        if (estimates && trainPairs > 0 && unjudged === 0)
          saveCurvePoint(store, basis, { trainPairs, testPairs, estimates })
      })
      return {
        evaluation,
        unjudged,
        isTestExhausted: testPool(store, 1).length === 0,
        curveHasGaps:
          estimates !== null && unjudged === 0 && missingSizes(curveSizes(store), trainPairs).length > 0,
      }
    },

    /** The pairs that the model, as it last learnt, most wants labelled. */
    async liveRank(): Promise<LiveQueue> {
      if (!state) return { entries: [], toJudge: [] }
      const session = state
      const { store, model, entailment } = session
      const { pool, comingTests, reading } = store.reading(() => {
        const pool = trainingPool(store, poolSize)
        const comingTests = entailment === noEntailment ? [] : testPool(store, testsJudgedAhead)
        return { pool, comingTests, reading: model.read([...pool, ...comingTests]) }
      })
      await reading
      const head = model.rank(pool, queueLength)
      const worthJudging = model.listWorthJudging(pool)
      const toJudge = model.listUnjudged([
        ...head,
        ...worthJudging.slice(0, 2 * queueLength),
        ...comingTests,
        ...listScoringPairs(session),
        ...worthJudging,
      ])
      const entries = head.map((pairId) =>
        toJudge.includes(pairId) ? { pairId } : { pairId, suggestion: model.suggest(pairId) },
      )
      return { entries, toJudge: model.addShortlists(toJudge.slice(0, mostToJudge)) }
    },

    /** What the entailment model must judge before these pairs get their suggestions. */
    async liveToJudge({ pairIds }: { pairIds: readonly number[] }): Promise<PairToJudge[]> {
      const model = state?.model
      await model?.read(pairIds)
      return model?.addShortlists(model.listUnjudged(pairIds)) ?? []
    },

    async liveSuggest({ pairIds }: { pairIds: readonly number[] }) {
      const model = state?.model
      await model?.read(pairIds)
      model?.takeJudgements(pairIds)
      return pairIds.map((pairId) => model?.suggest(pairId) ?? null)
    },

    liveCell: (cell: Cell) => inCell(state?.predicted ?? [], cell),

    /** The labelled pairs, of either split, that the model gets wrong. */
    liveErrors: (): number[] =>
      (state ? [...state.predicted, ...state.model.predictPairs(state.gold.train)] : [])
        .filter(
          ({ relationClass, relationClasses }) =>
            !relationClasses.some((gold) => classKey(gold) === classKey(relationClass)),
        )
        .map(({ pairId }) => pairId),
  }
}
