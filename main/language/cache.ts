import { join, resolve } from 'node:path'
import envPaths from 'env-paths'

/** A place in the user's cache, which holds what was downloaded and what can be computed again. */
export function cachePath(...parts: string[]): string {
  const home = process.env.RELATA_HOME
  return resolve(home ? join(home, 'cached') : envPaths('relata', { suffix: '' }).cache, ...parts)
}
