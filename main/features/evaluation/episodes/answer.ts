/** Answers episodes with one of our learners, which is fitted afresh on each support set. */
import { noEncoder } from '../../../../shared/encoders.ts'
import { noEntailment } from '../../../../shared/entailment.ts'
import { RelataError } from '../../../../shared/errors.ts'
import { sum } from '../../../../shared/metrics/spread.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { seededRandom } from '../../../../shared/random.ts'
import { listReadings, type Relation, type RelationClass } from '../../../../shared/relations.ts'
import { plural } from '../../../../shared/text.ts'
import { describeDuration } from '../../../../shared/views/scores.ts'
import { openEncoder } from '../../../language/encoder/encoder.ts'
import { pause } from '../../../math/pacing.ts'
import { answersEpisodes, getLearner } from '../../../models/catalogue.ts'
import type { Example, Instance, Learner } from '../../../models/learner.ts'
import { live } from '../../../models/live/learner.ts'
import { parsedTokens } from '../../../models/syntax.ts'
import { readInstance } from '../../../store/corpus/excerpts.ts'
import type { Store } from '../../../store/store.ts'
import { parseSettings } from '../../common/settings.ts'
import { getEntailment } from '../../training/fitting.ts'
import type { TrainInput } from '../../training/request.ts'
import { getCorpusVectors } from '../../training/vectors.ts'
import { listEpisodePairs, type Draw, type EpisodePair } from './draw.ts'
import type { Episode } from './sampler.ts'

export interface Candidate {
  readonly learner: Learner
  readonly settings: Readonly<Record<string, unknown>>
}

/** Episodes that would take longer than this are refused. */
const mostSeconds = 3600
/** Their pace is judged after this long, so that loading the learner does not count. */
const trialSeconds = 10

/** Refuses a model that learns nothing from a support set, or that needs the names which the design withholds. */
export function chooseCandidate(
  {
    model,
    settings: given,
    inheritsEntailment,
  }: Pick<TrainInput, 'model' | 'settings' | 'inheritsEntailment'>,
  names: boolean,
): Candidate {
  const learner = getLearner(model)
  if (!answersEpisodes(learner))
    throw new RelataError(
      'bad-input',
      `The model “${model}” is not fitted on a support set. Choose another, or write the episodes to a file and score the answers to that.`,
    )
  const settings = parseSettings(learner, given) as Candidate['settings']
  if (names || getEntailment(settings) === noEntailment) return { learner, settings }
  if (model === live.id && inheritsEntailment)
    return { learner, settings: { ...settings, entailment: noEntailment } }
  throw new RelataError(
    'bad-input',
    'An entailment model judges the relations’ readings, which these episodes withhold: give the relations’ names, or do without that model.',
  )
}

/**
 * Gives a function that reads and parses each pair once. FewRel says which argument is the head, and gives neither entity
 * types nor other mentions. So an argument's type is its role.
 */
function createReader(store: Store) {
  const instances = new Map<EpisodePair, Instance>()
  return (pair: EpisodePair): Instance => {
    const known = instances.get(pair)
    if (known) return known
    const { text, tokens, first, second } = readInstance(store, pair.pairId)
    const instance = {
      text,
      tokens: parsedTokens({ text, tokens }),
      first: { ...first, type: pair.reversed ? 'tail' : 'head' },
      second: { ...second, type: pair.reversed ? 'head' : 'tail' },
    }
    instances.set(pair, instance)
    return instance
  }
}

/** An episode's relation as a model is told of it, if it is told at all. Argument types would rule answers out. */
const describeRelation = (relation: Relation): Relation => ({
  ...relation,
  reading: listReadings(relation).join('\n'),
  headTypes: [],
  tailTypes: [],
})

/**
 * The index of the likeliest relation, the earlier one on a tie. The query's direction is used if the model has that
 * direction of every relation. Otherwise a relation's two directions are added up.
 */
export function chooseAnswer(
  relations: readonly string[],
  classes: readonly RelationClass[],
  probabilities: ArrayLike<number>,
  reversed: boolean,
): number {
  const isDirected = relations.every((name) =>
    classes.some((each) => each.relation === name && each.reversed === reversed),
  )
  const scores = relations.map((name) =>
    sum(
      classes.map((each, index) =>
        each.relation === name && (!isDirected || each.reversed === reversed)
          ? (probabilities[index] ?? 0)
          : 0,
      ),
    ),
  )
  return scores.indexOf(Math.max(...scores))
}

function refuseSlow(secondsEach: number, count: number): void {
  if (secondsEach * count <= mostSeconds) return
  throw new RelataError(
    'too-large',
    `With this model, ${plural(count, 'episode')} would take about ${describeDuration(secondsEach * count)}. The limit is an hour, which is enough for ${Math.floor(mostSeconds / secondsEach).toLocaleString('en')}: ask for fewer, or choose a quicker model.`,
  )
}

/** Counts each episode's right answers. */
export async function answerEpisodes(
  store: Store,
  { learner, settings }: Candidate,
  { design, episodes }: Draw,
  context: WorkContext,
) {
  const read = createReader(store)
  const corpusVectors = getCorpusVectors(store)
  const getName = ({ relation }: EpisodePair, index: number) =>
    design.names ? relation.name : `R${index + 1}`
  const listExamples = ({ support }: Episode<EpisodePair>): Example[] =>
    support.flatMap((pairs, index) =>
      pairs.map((pair) => ({
        instance: read(pair),
        relationClass: {
          relation: getName(pair, index),
          reversed: pair.reversed && !pair.relation.symmetric,
        },
      })),
    )

  const sample = episodes.slice(0, 1).flatMap(listExamples)
  const cost = await learner.estimate?.(sample, sample.length, settings)
  if (cost) refuseSlow(cost.seconds, episodes.length)
  if (learner.id === live.id) {
    // Each fit then finds its vectors in the cache, and never loads the network.
    using encoder = openEncoder(typeof settings.encoder === 'string' ? settings.encoder : noEncoder)
    await encoder?.pairs(
      [...new Set(episodes.flatMap(listEpisodePairs))].map(({ pairId }) => readInstance(store, pairId)),
      context,
    )
  }

  const quiet = { signal: context.signal, progress: () => undefined }
  const random = seededRandom(design.seed)
  const correct: number[] = []
  let converged = true
  let timed = 0
  for (const [done, episode] of episodes.entries()) {
    await pause(context, {
      stage: `Episode ${done + 1} of ${episodes.length}`,
      fraction: done / episodes.length,
    })
    const examples = listExamples(episode)
    const instances = episode.queries.map(({ item }) => read(item))
    const firsts = episode.support.flatMap((pairs) => pairs.slice(0, 1))
    const relations = design.names ? firsts.map(({ relation }) => describeRelation(relation)) : []
    const started = performance.now()
    const model = await learner.fit(examples, settings, { ...quiet, random, relations, corpusVectors })
    const rows = await model.predict(instances, quiet)
    const names = firsts.map(getName)
    correct.push(
      episode.queries.filter(
        ({ item, answer }, index) =>
          chooseAnswer(names, model.classes, rows[index] ?? [], item.reversed) === answer,
      ).length,
    )
    converged &&= model.converged !== false
    // The pace is judged once, so that work which is well under way is never thrown away.
    if (done > 0 && timed < trialSeconds) {
      timed += (performance.now() - started) / 1000
      if (timed >= trialSeconds) refuseSlow(timed / done, episodes.length)
    }
  }
  return { correct, converged }
}
