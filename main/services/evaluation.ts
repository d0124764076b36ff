/** The scores of the live model and of runs. */
import { breakdownOf, inCell, type Judged } from '../jobs/evaluation.ts'
import { readCurve } from '../store/curve.ts'
import { excerptOf, sceneOf } from '../store/excerpts.ts'
import { readGold, type Gold } from '../store/gold.ts'
import { readRelations, updateVerdict } from '../store/relations.ts'
import { predictionsOf, runWithId } from '../store/runs.ts'
import { readSettings } from '../store/settings.ts'
import type { Store } from '../store/store.ts'
import type { Handlers, Session } from './session.ts'

const curvePoints = 200

export const evaluation = {
  'live.status': ({ live }) => live.status,
  'live.curve': ({ store }) => readCurve(store, curvePoints),
  async 'scores.cell'({ store, live }, { runId, offset, limit, ...cell }) {
    const pairs =
      runId === undefined
        ? await live.ask('liveCell', cell)
        : inCell(judgeRun(store, runId, readGold(store)), cell)
    return pairs.slice(offset, offset + limit).map(({ pairId, verdicts, verdict, confidence }) => ({
      ...excerptOf(store, sceneOf(store, pairId)),
      gold: verdicts,
      predicted: verdict,
      confidence,
    }))
  },
  'scores.run'({ store }, { runId }) {
    const gold = readGold(store)
    return breakdownOf(
      judgeRun(store, runId, gold),
      { ...gold, ...runWithId(store, runId) },
      readSettings(store).metric,
    )
  },
} satisfies Handlers<Session>

/** The test pairs that the run predicted, with the gold that they have today. */
function judgeRun(store: Store, runId: number, { test }: Gold): Judged[] {
  const relations = readRelations(store)
  const predictions = new Map(
    predictionsOf(store, runId).map((prediction) => [prediction.pairId, prediction]),
  )
  return test.flatMap((pair) => {
    const prediction = predictions.get(pair.pairId)
    return prediction
      ? [
          {
            ...pair,
            verdict: updateVerdict(relations, prediction.verdict),
            confidence: prediction.confidence,
          },
        ]
      : []
  })
}
