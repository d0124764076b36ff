import type { ScoresTab } from '../tab.ts'

export const experimentsTabs: readonly ScoresTab[] = []
