/** A mapping says which field of a file's records has which role. It is worked out from the content, and can be saved. */
import { z } from 'zod'

/** The roles that a table's columns can have too. */
export const columnRoles = [
  'id',
  'text',
  'head',
  'tail',
  'relation',
  'headStart',
  'headEnd',
  'tailStart',
  'tailEnd',
  'headType',
  'tailType',
  'headId',
  'tailId',
  'holds',
  'direction',
  'annotator',
  'split',
  'status',
] as const
export type ColumnRole = (typeof columnRoles)[number]

/** An id names an entity in every document. A key is what one record's relations cite its mentions by. */
export const recordRoles = [
  ...columnRoles,
  'name',
  'title',
  'taggedText',
  'tags',
  'mention',
  'mentionStart',
  'mentionEnd',
  'mentionSentence',
  'mentionType',
  'mentionId',
  'mentionKey',
  'headKey',
  'tailKey',
] as const
export type RecordRole = (typeof recordRoles)[number]

export const roleNames: Readonly<Record<RecordRole, string>> = {
  id: 'Id',
  name: 'Document’s name',
  text: 'Text',
  title: 'Title before the text',
  taggedText: 'Text with inline tags',
  tags: 'BIO tags',
  mention: 'Mention',
  mentionStart: 'Mention start',
  mentionEnd: 'Mention end',
  mentionSentence: 'Mention sentence',
  mentionType: 'Mention type',
  mentionId: 'Mention entity id',
  mentionKey: 'Mention key',
  head: 'Head',
  headStart: 'Head start',
  headEnd: 'Head end',
  headKey: 'Head key',
  headType: 'Head type',
  headId: 'Head id',
  tail: 'Tail',
  tailStart: 'Tail start',
  tailEnd: 'Tail end',
  tailKey: 'Tail key',
  tailType: 'Tail type',
  tailId: 'Tail id',
  relation: 'Relation',
  holds: 'Holds (yes or no)',
  direction: 'Direction',
  annotator: 'Annotator',
  split: 'Split',
  status: 'Status',
}

export const offsetUnits = ['characters', 'UTF-16 units', 'bytes', 'words', 'tokens'] as const

export const counting = z.strictObject({
  unit: z.enum(offsetUnits),
  first: z.literal([0, 1]),
  includesEnd: z.boolean(),
  /** The second number is a length, and no end. */
  givesLength: z.boolean().optional(),
})
export type Counting = z.infer<typeof counting>

export const describeCounting = ({ unit, first, includesEnd, givesLength }: Counting): string =>
  `${unit} from ${first}, with ${givesLength ? 'a length' : `the end ${includesEnd ? 'included' : 'excluded'}`}`

/** How to treat pairs that a file does not list. */
export const silence = z.enum(['no-relation', 'unlabelled'])
export type Silence = z.infer<typeof silence>

export const mapping = z.strictObject({
  /** Where the records are, if the file wraps them: a path such as `data[]`, or `columns`. */
  records: z.string().optional(),
  /** Each role's field, as a path such as `entities[].span[0]`, or as a column's header. */
  roles: z.partialRecord(z.enum(recordRoles), z.string()),
  /** Left out, the one that fits best. */
  counting: counting.optional(),
  /** The name of the relation, where no field gives it. */
  relation: z.string().optional(),
  /** Left out, the pairs that a list of relations omits are "no relation". */
  unlisted: silence.optional(),
  /** The names of a field's numbered classes, from 0. */
  classes: z.record(z.string(), z.array(z.string())).optional(),
})
export type Mapping = z.infer<typeof mapping>
export type Roles = Mapping['roles']

export interface FieldPreview {
  readonly path: string
  readonly examples: readonly string[]
}

/** A file's fields, and the mapping by which it would be read. */
export interface MappingPreview {
  readonly fields: readonly FieldPreview[]
  readonly mapping: Mapping
}
