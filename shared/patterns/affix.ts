import { z } from 'zod'

/** DIPRE's: text shaped prefix + FIELD + infix + FIELD + suffix, in a document whose URL starts with `urlPrefix`. */
export const affixPattern = z.object({
  kind: z.literal('affix'),
  headFirst: z.boolean(),
  urlPrefix: z.string(),
  prefix: z.string(),
  infix: z.string(),
  suffix: z.string(),
})
export type AffixPattern = z.infer<typeof affixPattern>

export const spellAffixes = ({ headFirst, prefix, infix, suffix }: AffixPattern): string =>
  `${prefix}${headFirst ? 'HEAD' : 'TAIL'}${infix}${headFirst ? 'TAIL' : 'HEAD'}${suffix}`
