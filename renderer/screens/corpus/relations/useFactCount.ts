import { countStandingFacts } from '../../../../shared/views/facts.ts'
import { useApiQuery } from '../../../api/index.ts'

/** How many facts of a relation the Facts screen has, less the rejected ones. Undefined while they are counted. */
export function useFactCount(relation: string): number | undefined {
  const summary = useApiQuery('facts.summary', { relation }, { quiet: true }).data
  return summary && countStandingFacts(summary)
}
