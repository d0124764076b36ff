/** Concept ids, as PubTator and BioC give them to mentions, and as their relations cite them. */
import type { EntityRecord } from '../../../shared/corpus.ts'
import type { ReadOptions } from '../format.ts'

export interface ConceptMention {
  readonly words: string
  readonly type: string
  /** As the file writes it: one id, none, or the several of a composite mention. */
  readonly id: string
  /** The words for each id of a composite mention, such as "renal failure" for "renal and hepatic failure". */
  readonly partNames?: readonly string[]
}

const isPlaceholder = (id: string) => ['', '-', '-1', 'None'].includes(id)

/** The ids of a composite mention. A variant's single id, such as `p|SUB|V|600|E`, has parts that are no ids. */
export function splitIds(written: string): string[] {
  const parts = written.split(/[|,;]/).map((part) => part.trim())
  return parts.every((part) => isPlaceholder(part) || (/^[\w:.-]+$/.test(part) && /\d/.test(part)))
    ? parts
    : [written]
}

export const listIds = (written: string): string[] =>
  [...new Set(splitIds(written))].filter((id) => !isPlaceholder(id))

/**
 * A document's entities. Each is named by its first mention of its own, or else by its part of a composite one.
 * `cited` are the ids that relations cite: one of those that looks composite is a single entity all the same.
 */
export function collectConcepts(
  mentions: readonly ConceptMention[],
  cited: ReadonlySet<string>,
  { assume }: ReadOptions,
) {
  const isWhole = ({ id, type }: ConceptMention) => cited.has(id) || cited.has(`${type}|${id}`)
  const split = (mention: ConceptMention) => (isWhole(mention) ? [mention.id] : splitIds(mention.id))
  const named = mentions.flatMap((mention) =>
    split(mention).map((id, at, all) => {
      const name = (all.length > 1 && mention.partNames?.[at]) || mention.words || id
      return { id, name, type: mention.type, isPart: all.length > 1 }
    }),
  )
  const concepts = new Map<string, EntityRecord>()
  const sound = named
    .filter(({ id }) => !isPlaceholder(id))
    .sort((a, b) => Number(a.isPart) - Number(b.isPart))
  for (const { id, name } of sound) if (!concepts.has(id)) concepts.set(id, { id, name })
  // PubTator 3 cites `Type|id`.
  const aliases = new Map(
    sound.flatMap(({ id, type }) => [`${type}|${id}`, omitDatabase(id)].map((alias) => [alias, id] as const)),
  )
  const find = (written: string) => concepts.get(written) ?? concepts.get(aliases.get(written) ?? '')
  const related = new Set([...cited].map(find))
  const mentioned = new Set(sound.flatMap(({ id, isPart }) => (isPart ? [] : [find(id)])))
  return {
    find,
    /** A mention has one entity. A composite one takes a part that relations cite, and if it can, one with no mention yet. */
    takeEntity(mention: ConceptMention): EntityRecord | undefined {
      const parts = split(mention).flatMap((id) => concepts.get(id) ?? [])
      if (parts.length > 1) assume?.(compositeNote)
      const wanted = parts.filter((part) => related.has(part))
      const entity = wanted.find((part) => !mentioned.has(part)) ?? wanted[0] ?? parts[0]
      mentioned.add(entity)
      return entity
    },
  }
}
export type Concepts = ReturnType<typeof collectConcepts>

const compositeNote =
  'A mention with several ids refers to one of their entities, if possible one that a relation cites.'

export const unknownConceptNote =
  'Some relations cite an id that no mention of their article has; the id serves as its name.'

/** Some files leave out the database of `MESH:D003042`. */
export const omitDatabase = (id: string): string => id.replace(/^\w+:/, '')
