import { useQueries } from '@tanstack/react-query'
import type { DocumentView } from '../../../../shared/views/documents.ts'
import { call } from '../../../api/index.ts'
import type { SentenceAt } from './selection.ts'

const pageSize = 50

/** How far around a position sentences are read: more than fit on a screen. */
export const reach = 25

/** Reads a document's sentences around the given positions, and no others. */
export function useSentences({ id, sentences }: DocumentView, around: readonly number[]): SentenceAt {
  const getPage = (position: number) => Math.floor(Math.max(0, Math.min(position, sentences - 1)) / pageSize)
  const pages = [
    ...new Set(around.flatMap((position) => [getPage(position - reach), getPage(position + reach)])),
  ]
  const read = useQueries({
    queries: pages.map((page) => {
      const input = { documentId: id, from: page * pageSize, limit: pageSize }
      return { queryKey: ['corpus.read', input], queryFn: () => call('corpus.read', input) }
    }),
  })
  return (position) => read[pages.indexOf(Math.floor(position / pageSize))]?.data?.[position % pageSize]
}
