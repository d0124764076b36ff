/**
 * Relation extraction as textual entailment (Sainz et al. 2021): a pair bears a relation if its text entails one of
 * the relation's readings, with the arguments' names filled in.
 */
import { noEntailment } from '../../../shared/entailment.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { classKey, type Relation } from '../../../shared/relations.ts'
import { pause } from '../../math/pacing.ts'
import { sigmoid } from '../../math/simplex.ts'
import type { Instance } from '../learner.ts'
import { EntailmentCheckpoint } from './checkpoint.ts'
import { compete, weighCloseness } from './competition.ts'
import type { Judgements } from './judgements.ts'
import { listQuestions, type Question } from './questions.ts'
import { chooseShortlist, listCandidates, type Shortlist } from './shortlist.ts'

const pairsPerStep = 64
const questionsTimed = 8
/** Keeps a judged class's probability above 0, which means unjudged, and below 1. */
const mostLogOdds = 30

/** Gives the shortlist of the instance at an index. */
type GetShortlist = (index: number) => Shortlist | undefined

type Answers = Pick<EntailmentCheckpoint, 'lookUp' | 'answer' | typeof Symbol.dispose>

export class Judge implements Disposable {
  readonly #checkpoint: Answers

  constructor(checkpoint: Answers) {
    this.#checkpoint = checkpoint
  }

  /**
   * Pays only for the questions that the cache cannot answer. Each pair may be given the classes to judge. Without,
   * they are chosen by the readings' words.
   */
  async judge(
    instances: readonly Instance[],
    relations: readonly Relation[],
    context?: WorkContext,
    getShortlist?: GetShortlist,
  ): Promise<Judgements[]> {
    const judged: Judgements[] = []
    for (let done = 0; done < instances.length; done += pairsPerStep) {
      if (context) await pause(context, { stage: 'Judging the readings', fraction: done / instances.length })
      const step = instances
        .slice(done, done + pairsPerStep)
        .map((instance, index) => this.#prepare(instance, relations, getShortlist?.(done + index)))
      // Which rivals are asked about depends on the first answers.
      for (;;) {
        const open: Question[] = []
        const rows = step.map((assess) => assess(open))
        if (open.length > 0) await this.#checkpoint.answer(open, context)
        else {
          judged.push(...rows)
          break
        }
      }
    }
    return judged
  }

  /** As `judge`, but from the cache alone. A pair with an unanswered question gets undefined. */
  peek(
    instances: readonly Instance[],
    relations: readonly Relation[],
    getShortlist?: GetShortlist,
  ): (Judgements | undefined)[] {
    return instances.map((instance, index) => {
      const open: Question[] = []
      const judgements = this.#prepare(instance, relations, getShortlist?.(index))(open)
      return open.length === 0 ? judgements : undefined
    })
  }

  /** About how many seconds judging these pairs would take beside so many labels, by timing a few of their questions. */
  async estimateSeconds(
    instances: readonly Instance[],
    relations: readonly Relation[],
    labels: number,
  ): Promise<number> {
    const open: Question[] = []
    for (const instance of instances)
      this.#prepare(instance, relations, chooseShortlist(instance, relations, { labels }))(open)
    // The first answer also loads the weights.
    await this.#checkpoint.answer(open.slice(0, 1))
    const timed = open.slice(1, 1 + questionsTimed)
    const started = performance.now()
    await this.#checkpoint.answer(timed)
    return timed.length === 0 ? 0 : ((performance.now() - started) / 1000) * (open.length / timed.length)
  }

  /** Gives a function that judges the pair from the cache. Its result holds only if it added no question to `open`. */
  #prepare(
    instance: Instance,
    relations: readonly Relation[],
    shortlist = chooseShortlist(instance, relations),
  ): (open: Question[]) => Judgements {
    const { text, others = [] } = instance
    const shortlisted = new Set(shortlist.map(classKey))
    const candidates = listCandidates(instance, relations)
    const closeness = candidates.length > 0 ? weighCloseness(instance) : 0
    return (open) => {
      const lookUp = (question: Question) => {
        const logOdds = this.#checkpoint.lookUp(question)
        if (logOdds === undefined) open.push(question)
        return logOdds ?? -Infinity
      }
      return candidates.map(({ relationClass, relation, head, tail }) => {
        if (!shortlisted.has(classKey(relationClass))) return { relationClass, probability: 0 }
        const logOdds = compete({ head, tail, others, closeness }, (one, other) =>
          Math.max(...listQuestions(text, relation, one, other).map(lookUp)),
        )
        return { relationClass, probability: sigmoid(Math.max(-mostLogOdds, Math.min(mostLogOdds, logOdds))) }
      })
    }
  }

  [Symbol.dispose](): void {
    this.#checkpoint[Symbol.dispose]()
  }
}

/** Undefined for `none`. */
export const openJudge = (name: string): Judge | undefined =>
  name === noEntailment ? undefined : new Judge(new EntailmentCheckpoint(name))

const sharedJudges = new Map<string, Judge>()

/** A judge that stays open while the process lives. Models share it, since nothing closes a model. */
export function getSharedJudge(name: string): Judge {
  if (!sharedJudges.has(name)) sharedJudges.set(name, new Judge(new EntailmentCheckpoint(name)))
  return sharedJudges.get(name)!
}

/** As `getSharedJudge`, but undefined for `none`. */
export const findSharedJudge = (name: string): Judge | undefined =>
  name === noEntailment ? undefined : getSharedJudge(name)
