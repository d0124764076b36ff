import { z } from 'zod'

/** The ranker's: a known fact's wording, with HEAD and TAIL for its entities, which other sentences resemble. */
export const likenessPattern = z.object({ kind: z.literal('likeness'), wording: z.string() })
export type LikenessPattern = z.infer<typeof likenessPattern>

export const spellLikeness = ({ wording }: LikenessPattern): string => `like “${wording}”`
