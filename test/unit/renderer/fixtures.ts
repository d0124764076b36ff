import { relation, type RelationDraft } from '../../../shared/relations.ts'
import type { PairView } from '../../../shared/views/labelling.ts'

export const relationOf = (draft: RelationDraft) => relation.parse(draft)

export const pairOf = (pairId: number, firstType = '', secondType = ''): PairView => ({
  pairId,
  documentId: 1,
  documentName: 'notes',
  sentenceId: pairId,
  text: 'Austen wrote Emma.',
  first: { mentionId: 1, spans: [{ start: 0, end: 6 }], text: 'Austen', type: firstType },
  second: { mentionId: 2, spans: [{ start: 13, end: 17 }], text: 'Emma', type: secondType },
  before: '',
  after: '',
  tokens: [],
  blind: false,
  mine: [],
  others: [],
  mark: { skipped: false, unsure: false, note: '' },
})
