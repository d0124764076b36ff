import { z } from 'zod'

/** A hand-written rule, as it was typed. */
export const rulePattern = z.object({ kind: z.literal('rule'), source: z.string() })
export type RulePattern = z.infer<typeof rulePattern>
