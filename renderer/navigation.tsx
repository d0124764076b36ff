import { createContext, useMemo, useState, type ReactNode } from 'react'
import type { Queue } from '../shared/views/labelling.ts'
import { useProvided } from './context.ts'

/** A screen, and what it should show on arrival. */
export type Place =
  | {
      readonly screen: 'corpus'
      readonly tab?: 'documents' | 'search' | 'relations' | 'entities'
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

export function NavigationProvider({ children }: { children: ReactNode }) {
  const [place, go] = useState<Place>({ screen: 'label' })
  const navigation = useMemo(() => ({ place, go }), [place])
  return <NavigationContext value={navigation}>{children}</NavigationContext>
}

export const useNavigation = () => useProvided(NavigationContext)

/** A screen's own parameters: a new object for each `go`, and the same one between them. */
export function usePlace<Name extends ScreenName>(screen: Name): PlaceOf<Name> {
  const { place } = useNavigation()
  return useMemo(() => (place.screen === screen ? place : { screen }) as PlaceOf<Name>, [place, screen])
}
