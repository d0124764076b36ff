/** A pattern is whatever finds a fact. This is the union of every method's kind of pattern. */
import { z } from 'zod'
import { squeeze } from '../text.ts'
import { affixPattern, listAffixDetails, spellAffixes } from './affix.ts'
import { clusterPattern, listClusterDetails, spellCluster } from './cluster.ts'
import { likenessPattern, spellLikeness } from './likeness.ts'
import { readingPattern, spellReading } from './reading.ts'
import { rulePattern } from './rule.ts'
import { runPattern, spellRun } from './run.ts'

export const patternDefinition = z.discriminatedUnion('kind', [
  affixPattern,
  clusterPattern,
  likenessPattern,
  readingPattern,
  rulePattern,
  runPattern,
])
export type PatternDefinition = z.infer<typeof patternDefinition>

/** A pattern in words, on one line. Another may read the same: `distinguishPatterns` tells them apart. */
export function spellPattern(definition: PatternDefinition): string {
  switch (definition.kind) {
    case 'affix':
      return spellAffixes(definition)
    case 'cluster':
      return spellCluster(definition)
    case 'likeness':
      return spellLikeness(definition)
    case 'reading':
      return spellReading(definition)
    case 'rule':
      return definition.source
    case 'run':
      return spellRun(definition)
  }
}

function listDetails(definition: PatternDefinition): string[] {
  if (definition.kind === 'affix') return listAffixDetails(definition)
  if (definition.kind === 'cluster') return listClusterDetails(definition)
  return definition.kind === 'rule' ? ['a rule'] : []
}

/** What a pattern's wording needs so that no other reads the same: its details, and perhaps a number too. */
export interface Distinction {
  readonly variant?: number
}

export function describePattern(definition: PatternDefinition, distinction?: Distinction): string {
  if (!distinction) return spellPattern(definition)
  const variant = distinction.variant === undefined ? [] : [`variant ${distinction.variant}`]
  const details = [...listDetails(definition), ...variant].join('; ')
  return spellPattern(definition) + (details && ` — ${details}`)
}

/** By id, the distinctions of those of a relation's patterns that need one. Variants are numbered in the given order. */
export function distinguishPatterns(
  patterns: readonly { readonly id: number; readonly definition: PatternDefinition }[],
): Map<number, Distinction> {
  const distinctions = new Map<number, Distinction>()
  const listAlike = () =>
    Map.groupBy(patterns, ({ id, definition }) => squeeze(describePattern(definition, distinctions.get(id))))
      .values()
      .filter(({ length }) => length > 1)
  for (const alike of listAlike()) for (const { id } of alike) distinctions.set(id, {})
  if (distinctions.size === 0) return distinctions
  for (const alike of listAlike())
    alike.forEach(({ id }, index) => distinctions.set(id, { variant: index + 1 }))
  return distinctions
}
