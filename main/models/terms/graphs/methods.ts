/** The link-prediction baselines, as judges of one relation's pairs. They go by the facts alone, and read no features. */
import { z } from 'zod'
import { RelataError } from '../../../../shared/errors.ts'
import { solve } from '../../../math/pacing.ts'
import { thresholdOf } from '../detector.ts'
import type { Graph, Lesson, Pairs, TermMethod, TermModel, Triple } from '../method.ts'
import { bothSets, factsOf } from '../pairs.ts'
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

async function fitLinks(
  lesson: Lesson,
  { relations }: Scope,
  fit: (graph: Graph) => Promise<LinkModel>,
): Promise<TermModel> {
  const { heads, tails, graph } = lesson
  const others = relations === 'all' ? graph.facts : []
  const relation = relationCount(others)
  const tripleOf = (pairs: Pairs, pair: number): Triple => [
    heads.terms[pairs.heads[pair]!]!,
    relation,
    tails.terms[pairs.tails[pair]!]!,
  ]
  const examples = bothSets(lesson)
  const facts = factsOf(examples)
  if (facts.heads.length === 0) throw new RelataError('bad-input', 'The relation has no facts to learn from.')

  const own = Array.from(facts.heads, (_, pair) => tripleOf(facts, pair))
  const model = await fit({ types: graph.types, facts: [...others, ...own] })
  const score = (pairs: Pairs) =>
    new Float32Array(pairs.heads.length).map((_, pair) => model.score(...tripleOf(pairs, pair)))
  return { score, threshold: thresholdOf(score(examples), examples.holds) }
}

const rescalOptions = rescalSettings.extend(scope)
export const rescal: TermMethod<z.output<typeof rescalOptions>> = {
  id: 'rescal',
  name: 'RESCAL',
  summary: 'Factors the table of all known facts, and goes by what the factors fill in.',
  settings: rescalOptions,
  fit: (lesson, settings, context) =>
    fitLinks(lesson, settings, (graph) =>
      solve(fitRescal(graph, settings, context.random), context, (done) => ({
        stage: 'Fitting RESCAL',
        fraction: done / settings.sweeps,
      })),
    ),
}

const transeOptions = transeSettings.extend(scope)
export const transe: TermMethod<z.output<typeof transeOptions>> = {
  id: 'transe',
  name: 'TransE',
  summary:
    'Places terms so that each relation is one step in one direction, and goes by how near that step lands.',
  settings: transeOptions,
  fit: (lesson, settings, context) =>
    fitLinks(lesson, settings, (graph) =>
      solve(fitTranse(graph, settings, context.random), context, (done) => ({
        stage: 'Training TransE',
        fraction: done / settings.epochs,
      })),
    ),
}
