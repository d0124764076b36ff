import { z } from 'zod'
import { factStatus, rejection } from '../corpus.ts'
import type * as facts from '../views/facts.ts'
import { action, count, id, name, query } from './method.ts'

const namePair = z.object({ head: name, tail: name })
const ofRelation = z.object({ relation: name })

export const bootstrapping = {
  'facts.summary': query<facts.FactSummary>('facts')(ofRelation),
  /** Pending facts come by falling confidence, others the latest first. */
  'facts.list': query<facts.FactView[]>('facts')(
    ofRelation.extend({
      status: factStatus,
      patternId: id.optional(),
      offset: z.int().nonnegative(),
      limit: count,
    }),
  ),
  /** Call it only for a fact on screen: its sentences count as shown. */
  'facts.detail': query<facts.FactDetail | null>('facts')(z.object({ factId: id })),
  'facts.patterns': query<facts.PatternView[]>('facts')(ofRelation),
  /** Pairs labelled with the relation in training passages that are no fact yet. */
  'facts.suggestSeeds': query<facts.NamePair[]>('facts', 'labels')(ofRelation),
  'facts.seed': action('facts', 'history')(ofRelation.extend({ pairs: z.array(namePair).min(1) })),
  'facts.judge': action(
    'facts',
    'history',
  )(z.object({ factIds: z.array(id).min(1), status: factStatus, reason: rejection.optional() })),
  /** Accepts or rejects every pending fact that a pattern found. */
  'facts.judgePattern': action(
    'facts',
    'history',
  )(z.object({ patternId: id, status: z.enum(['accepted', 'rejected']) })),
  /** Rejects a nearly right fact for its boundary, and accepts the corrected one. */
  'facts.correct': action('facts', 'history')(namePair.extend({ factId: id })),
  'facts.removeSeed': action('facts', 'history')(z.object({ factId: id })),
  'facts.round': action<facts.RoundResult>(
    'facts',
    'history',
  )(
    ofRelation.extend({
      method: z.string().optional(),
      settings: z.record(z.string(), z.unknown()).optional(),
    }),
  ),
}
