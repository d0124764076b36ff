/** A percentage as every screen writes a score. */
export const formatScore = (percentage: number) => percentage.toFixed(1)

export const formatInterval = ({ low, high }: { low: number; high: number }) =>
  `${formatScore(low)}–${formatScore(high)}`

export const formatCount = (count: number) => count.toLocaleString('en')
