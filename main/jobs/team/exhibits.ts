import type { Exhibit } from '../../../shared/views/exhibits.ts'
import type { Store } from '../../store/store.ts'

export const teamExhibits = (_store: Store): Exhibit[] => []
