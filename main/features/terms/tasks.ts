/** Scoring term-pair methods, and the warm job that keeps one fit and answers questions about it. */
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { seededRandom } from '../../../shared/random.ts'
import type { Role, Stage, TermMap, TermRef } from '../../../shared/views/terms.ts'
import { searchTerms } from '../../models/terms/search/fit.ts'
import { buildGrid, type Grid } from '../../models/terms/search/grid.ts'
import { buildMap } from '../../models/terms/search/map.ts'
import { listNeighbours } from '../../models/terms/search/nearness.ts'
import { Store } from '../../store/store.ts'
import { writeSections, type Destination } from '../evaluation/report/report.ts'
import { answersTo, newPairs } from './answers.ts'
import { explainAbsence } from './explanations.ts'
import { fitRelation, type RelationFit } from './fit.ts'
import { scoreAllTerms, scoreTerms, type RelationRequest } from './scoring.ts'
import { termSections } from './table.ts'

interface Kept {
  readonly fit: RelationFit
  readonly store: Store
  readonly maps: Partial<Record<Stage, Promise<TermMap | null>>>
  grid?: Grid
}

export function termsTasks() {
  let kept: Kept | undefined
  function current(): Kept {
    if (!kept) throw new Error('A question came before the fit.')
    return kept
  }

  return {
    scoreTerms,
    scoreAllTerms,
    exportTerms(destination: Destination) {
      using store = new Store(destination.project).freeze()
      const sections = termSections(store)
      if (sections.length === 0)
        throw new RelataError('bad-input', 'The table is empty: score a method first.')
      return writeSections(sections, destination)
    },

    /** Each fit has a process of its own, which then answers the questions below. */
    async fitTerms(request: RelationRequest, context: WorkContext) {
      const fit = await fitRelation(request, context)
      kept = { fit, store: new Store(request.project), maps: {} }
      return fit.summary
    },
    searchTerms: ({ query, role, limit }: { query: string; role?: Role; limit: number }) =>
      searchTerms(current().fit, query, role, limit),
    explainTerm: ({ query, role }: { query: string; role?: Role }) =>
      explainAbsence(current().store, current().fit, query, role),
    termNeighbours: ({ term, limit }: { term: TermRef; limit: number }) =>
      listNeighbours(current().fit, term, limit),
    termMap({ stage }: { stage: Stage }) {
      const { fit, maps } = current()
      return (maps[stage] ??= buildMap(fit, stage, seededRandom(fit.summary.setup.seed)))
    },
    askTerm({ about, limit }: { about: TermRef; limit: number }) {
      const { store, fit } = current()
      return answersTo(store, fit, buildGrid(fit, about), limit)
    },
    newTermPairs({ about, limit }: { about?: TermRef; limit: number }) {
      const { store, fit } = current()
      return newPairs(store, fit, about ? buildGrid(fit, about) : (current().grid ??= buildGrid(fit)), limit)
    },
  }
}
