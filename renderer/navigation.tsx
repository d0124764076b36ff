import { useQueryClient } from '@tanstack/react-query'
import { createContext, useCallback, useMemo, useState, type ReactNode } from 'react'
import { z } from 'zod'
import type { Queue } from '../shared/views/labelling.ts'
import type { ProjectInfo } from '../shared/views/project.ts'
import { useApiQuery } from './api/index.ts'
import { useProvided } from './context.ts'
import { projectKey, recall, saveLocally } from './memory.ts'

/** A screen, and what it should show on arrival. */
export type Place =
  | {
      readonly screen: 'corpus'
      readonly tab?: 'documents' | 'search' | 'types' | 'relations' | 'entities' | 'extractor'
      readonly documentId?: number
      /** A sentence's place in that document. */
      readonly position?: number
      readonly sentenceId?: number
      /** Files or folders to preview for import. */
      readonly importPaths?: readonly string[]
    }
  | { readonly screen: 'label'; readonly queue?: Queue; readonly pairId?: number }
  | { readonly screen: 'facts'; readonly relation?: string; readonly factId?: number }
  | {
      readonly screen: 'patterns'
      readonly tab?: 'rules' | 'paths'
      readonly relation?: string
      /** A pair to make a rule from, or to find similar paths to. */
      readonly from?: { readonly pairId: number; readonly reversed: boolean }
    }
  | {
      readonly screen: 'graph'
      readonly tab?: 'graph' | 'table'
      /** An entity whose neighbours the graph shows. */
      readonly around?: { readonly id: number; readonly name: string }
      /** An entity whose page is shown, and the place that its Back button leads to. */
      readonly entityId?: number
      readonly from?: Place
    }
  | { readonly screen: 'models' }
  | { readonly screen: 'terms'; readonly tab?: 'table' | 'explore' | 'new'; readonly relation?: string }
  | { readonly screen: 'scores'; readonly runId?: number; readonly tab?: string }

export type ScreenName = Place['screen']
export type PlaceOf<Name extends ScreenName> = Extract<Place, { screen: Name }>

interface Navigation {
  readonly place: Place
  readonly go: (place: Place) => void
}

const NavigationContext = createContext<Navigation | null>(null)

/** A place, and the project that was open when the user set out for it. */
interface Choice {
  readonly path: string | undefined
  readonly place: Place
}

/** A project that has just opened shows the screen that it was left on, unless it was opened for another. */
function placeIn(path: string | undefined, choice: Choice): Place {
  if (choice.path === path || choice.place.screen !== 'label') return choice.place
  return { screen: recall(projectKey('screen', path), z.custom<ScreenName>()) ?? 'label' }
}

export function NavigationProvider({ children }: { children: ReactNode }) {
  const client = useQueryClient()
  const path = useApiQuery('project.current', {}).data?.path
  const [choice, setChoice] = useState<Choice>({ path: undefined, place: { screen: 'label' } })
  const go = useCallback(
    (place: Place) => {
      const isStillOpen = path === client.getQueryData<ProjectInfo | null>(['project.current', {}])?.path
      if (isStillOpen) saveLocally(projectKey('screen', path), place.screen)
      setChoice({ path, place })
    },
    [client, path],
  )
  const navigation = useMemo(() => ({ place: placeIn(path, choice), go }), [path, choice, go])
  return <NavigationContext value={navigation}>{children}</NavigationContext>
}

export const useNavigation = () => useProvided(NavigationContext)

/** A screen's own parameters: a new object for each `go`, and the same one between them. */
export function usePlace<Name extends ScreenName>(screen: Name): PlaceOf<Name> {
  const { place } = useNavigation()
  return useMemo(() => (place.screen === screen ? place : { screen }) as PlaceOf<Name>, [place, screen])
}
