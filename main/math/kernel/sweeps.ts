/**
 * Kernel machines that learn an example at a time. Rows of the kernel matrix are the cost, so all the
 * machines of one model are shown the examples together, and a row is worked out once a sweep at most.
 */
import { shuffled, type Random } from '../../../shared/random.ts'
import type { Rows } from './cache.ts'

export interface Lesson {
  readonly classes: number
  /** Each example's class, or -1 for one that this machine must not learn from. */
  readonly targets: readonly number[]
}

export interface Student<Machine> {
  /** Asks for the example's row only if it has something to learn from it. */
  visit(example: number, rows: Rows): void
  /** Ends a sweep, and says whether it wants another. */
  wantsMore(): boolean
  machine(): Machine
  /** False where it seeks an optimum, and ran out of sweeps first. */
  converged(): boolean
}

/** Added to every kernel value, it stands in for the bias term. */
export const bias = 1

/** scores += weight × (row + bias) */
export function addRow(scores: Float64Array, row: Float32Array, weight: number): void {
  for (let index = 0; index < row.length; index++) scores[index]! += weight * (row[index]! + bias)
}

/** Shows the examples in a new order each sweep, until no student wants more. Yields after each example. */
export function* sweeps(students: readonly Student<unknown>[], size: number, rows: Rows, random: Random) {
  for (let sweep = 1, studying = students; studying.length > 0; sweep++) {
    for (const [done, example] of shuffled(new Int32Array(size).keys(), random).entries()) {
      for (const student of studying) student.visit(example, rows)
      yield { sweep, done }
    }
    studying = studying.filter((student) => student.wantsMore())
  }
}
