/**
 * Holm's (1979) correction for making m tests at once. The smallest p is multiplied by m, the next by m − 1,
 * and so on, and none may fall below the one before. Calling those under α significant then errs even once
 * with a chance of at most α, however the tests depend on each other.
 */
export function holm(ps: readonly number[]): number[] {
  const rising = ps.toSorted((a, b) => a - b)
  const scaled = rising.map((p, rank) => Math.min(1, p * (ps.length - rank)))
  return ps.map((p) => Math.max(...scaled.slice(0, rising.indexOf(p) + 1)))
}
