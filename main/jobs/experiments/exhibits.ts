import type { Exhibit } from '../../../shared/views/exhibits.ts'
import type { Store } from '../../store/store.ts'

export const experimentsExhibits = (_store: Store): Exhibit[] => []
