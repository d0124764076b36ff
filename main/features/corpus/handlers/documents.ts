/** Reading and searching the corpus, and labelling two mentions in the reader. */
import { noRelation } from '../../../../shared/relations.ts'
import { searchSentences, sentenceRun, sentenceView } from '../../../store/corpus/browsing.ts'
import { findDocument, listDocuments } from '../../../store/corpus/document-list.ts'
import { listFields, listFieldValues } from '../../../store/corpus/fields.ts'
import { findSentencePosition } from '../../../store/corpus/sentences.ts'
import { corpusSummary } from '../../../store/corpus/stats.ts'
import { pairBetween } from '../../../store/entities/mention-edits.ts'
import { act } from '../../../store/history/history.ts'
import { listLabels, saveLabels } from '../../../store/labels/labels.ts'
import { isSealedPair } from '../../../store/labels/seal.ts'
import type { Handlers, Session } from '../../session.ts'
import { analyse } from '../background-analysis.ts'

export const corpus = {
  'corpus.summary': ({ store }) => corpusSummary(store),
  'corpus.documents': ({ store }, { filter = {}, after = 0, limit }) =>
    store.reading(() => listDocuments(store, filter, { after, limit })),
  'corpus.document': ({ store }, { documentId }) => findDocument(store, documentId) ?? null,
  'corpus.fields': ({ store }) => listFields(store),
  'corpus.fieldValues': ({ store }, { name, start, limit }) => listFieldValues(store, name, start, limit),
  'corpus.read': ({ store }, { documentId, from, limit }) =>
    sentenceRun(store, documentId, from, limit).map((sentence) => sentenceView(store, sentence)),
  'corpus.position': ({ store }, { sentenceId }) => findSentencePosition(store, sentenceId) ?? null,
  async 'corpus.search'({ store, live }, { filter, after = 0, limit }) {
    const among = filter.disagrees ? await live.ask('liveErrors', undefined) : undefined
    return searchSentences(store, filter, { among, after, limit })
  },
  'corpus.analyse': (session) => analyse(session, 'all'),
  'corpus.link': ({ store, annotator }, { headId, tailId, relation, denies = false }) =>
    act(
      store,
      {
        title: relation === null && !denies ? 'remove an arc' : `label as ${relation ?? 'no relation'}`,
        subject: { kind: 'corpus' },
      },
      () => {
        const { pairId, reversed } = pairBetween(store, headId, tailId)
        const { mine = [], others = [] } = Object.groupBy(listLabels(store, pairId), (label) =>
          label.annotator === annotator() ? 'mine' : 'others',
        )
        // Somebody else's arc cannot be deleted, only overruled.
        const removal = denies || others.some((label) => label.relation !== null) ? [noRelation] : []
        // A sealed pair's labels are not drawn, so a new one replaces them rather than join what cannot be seen.
        const isSealed = isSealedPair(store, pairId)
        const relationClasses =
          relation === null ? removal : [...(isSealed ? [] : mine), { relation, reversed }]
        saveLabels(store, pairId, relationClasses, { annotator: annotator(), origin: 'typed' })
        return { pairId, isSealed }
      },
    ),
} satisfies Handlers<Session>
