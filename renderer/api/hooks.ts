import { keepPreviousData, skipToken, useMutation, useQuery } from '@tanstack/react-query'
import { useEffect, useEffectEvent } from 'react'
import type { AppEvent, InputOf, MethodName } from '../../shared/api/index.ts'
import type { JobStatus } from '../../shared/views/project.ts'
import { call } from './call.ts'

interface ErrorOptions {
  /** The caller shows the error itself, so no toast does. */
  readonly quiet?: boolean
}

interface QueryOptions extends ErrorOptions {
  /** While a new input loads, keep showing the result of the last one. */
  readonly keepPrevious?: boolean
  /** It reads a file of the user's, which no topic follows. So it is fetched again whenever it comes into view. */
  readonly readsFile?: boolean
}

/**
 * Runs a query, and fetches it again whenever a topic that it reads changes. The same holds for any query whose key
 * starts with a method's name. A null input disables the query.
 */
export function useApiQuery<Name extends MethodName>(
  name: Name,
  input: InputOf<Name> | null,
  { quiet, keepPrevious, readsFile }: QueryOptions = {},
) {
  return useQuery({
    queryKey: [name, input],
    queryFn: input === null ? skipToken : () => call(name, input),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...(readsFile && { staleTime: 0 }),
    meta: { quiet },
  })
}

/** An action, run with `mutate(input, { onSuccess })`. Its failure shows as a toast. */
export function useApiAction<Name extends MethodName>(name: Name, { quiet }: ErrorOptions = {}) {
  return useMutation({ mutationFn: (input: InputOf<Name>) => call(name, input), meta: { quiet } })
}

export function useAppEvent(listener: (event: AppEvent) => void) {
  const hear = useEffectEvent(listener)
  useEffect(() => window.relata.listen((event) => hear(event)), [])
}

/** Gives a function from a relation's name to what screens call it, such as "country" for P17. */
export function useRelationTitle(): (name: string) => string {
  const relations = useApiQuery('relations.list', {}).data
  return (name) => relations?.find((relation) => relation.name === name)?.title ?? name
}

export const useJobs = (): readonly JobStatus[] => useApiQuery('jobs.list', {}).data ?? []

/** The project's relations, without the removed ones. Undefined while they load. */
export const useRelations = () => useApiQuery('relations.list', {}).data?.filter(({ removed }) => !removed)
