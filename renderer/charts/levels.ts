const spacings = [5, 10, 20, 25, 50]

/**
 * Round grid levels that enclose some percentages, with at most `gaps` spaces between them (two or more).
 * On an axis from 0 to 100, what an hour of labelling gains would hardly show.
 */
export function levelsFor(percentages: readonly number[], gaps: number): number[] {
  if (percentages.length === 0) return [0, 50, 100]
  const [low, high] = [Math.min(...percentages), Math.max(...percentages)]
  const levelsAt = (spacing: number) => {
    const first = Math.min(Math.floor(low / spacing), 100 / spacing - 1)
    const last = Math.max(Math.ceil(high / spacing), first + 1)
    return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * spacing)
  }
  return spacings.map(levelsAt).find((levels) => levels.length <= gaps + 1) ?? [0, 100]
}
