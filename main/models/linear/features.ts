/** From a pair to named features, and from names to the columns of a matrix. */
import { z } from 'zod'
import type { SparseRow } from '../../math/rows.ts'
import type { Instance } from '../learner.ts'
import { read, type Reading } from './reading.ts'

/** By template, such as HM1, the values that it takes for one pair. `true` is a feature with no value. */
export type Features = Readonly<Record<string, string | number | boolean | undefined | readonly string[]>>

export interface FeatureSet<Group extends string = string> {
  /** Weights mean nothing to other features than their own, so any change to those needs a new name. */
  readonly format: string
  readonly groups: Readonly<Record<Group, (pair: Reading) => Features>>
  /** What each of a template's features counts for, when it has so many. */
  readonly valueOf: (template: string, count: number) => number
}

/** Every pair has this feature, whose weights are the classes' intercepts. */
const constant = ''

/** The values of a pair's features in some groups, by names such as `HM1=novel`. */
export function featuresOf(
  set: FeatureSet,
  groups: readonly string[],
  instance: Instance,
): Map<string, number> {
  const pair = read(instance)
  const found = new Map([[constant, 1]])
  for (const group of groups)
    for (const [template, given] of Object.entries(set.groups[group]!(pair))) {
      if (given === undefined || given === false) continue
      const values = new Set(typeof given === 'object' ? given : [given])
      const worth = set.valueOf(template, values.size)
      for (const value of values) found.set(value === true ? template : `${template}=${value}`, worth)
    }
  return found
}

/** Each feature's column, in the order of the columns. */
export type Vocabulary = ReadonlyMap<string, number>

/** Features that have no column are left out. */
export function rowOf(features: ReadonlyMap<string, number>, vocabulary: Vocabulary): SparseRow {
  const known = [...features.keys()].filter((name) => vocabulary.has(name))
  return {
    columns: Int32Array.from(known, (name) => vocabulary.get(name)!),
    values: Float32Array.from(known, (name) => features.get(name)!),
  }
}

/** Exact while it is small, and then in ever wider bands. */
export const band = (count: number): number => (count < 6 ? count : Math.round(Math.log2(count) * 2) + 1)

/** The setting that switches one group. */
export const groupSetting = (description: string) => z.boolean().default(true).describe(description)

export const groupsOn = <Group extends string>(
  set: FeatureSet<Group>,
  settings: Readonly<Record<NoInfer<Group>, boolean>>,
): Group[] => (Object.keys(set.groups) as Group[]).filter((group) => settings[group])
