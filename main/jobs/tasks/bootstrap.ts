import type { WorkContext } from '../../../shared/progress.ts'
import type { RoundResult } from '../../../shared/views/facts.ts'
import { methodOf } from '../../bootstrap/catalogue.ts'
import { absoluteEncoder } from '../../language/encoder/checkpoint.ts'
import { act } from '../../store/history.ts'
import { relationNamed } from '../../store/relations.ts'
import { allSightings, checkSeeded, knownOccurrences, saveRound } from '../../store/rounds.ts'
import { Store } from '../../store/store.ts'
import { liveEncoder } from '../live-model.ts'
import { parseSettings } from '../settings.ts'

export interface RoundInput {
  readonly project: string
  readonly relation: string
  readonly method?: string
  readonly settings?: Record<string, unknown>
}

/** Every method may be told an encoder, whether it has a use for one or not. */
export function planOf({ method: id, settings: given = {} }: Pick<RoundInput, 'method' | 'settings'>) {
  const { encoder, ...own } = given
  const method = methodOf(id)
  return {
    method,
    settings: parseSettings(method, own),
    encoder: typeof encoder === 'string' ? absoluteEncoder(encoder) : undefined,
  }
}

export async function bootstrap(input: RoundInput, context: WorkContext): Promise<RoundResult> {
  using store = new Store(input.project)
  const { method, settings, encoder = liveEncoder(store) } = planOf(input)
  const relation = relationNamed(store, input.relation)
  checkSeeded(store, relation)
  const { known, occurrences, negatives, unmatchedSeeds } = knownOccurrences(store, relation)

  context.progress({ stage: 'Matching patterns' })
  const round = { relation, occurrences, negatives, encoder, sightings: allSightings(store) }
  const findings = await method.run(round, settings, context)
  context.signal.throwIfAborted()
  const entry = {
    title: `a round of ${relation.name}`,
    subject: { kind: 'fact', relation: relation.name },
  } as const
  const saved = act(store, entry, () => saveRound(store, relation, method.id, findings))
  return { ...saved, known, occurrences: occurrences.length, unmatchedSeeds }
}
