/** The API of the Term pairs screen: scoring methods, fitting one, and asking the fit for new pairs. */
import { z } from 'zod'
import { reportFormat } from '../views/comparison.ts'
import type { RelationView } from '../views/project.ts'
import * as views from '../views/terms.ts'
import { action, count, name, nothing, query } from './method.ts'

const ofRelation = views.termSetup.extend({ relation: name })
/** With `about`, only that term's pairs are considered. */
const newPairs = z.object({ limit: count, about: views.termRef.optional() })

export const terms = {
  'terms.methods': query<views.TermMethods>()(nothing),
  /** The relations that have accepted facts, or labels or assertions that state some. */
  'terms.relations': query<RelationView[]>('schema', 'facts')(nothing),
  'terms.choices': query<views.TermChoices>(
    'project',
    'schema',
    'facts',
    'corpus',
    'encoders',
  )(z.object({ relation: name })),
  /** Why a setup would fail, or null. */
  'terms.check': query<string | null>('project', 'facts', 'corpus', 'encoders')(ofRelation),
  /** Runs the paper's protocol with one method on one relation, and adds the result to the table. */
  'terms.score': action<views.TermResult>('terms')(ofRelation),
  /** Scores many at once: all the paper's rows if no method is given, and all relations if none is. */
  'terms.scoreAll': action<views.TableReport>('terms')(
    views.termSetup.partial({ method: true }).extend({
      relations: z.array(name).optional(),
      seeds: z.int().min(1).max(20).default(1),
    }),
  ),
  'terms.table': query<views.TermTable>('terms', 'facts', 'schema')(nothing),
  /** Deletes the scores of one row, or of the whole table. This cannot be undone. */
  'terms.forget': action('terms')(
    z.object({ row: views.termSetup.optional(), outdated: z.boolean().default(false) }),
  ),
  /** Gives the paths of the files that it wrote. */
  'terms.export': action<string[]>()(z.object({ format: reportFormat, path: z.string().min(1) })),

  /** Fits a method on all of a relation's facts. The methods below ask the latest fit. */
  'terms.fit': action<views.TermFit>('fit')(ofRelation),
  'terms.fitted': query<views.TermFit | null>('fit', 'facts')(nothing),
  /** By name or synonym, the best match first. */
  'terms.search': query<views.Term[]>('fit')(
    z.object({ query: z.string(), role: views.role.optional(), limit: count }),
  ),
  /** Why the search finds no such term. */
  'terms.explain': query<string>('fit')(z.object({ query: z.string(), role: views.role.optional() })),
  /** The likeliest partners of a term, known ones included. */
  'terms.ask': query<views.ScoredPair[]>('fit', 'facts')(z.object({ about: views.termRef, limit: count })),
  'terms.neighbours': query<views.Neighbours>('fit')(z.object({ term: views.termRef, limit: count })),
  /** Null where the fit has no such space. */
  'terms.map': query<views.TermMap | null>('fit')(z.object({ stage: views.stage })),
  /** The likeliest pairs that are no fact of the project, pending or reviewed. */
  'terms.best': query<views.NewPair[]>('fit', 'facts')(newPairs),
  /** Makes those pairs pending facts, as one step of the history. */
  'terms.propose': action<views.NewPair[]>('facts', 'history')(newPairs),
}
