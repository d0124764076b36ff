import type { WorkContext } from '../../../shared/progress.ts'
import type { RoundResult } from '../../../shared/views/facts.ts'
import { methodOf } from '../../bootstrap/catalogue.ts'
import { act } from '../../store/history.ts'
import { relationNamed } from '../../store/relations.ts'
import { allSightings, checkSeeded, knownOccurrences, saveRound } from '../../store/rounds.ts'
import { Store } from '../../store/store.ts'
import { parseSettings } from '../settings.ts'

export interface RoundInput {
  readonly project: string
  readonly relation: string
  readonly method?: string
  readonly settings?: Record<string, unknown>
}

export function bootstrap(input: RoundInput, { progress }: WorkContext): RoundResult {
  using store = new Store(input.project)
  const method = methodOf(input.method)
  const settings = parseSettings(method, input.settings ?? {})
  const relation = relationNamed(store, input.relation)
  checkSeeded(store, relation)
  const { known, occurrences, unmatchedSeeds } = knownOccurrences(store, relation)

  progress({ stage: 'Matching patterns' })
  const findings = method.run({ relation, occurrences, sightings: allSightings(store) }, settings)
  const entry = {
    title: `a round of ${relation.name}`,
    subject: { kind: 'fact', relation: relation.name },
  } as const
  const saved = act(store, entry, () => saveRound(store, relation, method.id, findings))
  return { ...saved, known, occurrences: occurrences.length, unmatchedSeeds }
}
