/** The scores of the live model and of runs. */
import { breakdownOf, inCell, judgeRun } from '../jobs/evaluation.ts'
import { readCurve } from '../store/curve.ts'
import { excerptOf, sceneOf } from '../store/excerpts.ts'
import { readTestGold } from '../store/gold.ts'
import { runWithId } from '../store/runs.ts'
import { readSettings } from '../store/settings.ts'
import type { Handlers, Session } from './session.ts'

const curvePoints = 200

export const evaluation = {
  'live.status': ({ live }) => live.status,
  'live.curve': ({ store }) => readCurve(store, curvePoints),
  async 'scores.cell'({ store, live }, { runId, offset, limit, ...cell }) {
    const pairs =
      runId === undefined
        ? await live.ask('liveCell', cell)
        : inCell(judgeRun(store, runId, readTestGold(store)), cell)
    return pairs.slice(offset, offset + limit).map(({ pairId, verdicts, verdict, confidence }) => ({
      ...excerptOf(store, sceneOf(store, pairId)),
      gold: verdicts,
      predicted: verdict,
      confidence,
    }))
  },
  'scores.run'({ store }, { runId }) {
    const gold = readTestGold(store)
    return breakdownOf(
      judgeRun(store, runId, gold),
      { ...gold, ...runWithId(store, runId) },
      readSettings(store).metric,
    )
  },
} satisfies Handlers<Session>
