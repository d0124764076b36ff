/**
 * DIPRE (Brin 1998): known facts show how a relation is written, and that wording finds more facts.
 *
 * Occurrences with the same order and infix make one pattern, whose prefix, suffix and URL prefix are what
 * they have in common. It is kept when n distinct facts support it and it is specific enough:
 *
 *     n ≥ minSupport   and   specificity × n > threshold
 *
 * Specificity is the total length of the affixes, or Brin's product of the four lengths, which suits lists
 * but is 0 on most prose. A group that fails is divided by URL and tried again.
 *
 * One departure: the entities are marked here, so no affix is needed to delimit them, and an infix that is
 * specific enough alone stands alone. What two or three sentences share beyond it is mostly chance.
 */
import { z } from 'zod'
import type { AffixPattern } from '../../shared/patterns/affix.ts'
import { accepts } from '../../shared/relations.ts'
import { commonPrefix, commonSuffix, infixOf, lengthOf, prefixOf, suffixOf } from './affixes.ts'
import type { BootstrapMethod, Finding, Occurrence, Round, Sighting } from './method.ts'

const dipreSettings = z.strictObject({
  minSupport: z.int().min(1).default(2).describe('How many known facts a pattern must occur with.'),
  threshold: z.number().min(0).default(9).describe('What specificity × support must exceed.'),
  specificity: z
    .enum(['total', 'product'])
    .default('total')
    .describe("How the affixes' lengths are combined."),
})
type Settings = z.output<typeof dipreSettings>

type Pattern = Omit<Finding<AffixPattern>, 'matches'>

export const dipre = {
  id: 'dipre',
  settings: dipreSettings,
  run(round, settings) {
    const groups = Map.groupBy(
      round.occurrences,
      (occurrence) => `${Number(occurrence.headFirst)}${infixOf(occurrence)}`,
    )
    return applyPatterns(
      [...groups.values()].flatMap((group) => patternsOf(group, settings)),
      round,
    )
  },
} satisfies BootstrapMethod<Settings>

export function specificityOf(
  { urlPrefix, prefix, infix, suffix }: AffixPattern,
  measure: Settings['specificity'],
): number {
  return measure === 'total'
    ? lengthOf(prefix + infix + suffix)
    : lengthOf(urlPrefix || '/') * lengthOf(prefix) * lengthOf(infix) * lengthOf(suffix)
}

function patternsOf(group: readonly Occurrence[], settings: Settings): Pattern[] {
  const [first] = group
  const facts = new Set(group.map(({ factId }) => factId)).size
  if (!first || facts < settings.minSupport) return []

  const bare: AffixPattern = {
    kind: 'affix',
    headFirst: first.headFirst,
    urlPrefix: '',
    prefix: '',
    infix: infixOf(first),
    suffix: '',
  }
  const urlPrefix = commonPrefix(group.map(({ url }) => url))
  const full = {
    ...bare,
    urlPrefix,
    prefix: commonSuffix(group.map(prefixOf)),
    suffix: commonPrefix(group.map(suffixOf)),
  }
  // The context of a single fact would match only that fact again.
  for (const definition of facts > 1 ? [bare, full] : [bare]) {
    const specificity = specificityOf(definition, settings.specificity)
    if (specificity * facts > settings.threshold) return [{ definition, specificity, support: group }]
  }

  const parts = Map.groupBy(group, ({ url }) => url.codePointAt(urlPrefix.length))
  return parts.size > 1 ? [...parts.values()].flatMap((part) => patternsOf(part, settings)) : []
}

const fires = ({ urlPrefix, prefix, suffix }: AffixPattern, sighting: Sighting): boolean =>
  sighting.url.startsWith(urlPrefix) &&
  (prefix === '' || prefixOf(sighting).endsWith(prefix)) &&
  (suffix === '' || suffixOf(sighting).startsWith(suffix))

/** One pass over the corpus, looking patterns up by their infix. */
function applyPatterns(patterns: readonly Pattern[], { relation, sightings }: Round): Finding[] {
  const findings = patterns.map((pattern) => ({
    ...pattern,
    matches: new Array<Finding['matches'][number]>(),
  }))
  if (findings.length === 0) return []
  const byInfix = Map.groupBy(findings, ({ definition }) => definition.infix)
  for (const sighting of sightings) {
    for (const { definition, matches } of byInfix.get(infixOf(sighting)) ?? []) {
      const first = { id: sighting.firstEntity, type: sighting.firstType }
      const second = { id: sighting.secondEntity, type: sighting.secondType }
      const [head, tail] = definition.headFirst ? [first, second] : [second, first]
      if (accepts(relation, head.type, tail.type) && fires(definition, sighting)) {
        matches.push({ pairId: sighting.pairId, headId: head.id, tailId: tail.id })
      }
    }
  }
  return findings
}
