import { z } from 'zod'

/** The heaviest terms first. */
const context = z.array(z.tuple([z.string(), z.number()]))

/** Snowball's: the centre of a cluster of occurrences, as a weighted vector for each of three contexts. */
export const clusterPattern = z.object({
  kind: z.literal('cluster'),
  headFirst: z.boolean(),
  left: context,
  middle: context,
  right: context,
})
export type ClusterPattern = z.infer<typeof clusterPattern>

export function spellCluster({ headFirst, middle }: ClusterPattern): string {
  const terms = middle.slice(0, 4).map(([term]) => term)
  return `${headFirst ? 'HEAD' : 'TAIL'} {${terms.join(' ')}} ${headFirst ? 'TAIL' : 'HEAD'}`
}
