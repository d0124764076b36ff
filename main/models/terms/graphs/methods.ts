/** The link-prediction baselines, as judges of one relation's pairs. They go by the facts alone, and read no features. */
import { z } from 'zod'
import { RelataError } from '../../../../shared/errors.ts'
import type { Graph, Lesson, Pairs, TermMethod, TermModel, Triple } from '../method.ts'
import { relationCount, type LinkModel } from './links.ts'
import { fitRescal } from './rescal.ts'
import { rescalSettings, transeSettings } from './settings.ts'
import { fitTranse } from './transe.ts'

const scope = {
  relations: z
    .enum(['all', 'one'])
    .default('all')
    .describe(
      'Learn from the facts of all relations at once, or only from those of the one that is asked about.',
    ),
}
type Scope = z.output<z.ZodObject<typeof scope>>

function bestThreshold(scores: Float32Array, holds: Uint8Array): number {
  const facts = holds.reduce((sum, value) => sum + value, 0)
  const order = [...scores.keys()].sort((a, b) => scores[b]! - scores[a]!)
  let [found, best, threshold] = [0, -1, 0]
  order.forEach((pair, place) => {
    found += holds[pair]!
    if (scores[order[place + 1]!] === scores[pair] || found / (facts + place + 1) <= best) return
    best = found / (facts + place + 1)
    threshold = scores[pair]!
  })
  return threshold
}

async function fitLinks(
  { heads, tails, graph, sets }: Lesson,
  { relations }: Scope,
  fit: (graph: Graph) => Promise<LinkModel>,
): Promise<TermModel> {
  const others = relations === 'all' ? graph.facts : []
  const relation = relationCount(others)
  const tripleOf = (pairs: Pairs, pair: number): Triple => [
    heads.terms[pairs.heads[pair]!]!,
    relation,
    tails.terms[pairs.tails[pair]!]!,
  ]
  const own = sets.flatMap((set) =>
    [...set.holds.keys()].filter((pair) => set.holds[pair]).map((pair) => tripleOf(set, pair)),
  )
  if (own.length === 0) throw new RelataError('bad-input', 'The relation has no facts to learn from.')

  const model = await fit({ types: graph.types, facts: [...others, ...own] })
  const score = (pairs: Pairs) =>
    new Float32Array(pairs.heads.length).map((_, pair) => model.score(...tripleOf(pairs, pair)))
  const scores = Float32Array.from(sets.flatMap((set) => [...score(set)]))
  return { score, threshold: bestThreshold(scores, Uint8Array.from(sets.flatMap(({ holds }) => [...holds]))) }
}

const rescalOptions = rescalSettings.extend(scope)
export const rescal: TermMethod<z.output<typeof rescalOptions>> = {
  id: 'rescal',
  name: 'RESCAL',
  summary: 'Factors the table of all known facts, and goes by what the factors fill in.',
  settings: rescalOptions,
  fit: (lesson, settings, context) =>
    fitLinks(lesson, settings, (graph) => fitRescal(graph, settings, context)),
}

const transeOptions = transeSettings.extend(scope)
export const transe: TermMethod<z.output<typeof transeOptions>> = {
  id: 'transe',
  name: 'TransE',
  summary:
    'Places terms so that each relation is one step in one direction, and goes by how near that step lands.',
  settings: transeOptions,
  fit: (lesson, settings, context) =>
    fitLinks(lesson, settings, (graph) => fitTranse(graph, settings, context)),
}
