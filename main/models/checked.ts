import assert from 'node:assert/strict'
import type { Learner } from './learner.ts'
import { orDamaged } from './loading.ts'

/**
 * The learner, its loaded models being watched as they predict. Someone else's file may hold numbers that
 * are each possible, and that only together overflow: that shows in nothing but the answers.
 */
export const checked = (learner: Learner): Learner => ({
  ...learner,
  load(saved) {
    const model = learner.load(saved)
    return {
      ...model,
      async predict(instances) {
        const rows = await model.predict(instances)
        orDamaged(() => assert(rows.every((row) => row.every((chance) => chance >= 0 && chance < Infinity))))
        return rows
      },
    }
  },
})
