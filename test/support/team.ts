/** Labelling a share, and labelling alike under several names, with no job process. */
import { checkHandlers } from '../../main/features/entities/teaching/check-handlers.ts'
import { labelling } from '../../main/features/labelling/handlers/labels.ts'
import type { Session } from '../../main/features/session.ts'
import { Store } from '../../main/store/store.ts'
import type { RelationClass } from '../../shared/relations.ts'
import type { PairView } from '../../shared/views/labelling.ts'
import type { MarkedSpan, SentenceToCheck } from '../../shared/views/teaching.ts'

/** The label of a sentence of `corpusOf`. */
export const truthOf = ({ text }: Pick<PairView, 'text'>): RelationClass => ({
  relation: text.includes('Book') ? 'wrote' : text.includes('Firm') ? 'founded' : null,
  reversed: text.startsWith('Book'),
})

/** Labels the next pairs of a project's smart order, as the window would with no model. */
export function labelNext(path: string, count: number, answer: (pair: PairView) => RelationClass = truthOf) {
  using store = new Store(path)
  const idleJobs = { live: { status: {}, queue: [] }, teacher: { apply() {} }, remarker: { hold() {} } }
  const session = { store, annotator: () => 'me', ...idleJobs } as unknown as Session
  const seen: PairView[] = []
  while (seen.length < count) {
    const { pair } = labelling['label.next'](session, { queue: { kind: 'smart' } })
    if (!pair) break
    labelling['label.save'](session, {
      pairId: pair.pairId,
      relationClasses: [answer(pair)],
      origin: 'typed',
    })
    seen.push(pair)
  }
  return seen
}

/** Checks the next sentences of a project's Entities queue, as the window would with no tagger. */
export function checkNext(
  path: string,
  count: number,
  answer: (text: string) => MarkedSpan[],
  annotator = 'me',
) {
  using store = new Store(path)
  const teacher = { queue: [], recallGuesses() {} }
  const session = { store, annotator: () => annotator, teacher } as unknown as Session
  const seen: SentenceToCheck[] = []
  while (seen.length < count) {
    const sentence = checkHandlers['checks.next'](session)
    if (!sentence) break
    checkHandlers['checks.save'](session, {
      sentenceId: sentence.sentenceId,
      mentions: answer(sentence.text),
    })
    seen.push(sentence)
  }
  return seen
}
