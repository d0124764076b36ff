import { createHash } from 'node:crypto'
import { RelataError } from '../../../shared/errors.ts'
import { score } from '../../../shared/metrics/scores.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { seededRandom } from '../../../shared/random.ts'
import type { TrainResult } from '../../../shared/views/scores.ts'
import { learnerOf } from '../../models/catalogue.ts'
import type { Example } from '../../models/learner.ts'
import { instanceOf } from '../../store/excerpts.ts'
import { readGold, type GoldPair } from '../../store/gold.ts'
import { readRelations } from '../../store/relations.ts'
import { insertRun, runWithId } from '../../store/runs.ts'
import { Store } from '../../store/store.ts'
import { deciderFor, predictAll, trialOf } from '../evaluation.ts'
import { parseSettings } from '../settings.ts'
import { milestones, replayQueue, type Replay } from './replay.ts'

export interface TrainInput {
  readonly project: string
  readonly model: string
  readonly settings: Record<string, unknown>
  readonly seed: number
  readonly replay?: Replay
}

export async function train(
  { project, seed, replay, ...input }: TrainInput,
  context: WorkContext,
): Promise<TrainResult> {
  const started = performance.now()
  const learner = learnerOf(input.model)
  const settings = parseSettings(learner, input.settings)
  using store = new Store(project)
  const gold = store.reading(() => readGold(store))
  if (gold.train.length === 0) {
    throw new RelataError(
      'bad-input',
      'The training split has no labelled pair: label some, or import a labelled file.',
    )
  }
  const chosen = replay ? replayQueue(store, gold, replay, seed, context) : gold.train
  const decide = deciderFor(readRelations(store))

  async function fitAndTest(pairs: readonly GoldPair[]) {
    const examples = examplesOf(store, pairs)
    const model = await learner.fit(examples, settings, { ...context, random: seededRandom(seed) })
    const judged = await predictAll(
      store,
      model,
      gold.test,
      (_pair, instance, probabilities) => decide(instance, model.classes, probabilities),
      context,
    )
    return {
      examples,
      model,
      judged,
      scores: judged.length > 0 ? score(judged.map(trialOf), { countOther: false }) : null,
    }
  }

  const curve = []
  for (const labels of replay ? milestones(replay.labels) : []) {
    curve.push({ labels, scores: (await fitAndTest(chosen.slice(0, labels))).scores })
  }
  const { examples, model, judged, scores } = await fitAndTest(chosen)
  const run = {
    model: learner.id,
    settings: settings as Record<string, unknown>,
    seed,
    fingerprint: fingerprintOf(examples),
    at: new Date().toISOString(),
    seconds: (performance.now() - started) / 1000,
    trainPairs: chosen.length,
    testPairs: judged.length,
    scores,
    weights: model.save(),
  }
  const runId = store.transaction(() => insertRun(store, run, judged))
  return {
    ...runWithId(store, runId),
    ...(replay && { curve: [...curve, { labels: chosen.length, scores }] }),
  }
}

const examplesOf = (store: Store, pairs: readonly GoldPair[]): Example[] =>
  pairs.flatMap(({ pairId, verdicts }) => {
    const instance = instanceOf(store, pairId)
    return verdicts.map((verdict) => ({ instance, verdict }))
  })

function fingerprintOf(examples: readonly Example[]): string {
  const digest = createHash('sha256')
  for (const { instance, verdict } of examples)
    digest.update(JSON.stringify([instance.text, instance.first, instance.second, verdict]))
  return digest.digest('hex').slice(0, 12)
}
