import type { ScoresTab } from '../tab.ts'
import { Experiments } from './Experiments.tsx'
import { Suspects } from './Suspects.tsx'
import './experiments.css'

export const experimentsTabs: readonly ScoresTab[] = [
  { value: 'experiments', label: 'Experiments', component: Experiments },
  { value: 'suspects', label: 'Suspects', component: Suspects },
]
