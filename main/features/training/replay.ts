/**
 * Simulates labelling from scratch, with the stored labels as the annotator, to show what a given number of
 * labels would score.
 */
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { seededRandom, shuffled } from '../../../shared/random.ts'
import { plural } from '../../../shared/text.ts'
import { requireRow } from '../../store/database/errors.ts'
import type { Gold, GoldPair } from '../../store/labels/gold.ts'
import type { Store } from '../../store/store.ts'
import { LiveModel } from '../labelling/live/model.ts'
import { poolSize } from '../labelling/live/tasks.ts'
import type { Replay } from './request.ts'

/** The window judges waiting pairs for as long as a person takes to label. A replay judges so many in that time. */
const judged = { atFirst: 40, perLabel: 4 }

/** The most pairs that a replay has an entailment model judge. */
export const countReplayJudged = ({ labels, order }: Replay): number =>
  order === 'smart' ? judged.atFirst + judged.perLabel * labels : 0

/** The pairs in the order in which they would have been labelled. */
export async function replayQueue(
  store: Store,
  { train }: Gold,
  {
    labels,
    order,
    seed,
    encoder,
    entailment,
  }: Replay & { seed: number; encoder: string; entailment: string },
  context: WorkContext,
): Promise<GoldPair[]> {
  if (labels > train.length) {
    throw new RelataError(
      'bad-input',
      `${plural(labels, 'label')} cannot be replayed: the training split has ${plural(train.length, 'labelled pair')}.`,
    )
  }
  const inRandomOrder = shuffled(train, seededRandom(seed))
  if (order === 'random') return inRandomOrder.slice(0, labels)

  const waiting = new Map(inRandomOrder.map((pair) => [pair.pairId, pair]))
  using model = new LiveModel(store, encoder, seed, entailment)
  const chosen: GoldPair[] = []
  while (chosen.length < labels) {
    // The window learns after every label. Here the model may lag by 4%, which changes little and is far quicker.
    const batch = Math.min(labels - chosen.length, 1 + Math.floor(chosen.length / 25))
    const pool = [...waiting.keys().take(poolSize)]
    await model.read(pool, context)
    const pressing = model.listUnjudged(model.listWorthJudging(pool))
    const count = chosen.length === 0 ? judged.atFirst : judged.perLabel * batch
    await model.judge([...model.heldOut, ...pressing.slice(0, count)], {
      ...context,
      progress: () => undefined,
    })
    for (const pairId of model.rank(pool, batch)) {
      chosen.push(requireRow(waiting.get(pairId), 'pair'))
      waiting.delete(pairId)
    }
    model.learn(chosen)
    context.progress({ stage: 'Replaying the queue', fraction: chosen.length / labels })
  }
  return chosen
}

/** The sizes below `labels` at which the replay is scored: 10, 25, 50, 100, 250 and so on. */
export function milestones(labels: number): number[] {
  const sizes: number[] = []
  for (let power = 10; power < labels; power *= 10) sizes.push(power, 2.5 * power, 5 * power)
  return sizes.filter((size) => size < labels)
}
