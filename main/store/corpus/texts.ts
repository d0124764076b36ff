/** The corpus as plain text, for models that learn without labels. */
import type { Store } from '../store.ts'
import { isHeldOutText } from '../views.ts'

/** The text of each sentence, in order. `training` leaves out the sentences of the development and test splits, and their copies. */
export function* sentenceTexts(store: Store, part: 'all' | 'training'): Generator<string> {
  const rows = store.eachInPages<{ id: number; text: string }>(
    `SELECT id, text FROM sentences s ${part === 'training' ? `WHERE NOT ${isHeldOutText('s.id')}` : ''}`,
    'id',
  )
  for (const { text } of rows) yield text
}
