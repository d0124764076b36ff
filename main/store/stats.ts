import type { CorpusSummary } from '../../shared/views/corpus.ts'
import type { Stats } from '../../shared/views/project.ts'
import { countUnanalysed } from './analysis.ts'
import type { Store } from './store.ts'

export const readStats = (store: Store): Stats => ({
  documents: store.count('documents'),
  sentences: store.count('sentences'),
  mentions: store.count('mentions'),
  pairs: store.count('candidates'),
  labels: store.count('labels'),
  assertions: store.count('assertions'),
  facts: store.count('facts'),
})

export const corpusSummary = (store: Store): CorpusSummary => ({
  ...readStats(store),
  mentionTypes: store.column<string>(`SELECT DISTINCT type FROM mentions WHERE type <> '' ORDER BY type`),
  annotators: store.column<string>('SELECT DISTINCT annotator FROM labels ORDER BY annotator'),
  unanalysed: countUnanalysed(store, 'all'),
})
