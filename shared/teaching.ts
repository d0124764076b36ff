/** The records by which a person teaches entities: the types that they define, and the sentences that they check. */
import { z } from 'zod'

/** The number of colours that the style sheet has for types. */
export const typeColours = 6

export const entityTypeName = z
  .string()
  .trim()
  .min(1, 'A type needs a name.')
  .max(100)
  .regex(/^[^\t\r\n]*$/, 'A name cannot hold a tab or a line break.')

export const entityType = z.object({
  name: entityTypeName,
  /** What counts as a mention of it, and where one ends. */
  guideline: z.string().max(10_000).default(''),
  /** The digit that marks it. */
  key: z.int().min(1).max(9).nullable().default(null),
  colour: z
    .int()
    .min(0)
    .max(typeColours - 1)
    .default(0),
  /** The terms that were proposed for it and turned down. */
  rejectedTerms: z.array(z.string()).default([]),
})
export type EntityType = z.output<typeof entityType>

/** A person has said that a sentence's mentions of some types are complete. */
export const checkRecord = z.object({
  annotator: z.string(),
  /** It was made with no guess on the screen. */
  blind: z.boolean(),
  /** The types that were asked for. */
  types: z.array(z.string()),
  /** ISO 8601. */
  at: z.string(),
  /** It was made after annotators had marked the sentence, and stands whatever they mark later. */
  adjudicated: z.boolean().optional(),
})
export type CheckRecord = z.infer<typeof checkRecord>

/** A type has been renamed, merged into another, or removed. What was trained before then still uses its former name. */
export const typeRenaming = z.object({
  former: z.string(),
  /** Null for a removal. */
  name: z.string().nullable(),
  merged: z.boolean(),
  /** ISO 8601. */
  at: z.string(),
})
export type TypeRenaming = z.infer<typeof typeRenaming>

/** Terms are proposed for a type once it has this many different examples. */
export const examplesForProposals = 5
