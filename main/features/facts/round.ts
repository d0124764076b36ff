/** One round of bootstrapping, as a job: finds the known facts in the text, runs a method, and saves what it finds. */
import type { WorkContext } from '../../../shared/progress.ts'
import type { RoundResult } from '../../../shared/views/facts.ts'
import { getMethod } from '../../bootstrap/catalogue.ts'
import { combined } from '../../bootstrap/combined/index.ts'
import { getSharedRanker } from '../../bootstrap/combined/ranker.ts'
import { absoluteEncoder } from '../../language/encoder/checkpoint.ts'
import { findSharedJudge } from '../../models/entailment/judge.ts'
import { saveRankerScores } from '../../store/facts/confidence.ts'
import { asRound, stageFindings } from '../../store/facts/findings.ts'
import { hasRankedFacts } from '../../store/facts/ranking.ts'
import { relationNamed } from '../../store/corpus/relations.ts'
import {
  allSightings,
  checkSeeded,
  corpusText,
  hasReadingPattern,
  isSeeded,
  judgedEnds,
  knownOccurrences,
} from '../../store/facts/rounds.ts'
import { proposalTest } from '../../store/facts/statements.ts'
import { Store } from '../../store/store.ts'
import { liveEncoder, liveEntailment } from '../labelling/live/model.ts'
import { rerank } from './reranking.ts'
import { findByRules } from '../patterns/rule-matching.ts'
import { parseSettings } from '../common/settings.ts'

export interface RoundInput {
  readonly project: string
  readonly relation: string
  readonly method?: string
  readonly settings?: Record<string, unknown>
}

/** Checks a round's method and settings. Every method accepts `encoder` and `entailment`, even one that uses neither. */
export function buildPlan({ method: id, settings: given = {} }: Pick<RoundInput, 'method' | 'settings'>) {
  const { encoder, entailment, ...own } = given
  const method = getMethod(id)
  return {
    method,
    settings: parseSettings(method, own),
    encoder: typeof encoder === 'string' ? absoluteEncoder(encoder) : undefined,
    entailment: typeof entailment === 'string' ? absoluteEncoder(entailment) : undefined,
  }
}

export async function bootstrap(input: RoundInput, context: WorkContext): Promise<RoundResult> {
  using store = new Store(input.project)
  const {
    method,
    settings,
    encoder = liveEncoder(store),
    entailment = liveEntailment(store),
  } = buildPlan(input)
  const relation = relationNamed(store, input.relation)
  checkSeeded(store, relation, { mayStartFromReadings: method.id === combined.id })
  const startsFromReadings = !isSeeded(store, relation) || hasReadingPattern(store, relation.id)

  const { rankerScores, ...result } = await asRound(store, relation, async (importId) => {
    context.progress({ stage: 'Finding the known facts' })
    const { known, occurrences, negatives, ...unusedSeeds } = knownOccurrences(store, relation, importId)

    context.progress({ stage: 'Matching patterns' })
    const corpus = {
      mentionPairs: allSightings(store),
      text: corpusText(store),
      reviewed: judgedEnds(store, relation.id),
      mayPropose: proposalTest(store, relation.id),
      matchRules: () => findByRules(store, relation),
    }
    const findings = await method.run(
      { relation, occurrences, negatives, encoder, entailment, startsFromReadings, ...corpus },
      settings,
      context,
    )
    context.signal.throwIfAborted()

    context.progress({ stage: 'Saving the facts' })
    const saved = stageFindings(store, relation, { method: method.id, findings, occurrences }, importId)
    return {
      ...saved,
      known,
      occurrences: occurrences.length,
      ...unusedSeeds,
      unmatchedCount: unusedSeeds.unmatchedSeeds.length,
      crossSentenceCount: unusedSeeds.crossSentenceSeeds.length,
    }
  })
  saveRankerScores(store, rankerScores)
  if (method.id === combined.id || hasRankedFacts(store, relation.id)) {
    // Facts of earlier rounds, and those found in raw text, have not been ranked by the latest reviews.
    await rerank(store, relation, getSharedRanker(encoder), findSharedJudge(entailment), context)
  }
  return result
}
