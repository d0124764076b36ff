import initial from './001-initial/index.ts'
import experiments from './002-experiments.ts'
import termPairs from './003-term-pairs.ts'
import tallies from './004-tallies.ts'
import patternTallies from './005-pattern-tallies.ts'

/** A project's format version is the number of these that it has been through. Released ones never change. */
export const migrations: readonly string[] = [initial, experiments, termPairs, tallies, patternTallies]
