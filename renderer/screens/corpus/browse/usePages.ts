import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query'
import type { MethodName } from '../../../../shared/api/index.ts'
import type { Page } from '../../../../shared/views/corpus.ts'

const limit = 100

/** A list that is read a page at a time. Its key starts with its method's name, which keeps it fresh. */
export function usePages<T>(
  key: readonly [MethodName, ...unknown[]],
  read: (page: { after?: number; limit: number }) => Promise<Page<T>>,
) {
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = useInfiniteQuery({
    queryKey: [...key, 'pages'],
    queryFn: ({ pageParam }) => read({ after: pageParam ?? undefined, limit }),
    initialPageParam: null as number | null,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  return {
    items: data?.pages.flatMap(({ items }) => items),
    hasMore: hasNextPage,
    readMore: hasNextPage && !isFetching && !isError ? () => void fetchNextPage() : undefined,
  }
}
