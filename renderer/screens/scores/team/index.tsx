import type { ScoresTab } from '../tab.ts'

export const teamTabs: readonly ScoresTab[] = []
