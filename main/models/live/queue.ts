/**
 * The smart order asks about pairs that the model doubts, and that speak for many others which it doubts:
 * uncertainty herding (after Bae et al. 2025). Each next pair c is the one that most raises
 *
 *   doubt(c) × Σᵤ doubt(u) × (u's likeness to the nearest pair that is labelled or chosen)
 *
 * Doubt is 1 less the gap between the two likeliest classes, by a softmax of the plain scores. Before there
 * are two classes all pairs are equally in doubt, so the order favours the typical and the unlike.
 */
import { argmax } from '../../math/arrays.ts'
import { cosinesWith } from '../../math/cosines.ts'
import { softmax, topMargin } from '../../math/simplex.ts'
import { scoresOf } from './classifier.ts'
import type { LiveTrainer } from './trainer.ts'

/** Likeness takes quadratic time, so it is found only among the most doubtful pairs and the latest labels. */
const most = { candidates: 100, spokenFor: 400, labelled: 150 }
/** Until this share of the labels has changed, a pair that the model was sure of is not looked at again. */
const staleShare = 0.02

export class SmartOrder {
  readonly #trainer: LiveTrainer
  #doubts = new Map<number, number>()
  /** The trainer's revision when every doubt was last found afresh. */
  #fresh = 0

  constructor(trainer: LiveTrainer) {
    this.#trainer = trainer
  }

  /** The best `count` pairs to label next. The pool is in random order, and the trainer has all of it. */
  rank(pool: readonly number[], count: number): number[] {
    const order = this.#byDoubt(pool)
    const ahead = new Set(this.#herd(order.slice(0, most.spokenFor), count))
    return [...ahead, ...order.filter((id) => !ahead.has(id))].slice(0, count)
  }

  #byDoubt(pool: readonly number[]): number[] {
    const trainer = this.#trainer
    const sharpness = 4 * Math.log(trainer.classes.length + 2)
    const doubtOf = (id: number) =>
      trainer.classes.length < 2
        ? 1
        : 1 - topMargin(softmax(scoresOf(trainer.classifier, trainer.vector(id)), sharpness))
    const sorted = () => pool.toSorted((a, b) => this.#doubts.get(b)! - this.#doubts.get(a)!)
    const isStale = trainer.revision - this.#fresh >= staleShare * trainer.labelled.length
    if (isStale) this.#fresh = trainer.revision
    const known = isStale ? undefined : this.#doubts
    this.#doubts = new Map(pool.map((id) => [id, known?.get(id) ?? doubtOf(id)]))
    if (known) for (const id of sorted().slice(0, 2 * most.spokenFor)) this.#doubts.set(id, doubtOf(id))
    return sorted()
  }

  #herd(ids: readonly number[], count: number): number[] {
    const trainer = this.#trainer
    const doubts = ids.map((id) => this.#doubts.get(id)!)
    const cosines = cosinesWith(ids.map((id) => trainer.wording(id)))
    const covered = new Float32Array(ids.length)
    const cover = (likeness: Float32Array) => {
      for (let at = 0; at < ids.length; at++) covered[at] = Math.max(covered[at]!, likeness[at]!)
    }
    const gainOf = (likeness: Float32Array) => {
      let gain = 0
      for (let at = 0; at < ids.length; at++) gain += doubts[at]! * Math.max(0, likeness[at]! - covered[at]!)
      return gain
    }

    for (const id of trainer.labelled.slice(-most.labelled)) cover(cosines(trainer.wording(id)))
    const waiting = ids
      .slice(0, most.candidates)
      .map((id, at) => ({ id, doubt: doubts[at]!, likeness: cosines(trainer.wording(id)) }))
    const chosen: number[] = []
    while (chosen.length < count && waiting.length > 0) {
      const gains = waiting.map(({ doubt, likeness }) => doubt * gainOf(likeness))
      const { id, likeness } = waiting.splice(argmax(gains), 1)[0]!
      chosen.push(id)
      cover(likeness)
    }
    return chosen
  }
}
