/** The API of the Facts screen: seeds, rounds, reviews and audits. */
import { z } from 'zod'
import { factStatus, rejection } from '../corpus.ts'
import * as views from '../views/facts.ts'
import { action, count, id, name, nothing, query } from './method.ts'

/** A fact that only labels or assertions give has a negative id. */
const factId = z.int()
/** Labels and assertions decide facts too. */
const factTopics = ['facts', 'labels'] as const
const namePair = z.object({ head: name, tail: name })
const ofRelation = z.object({ relation: name })
const withReach = z.object({ reach: views.reach.default('unreviewed') })
const reviewAction = action<views.Withdrawal>('facts', 'history')

export const facts = {
  'facts.summary': query<views.FactSummary>(...factTopics)(ofRelation),
  /** Counts the reviews that were given one by one on proposed facts, without those given in bulk. */
  'facts.reviewed': query<views.Tally>('facts')(ofRelation),
  /** Pending facts come by falling confidence, others the latest first. */
  'facts.list': query<views.FactView[]>(
    ...factTopics,
    'ranking',
  )(
    ofRelation.extend({
      status: factStatus,
      patternId: id.optional(),
      /**
       * Replaces the other filters: lists an audit's unread facts, or the contested ones, in an order that reviews do
       * not change.
       */
      only: z.enum(['audit', 'bulkAudit', 'contested']).optional(),
      offset: z.int().nonnegative(),
      limit: count,
    }),
  ),
  /** Call it only for a fact on screen: its sentences count as shown. */
  'facts.detail': query<views.FactDetail | null>(...factTopics)(z.object({ factId })),
  /**
   * The patterns with the most pending facts come first. The window gets the first 500, and all that a person made or
   * rejected.
   */
  'facts.patterns': query<views.PatternView[]>(...factTopics)(ofRelation),
  /** One for each pattern, or null where it has no sentence to show. */
  'facts.patternExamples': query<(views.PatternExample | null)[]>(...factTopics)(
    z.object({ patternIds: z.array(z.int()) }),
  ),
  'facts.pattern': query<views.PatternView | null>(...factTopics)(ofRelation.extend({ patternId: id })),
  /** Pairs labelled with the relation in training passages that are not yet seeded, proposed or reviewed. */
  'facts.suggestSeeds': query<views.NamePair[]>('facts', 'labels')(ofRelation),
  'facts.seed': action('facts', 'history')(ofRelation.extend({ pairs: z.array(namePair).min(1) })),
  'facts.judge': reviewAction(
    withReach.extend({ factIds: z.array(factId).min(1), status: factStatus, reason: rejection.optional() }),
  ),
  /**
   * Accepts or rejects all of a pattern's pending facts, except those in an audit. Such bulk reviews count in no
   * precision.
   */
  'facts.judgePattern': action<views.Withdrawal & { reviewed: number }>(
    'facts',
    'history',
  )(
    withReach.extend({
      patternId: id,
      status: z.enum(['accepted', 'rejected']),
      reason: rejection.optional(),
    }),
  ),
  /** Rejects the pattern itself, so that no round learns it again. */
  'facts.rejectPattern': reviewAction(withReach.extend({ patternId: id })),
  /** Lets the next round use a rejected pattern again. */
  'facts.allowPattern': action('facts', 'history')(z.object({ patternId: id })),
  /** Rejects a nearly right fact for its boundary, and accepts the corrected one. */
  'facts.correct': reviewAction(withReach.extend({ ...namePair.shape, factId })),
  'facts.removeSeed': reviewAction(withReach.extend({ factId })),
  'facts.checks': query<views.Checks>(...factTopics)(ofRelation),
  /** Draws a random sample of the pending facts, or of those accepted in bulk, in place of the last one. */
  'facts.audit': action(
    'facts',
    'history',
  )(ofRelation.extend({ of: views.auditedFacts.default('pending'), size: count, seed: z.int().default(1) })),
  /** How many unlabelled training pairs state a seed or an accepted fact, of any relation. */
  'facts.silver': query<number>('facts', 'labels', 'corpus', 'schema')(nothing),
  /** The bootstrapping methods. The first is the default. */
  'facts.methods': query<views.MethodInfo[]>()(nothing),
  /** Proposes as facts what a run finds in the pairs that have no label. */
  'facts.applyRun': action<views.AppliedRun>(
    'facts',
    'corpus',
    'history',
  )(z.object({ runId: id, minConfidence: z.number().min(0).max(1).default(0) })),
  'facts.round': action<views.RoundResult>(
    'facts',
    'corpus',
    'history',
  )(
    ofRelation.extend({
      method: z.string().optional(),
      settings: z.record(z.string(), z.unknown()).optional(),
    }),
  ),
}
