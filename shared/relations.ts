/** A relation of the schema, and the class that a label or a prediction gives a pair. */
import { z } from 'zod'
import { makeDefaultReading } from './default-reading.ts'

export const relationName = z
  .string()
  .trim()
  .min(1, 'A relation needs a name.')
  .max(200)
  .regex(/^[^\t\r\n]*$/, 'A name cannot hold a tab or a line break.')

export const relation = z.object({
  name: relationName,
  /** What screens call a relation whose name is an id, such as "country" for P17. Files and commands keep the name. */
  title: z.string().optional(),
  /** The mention types that each argument may have. None listed allows any. */
  headTypes: z.array(z.string()).default([]),
  tailTypes: z.array(z.string()).default([]),
  symmetric: z.boolean().default(false),
  /** Sentence frames such as "{head} wrote {tail}", one a line. Left empty, one is made from the name. */
  reading: z.string().default(''),
  guideline: z.string().default(''),
  /** The digit that labels it. Relations without one are found by typing. */
  key: z.int().min(1).max(9).nullable().default(null),
  /** A removed relation keeps its labels and facts, out of sight, until it is restored. */
  removed: z.boolean().default(false),
  /** Former names, and those of relations merged into it, so that files that use them still import. */
  aliases: z.array(z.string()).default([]),
})
export type Relation = z.output<typeof relation>
export type RelationDraft = z.input<typeof relation>

/**
 * What a person or a model says of a pair: a relation, or null for "no relation". The head is the
 * pair's first mention unless `reversed`, which is false for "no relation" and symmetric relations.
 */
export const relationClass = z.object({ relation: z.string().nullable(), reversed: z.boolean() })
export type RelationClass = z.infer<typeof relationClass>

export const noRelation: RelationClass = { relation: null, reversed: false }

/** A string that is equal for equal classes, for use as a map key. */
export const classKey = ({ relation, reversed }: RelationClass): string =>
  relation === null ? '' : `${relation}\t${reversed ? '<' : '>'}`

/** The same class, for the pair with its mentions in the other order. */
export const flip = <T extends RelationClass>(given: T): T =>
  given.relation === null ? given : { ...given, reversed: !given.reversed }

/** Whether a relation takes these types as its head and tail. An untyped mention fits anywhere. */
export function accepts(
  { headTypes, tailTypes, symmetric }: Pick<Relation, 'headTypes' | 'tailTypes' | 'symmetric'>,
  headType: string,
  tailType: string,
): boolean {
  const fits = (types: readonly string[], type: string) =>
    types.length === 0 || type === '' || types.includes(type)
  return (
    (fits(headTypes, headType) && fits(tailTypes, tailType)) ||
    (symmetric && fits(headTypes, tailType) && fits(tailTypes, headType))
  )
}

export const getSymmetricNames = (relations: readonly Pick<Relation, 'name' | 'symmetric'>[]): Set<string> =>
  new Set(relations.flatMap(({ name, symmetric }) => (symmetric ? name : [])))

/** A key that is equal for two ids in either order. */
export const getUnorderedKey = (one: number, other: number): string =>
  `${Math.min(one, other)} ${Math.max(one, other)}`

/** What screens call a relation. */
export const getTitle = ({ name, title }: Pick<Relation, 'name' | 'title'>): string => title ?? name

/** Gives a function from a relation's name to what a report calls it: "country (P17)", since commands take the id. */
export function createRelationNamer(relations: readonly Pick<Relation, 'name' | 'title'>[]) {
  const titles = new Map(relations.map(({ name, title }) => [name, title]))
  return (name: string): string => {
    const title = titles.get(name) ?? name
    return title === name ? name : `${title} (${name})`
  }
}

type Described = Pick<Relation, 'name' | 'title' | 'reading'>

/** The lines of a relation's `reading`. */
export const splitReadings = (reading: string): string[] => [
  ...new Set(
    reading
      .split(/[\r\n]+/)
      .map((line) => line.trim())
      .filter(Boolean),
  ),
]

export const hasBothSlots = (reading: string): boolean =>
  reading.includes('{head}') && reading.includes('{tail}')

/** A relation's readings, or else one made from its name. There is at least one, and each has both slots. */
export function listReadings(relation: Described): string[] {
  const written = splitReadings(relation.reading).filter(hasBothSlots)
  return written.length > 0 ? written : [makeDefaultReading(getTitle(relation))]
}

/** A reading as literal pieces and the slots `{head}` and `{tail}`. */
export const splitAtSlots = (reading: string): string[] =>
  reading.split(/(\{head\}|\{tail\})/).filter(Boolean)

/** How screens word a relation: by its first reading, or else by its bare name between the slots. */
export const readingParts = (relation: Described): string[] =>
  splitAtSlots(splitReadings(relation.reading).at(0) ?? `{head} ${getTitle(relation)} {tail}`)

/**
 * Equal for spellings of one relation's name that differ in case, in the separators between their words, or by a
 * closing full stop.
 */
export const relationSpellingKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\p{L})[\s_\p{Pd}]+(?=\p{L})/gu, '')
    .replace(/(?<=\p{L})\.$/u, '')
