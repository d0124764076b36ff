import { seededRandom } from '../../shared/random.ts'

/** For work that nobody watches or stops. */
export const unwatched = (seed = 1) => ({
  random: seededRandom(seed),
  signal: new AbortController().signal,
  progress: () => undefined,
})
