/** BioC's data model (Comeau et al. 2013), in the shape of its JSON. The XML is read into the same shape. */
import { z } from 'zod'
import { jsonId, jsonOffset } from '../common/json.ts'

const list = <T extends z.ZodType>(item: T) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? [])

/** PHP writes an empty object as an empty list. */
const infons = z.record(z.string(), z.unknown()).catch({})
export type Infons = z.infer<typeof infons>

export const annotation = z.object({
  id: jsonId,
  infons,
  text: z.string().nullish(),
  locations: list(z.object({ offset: jsonOffset, length: jsonOffset })),
})
export type Annotation = z.infer<typeof annotation>

export const relation = z.object({
  infons,
  id: jsonId,
  nodes: list(z.object({ refid: jsonId, role: jsonId })),
})
export type Relation = z.infer<typeof relation>

/** Each of these is checked by itself, so that a broken one costs its document nothing else. */
const annotated = { infons, annotations: list(z.unknown()), relations: list(z.unknown()) }

const sentence = z.object({ ...annotated, offset: jsonOffset.nullish(), text: z.string().nullish() })
export type Sentence = z.infer<typeof sentence>

const passage = sentence.extend({ sentences: list(sentence) })
export type Passage = z.infer<typeof passage>

export const document = z.looseObject({ ...annotated, id: jsonId, passages: z.array(passage) })
export type Document = z.infer<typeof document>

/** What an import keeps of a document's passages, to export them at their own offsets. */
export const keptPassages = z.array(z.object({ start: z.int(), end: z.int(), offset: z.int(), infons }))

/** The infon by which an export says whether two mentions with no relation between them have none. */
export const completeInfon = 'all_relations_marked'

/** An infon's value as text. PubTator 3 writes a relation's argument as an object. */
export function spellInfon(value: unknown): string {
  if (typeof value === 'object' && value !== null && 'identifier' in value)
    return spellInfon(value.identifier)
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''
}

/** The first key with a value, of those that match the earliest pattern. */
export const findInfon = (all: Infons, patterns: readonly RegExp[]): string | undefined =>
  patterns.flatMap((pattern) =>
    Object.keys(all).filter((key) => pattern.test(key) && spellInfon(all[key])),
  )[0]
