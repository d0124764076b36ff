/**
 * The smart order. Once the model has two classes, it asks first about the pairs whose two likeliest
 * classes are closest (Scheffer et al. 2001), holding back any that is much like one ahead of it.
 * Before that it has no doubts to go by, so it covers the pool: each next pair is the one that most
 * raises Σ (a pair's likeness to the nearest one chosen), which favours the typical and the unlike.
 */
import { topMargin } from '../../math/simplex.ts'
import { dot, type SparseVector } from '../../math/sparse.ts'
import type { LiveTrainer } from './trainer.ts'

/** Likeness takes quadratic time, so only this many pairs at the front are compared. */
const compared = 120
const nearDuplicate = 0.7

/** The best `count` pairs to label next. The pool is in random order, and the trainer has all of it. */
export function rankQueue(trainer: LiveTrainer, pool: readonly number[], count: number): number[] {
  const informed = trainer.classes.length > 1
  const order = informed ? byMargin(trainer, pool) : pool
  const front = order.slice(0, compared)
  const ahead = new Set(informed ? distinct(trainer, front, count) : covering(trainer, front, count))
  return [...ahead, ...order.filter((id) => !ahead.has(id))].slice(0, count)
}

function byMargin(trainer: LiveTrainer, pool: readonly number[]): number[] {
  return pool
    .map((id) => ({ id, margin: topMargin(trainer.probabilities(id)) }))
    .sort((a, b) => a.margin - b.margin)
    .map(({ id }) => id)
}

function unitVector(trainer: LiveTrainer, id: number): SparseVector {
  const vector = trainer.vector(id)
  const length = Math.sqrt(dot(vector, vector))
  return { keys: vector.keys, values: vector.values.map((value) => value / length) }
}

function distinct(trainer: LiveTrainer, ids: readonly number[], count: number): Iterable<number> {
  const chosen = new Map<number, SparseVector>()
  for (const id of ids) {
    if (chosen.size >= count) break
    const vector = unitVector(trainer, id)
    if (chosen.values().every((other) => dot(vector, other) < nearDuplicate)) chosen.set(id, vector)
  }
  return chosen.keys()
}

function covering(trainer: LiveTrainer, ids: readonly number[], count: number): number[] {
  const vectors = ids.map((id) => unitVector(trainer, id))
  const likenessTo = (vector: SparseVector) => vectors.map((other) => dot(vector, other))
  let covered = vectors.map(() => 0)
  const cover = (likeness: readonly number[]) => {
    covered = covered.map((value, index) => Math.max(value, likeness[index]!))
  }
  const gainOf = (likeness: readonly number[]) =>
    likeness.reduce((sum, value, index) => sum + Math.max(0, value - covered[index]!), 0)

  for (const id of trainer.labelled.slice(-compared)) cover(likenessTo(unitVector(trainer, id)))
  const waiting = vectors.map((vector, index) => ({ id: ids[index]!, likeness: likenessTo(vector) }))
  const chosen: number[] = []
  while (chosen.length < count && waiting.length > 0) {
    const gains = waiting.map(({ likeness }) => gainOf(likeness))
    const { id, likeness } = waiting.splice(gains.indexOf(Math.max(...gains)), 1)[0]!
    chosen.push(id)
    cover(likeness)
  }
  return chosen
}
