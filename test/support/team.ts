/** Labelling a share, and labelling alike under several names, with no job process. */
import { labelling } from '../../main/services/labelling.ts'
import type { Session } from '../../main/services/session.ts'
import { Store } from '../../main/store/store.ts'
import type { Verdict } from '../../shared/relations.ts'
import type { PairView } from '../../shared/views/labelling.ts'

/** The label of a sentence of `corpusOf`. */
export const truthOf = ({ text }: Pick<PairView, 'text'>): Verdict => ({
  relation: text.includes('Book') ? 'wrote' : text.includes('Firm') ? 'founded' : null,
  reversed: text.startsWith('Book'),
})

/** Labels the next pairs of a project's smart order, as the window would with no model. */
export function labelNext(path: string, count: number, answer: (pair: PairView) => Verdict = truthOf) {
  using store = new Store(path)
  const session = { store, annotator: () => 'me', live: { status: {}, queue: [] } } as unknown as Session
  const seen: PairView[] = []
  while (seen.length < count) {
    const { pair } = labelling['label.next'](session, { queue: { kind: 'smart' } })
    if (!pair) break
    labelling['label.save'](session, { pairId: pair.pairId, verdicts: [answer(pair)], origin: 'typed' })
    seen.push(pair)
  }
  return seen
}
