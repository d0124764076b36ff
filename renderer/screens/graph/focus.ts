/** Which part of the graph is shown, and what is selected in it. */
import type { GraphEntity } from '../../../shared/views/graph.ts'
import type { Selection } from './drawing/scene.ts'
import { useKept } from './useKept.ts'

export type Named = Pick<GraphEntity, 'id' | 'name'>

export interface Focus {
  readonly around: readonly Named[]
  readonly between?: readonly [Named, Named]
  readonly selection: Selection
}

export const wholeGraph: Focus = { around: [], selection: {} }

export const focusOn = (entity: Named): Focus => ({ around: [entity], selection: { entityId: entity.id } })

export const useFocus = () => useKept('focus', () => wholeGraph)
