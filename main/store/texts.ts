import { testSide } from './splits.ts'
import type { Store } from './store.ts'

/** The text of the corpus, in order, for what learns from all of it or from all but the test split. */
export function* sentenceTexts(store: Store, part: 'all' | 'training'): Generator<string> {
  const rows = store.each<{ text: string }>(
    'SELECT text FROM sentences s WHERE (SELECT side FROM passages WHERE id = s.passage_id) IS NOT ? ORDER BY id',
    part === 'training' ? testSide(store) : null,
  )
  for (const { text } of rows) yield text
}
