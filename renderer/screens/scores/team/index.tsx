import type { ScoresTab } from '../tab.ts'
import { AgreementTab } from './AgreementTab.tsx'

export const teamTabs: readonly ScoresTab[] = [
  { value: 'agreement', label: 'Agreement', component: AgreementTab },
]
