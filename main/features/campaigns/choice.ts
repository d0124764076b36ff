/** Which items go into a share. */

/** The ids of one side's items, each list in the project's random order. */
interface Pool {
  /** Those that somebody else has annotated, or holds as part of an overlap. */
  readonly earlier: readonly number[]
  readonly free: readonly number[]
}

const getFifth = (count: number) => Math.round(count / 5)

/** So many items, of which `tests` are test items. If either side has too few, the other makes up for it. */
function mix(size: number, tests: number, test: readonly number[], training: readonly number[]) {
  const taken = test.slice(0, Math.max(tests, size - training.length))
  return { test: taken, training: training.slice(0, size - taken.length) }
}

/**
 * Items are taken in the random order, so the overlap and the test items are random samples, and several shares overlap
 * in the same items. At least a fifth of the overlap are test items, and otherwise it is annotated already where it can
 * be. If no overlap is asked for, it is a fifth of the share, and also fills it when too few free items are left.
 */
export function chooseItems(
  size: number,
  overlapAskedFor: number | undefined,
  { test, training }: Record<'test' | 'training', Pool>,
) {
  const overlapSize =
    overlapAskedFor ?? Math.max(getFifth(size), size - test.free.length - training.free.length)
  const earlierTests = Math.min(test.earlier.length, overlapSize - training.earlier.length)
  const shared = mix(
    overlapSize,
    Math.max(Math.ceil(overlapSize / 5), earlierTests),
    [...test.earlier, ...test.free],
    [...training.earlier, ...training.free],
  )
  const freshTests = shared.test.slice(test.earlier.length)
  const freshTraining = shared.training.slice(training.earlier.length)
  const ownSize = size - overlapSize
  const own = mix(
    ownSize,
    getFifth(ownSize),
    test.free.slice(freshTests.length),
    training.free.slice(freshTraining.length),
  )
  return {
    overlap: [...shared.test, ...shared.training],
    overlapTests: shared.test.length,
    /** The part of the overlap that nobody else has yet. */
    fresh: [...freshTests, ...freshTraining],
    own: [...own.test, ...own.training],
  }
}
