/** The counts of what a project holds, for `relata stats` and the Corpus screen. */
import type { CorpusSummary } from '../../../shared/views/corpus.ts'
import type { Stats } from '../../../shared/views/project.ts'
import { listEntityTypes } from '../entities/types.ts'
import { readStatedFacts } from '../facts/stated-facts.ts'
import type { Store } from '../store.ts'
import { readRelations } from './relations.ts'
import { countCandidates, tallied } from './tallies.ts'

export const readStats = (store: Store): Stats => ({
  documents: tallied(store, 'document_counts'),
  sentences: tallied(store, 'sentence_counts'),
  mentions: tallied(store, 'mention_counts WHERE NOT rejected'),
  pairs: countCandidates(store),
  labels: tallied(store, 'label_counts'),
  impliedNegatives: tallied(store, 'implied_negative_counts'),
  assertions: tallied(store, 'assertion_counts'),
  facts: tallied(store, 'fact_counts'),
})

/** The facts that only labels or assertions give. They have no rows, so this takes a pass over those. */
export const countStatedFacts = (store: Store): number =>
  readRelations(store)
    .filter(({ removed }) => !removed)
    .reduce((sum, { id }) => sum + readStatedFacts(store, id).unstoredIds.length, 0)

export const countDevelopmentDocuments = (store: Store): number =>
  store.count(`documents WHERE split = 'dev'`)

export const corpusSummary = (store: Store): CorpusSummary => ({
  ...readStats(store),
  mentionTypes: listEntityTypes(store).map(({ name }) => name),
  annotators: store.column<string>('SELECT DISTINCT annotator FROM label_counts ORDER BY annotator'),
  developmentDocuments: countDevelopmentDocuments(store),
  unanalysed: tallied(store, 'sentence_counts WHERE NOT analysed'),
})
