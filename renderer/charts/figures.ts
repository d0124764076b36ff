import type { Verdict } from '../../shared/relations.ts'

/** A percentage as every screen writes a score. */
export const formatScore = (percentage: number) => percentage.toFixed(1)

export const formatCount = (count: number) => count.toLocaleString('en')

/** "1 pair", "2,717 pairs". */
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`

export const nameOfClass = ({ relation, reversed }: Verdict) =>
  relation === null ? 'No relation' : reversed ? `${relation}, reversed` : relation
