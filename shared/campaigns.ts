/** The records of what comes back in a share besides labels. Spans count from the start of their sentence. */
import { z } from 'zod'
import { relationClass } from './relations.ts'
import { span } from './text.ts'

const typedSpan = span.extend({ type: z.string() })

/** What an annotator did to a share's mentions or pairs. */
export const fixChange = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('add'), mention: typedSpan }),
  /** It was moved, retyped, or both. */
  z.object({ kind: z.literal('change'), mention: typedSpan, to: typedSpan }),
  z.object({ kind: z.literal('reject'), mention: typedSpan }),
  /** A pair that was not handed out. Its second mention is `sentencesOn` sentences after its first. */
  z.object({
    kind: z.literal('pair'),
    mention: typedSpan,
    second: typedSpan,
    sentencesOn: z.int().nonnegative(),
    labels: z.array(relationClass),
    unsure: z.boolean(),
    note: z.string(),
  }),
])
export type FixChange = z.infer<typeof fixChange>

export const fixRecord = z.object({
  /** The id of the share that it came in. */
  share: z.string(),
  annotator: z.string(),
  change: fixChange,
  state: z.enum(['open', 'taken', 'declined']),
  /** ISO 8601. Types have the names of that time. */
  mergedAt: z.string(),
})
export type FixRecord = z.infer<typeof fixRecord>

/** All the mentions of some types that one annotator found in a sentence, without seeing anybody else's. */
export const markingRecord = z.object({
  annotator: z.string(),
  /** The types that were asked for. */
  types: z.array(z.string()),
  mentions: z.array(typedSpan),
  /** When it was made, in ISO 8601. */
  at: z.string(),
  /** Types have the names of that time. */
  mergedAt: z.string(),
})
export type MarkingRecord = z.infer<typeof markingRecord>
export type Marking = Pick<MarkingRecord, 'annotator' | 'types' | 'mentions'>
