/** A Label Studio task as a document. Regions that several annotators marked alike are one mention. */
import { z } from 'zod'
import type { DocumentRecord, LabelRecord, MentionRecord } from '../../../shared/corpus.ts'
import { noRelation } from '../../../shared/relations.ts'
import { spanReader } from '../common/counting.ts'
import { annotated, cited, labelOf, pairsOf, readType, type Arrow } from '../common/graph.ts'
import { jsonId } from '../common/json.ts'
import { broken, validated } from '../common/records.ts'

const names = z.array(z.string()).nullish()
const region = z.object({ start: z.int(), end: z.int(), text: z.string().nullish(), labels: names })
const result = z.object({
  id: jsonId,
  type: z.string().optional(),
  to_name: z.string().optional(),
  value: z.unknown().optional(),
  from_id: jsonId,
  to_id: jsonId,
  direction: z.string().optional(),
  labels: names,
})
const annotation = z.object({
  completed_by: z.union([z.object({ id: jsonId, email: z.string().optional() }), jsonId]).optional(),
  was_cancelled: z.boolean().optional(),
  ground_truth: z.boolean().optional(),
  result: z.array(result),
})
type Annotation = z.infer<typeof annotation>

/** The full export lists objects; one for import may list only their ids. */
const annotations = z
  .array(z.union([annotation, z.number()]))
  .transform((list) => list.filter((each) => typeof each !== 'number'))
export const task = z.looseObject({
  id: jsonId,
  data: z.record(z.string(), z.unknown()).optional(),
  annotations: annotations.optional(),
  completions: annotations.optional(),
  predictions: annotations.optional(),
})
type Task = z.infer<typeof task>

export function toDocument(source: Task): DocumentRecord {
  const finished = (source.annotations ?? source.completions ?? []).filter(
    ({ was_cancelled }) => !was_cancelled,
  )
  // A model's regions are worth having as mentions, but its relations are nobody's labels.
  const used = finished.length > 0 ? finished : (source.predictions?.slice(0, 1) ?? [minimal(source)])
  const text = textOf(source.data ?? source, used)
  const regions = used.map(regionsOf)
  const spansOf = spanReader(text, regions.flat())
  const mentions: MentionRecord[] = []
  const known = new Map<string, number>()
  const positions = regions.map((list) => {
    const entries = list.map((each) => {
      const mention = { spans: spansOf(each, `region ${each.id}`), type: each.type }
      const key = JSON.stringify(mention)
      const position = known.get(key) ?? mentions.push(mention) - 1
      known.set(key, position)
      return [each.id, position] as const
    })
    return new Map(entries)
  })
  const opinions = finished.map((each, at) => {
    const own = positions[at] ?? new Map<string, number>()
    const signature = signatureOf(each)
    return { signature, marked: new Set(own.values()), arrows: arrowsOf(each, own, signature) }
  })
  const drawn = opinions.flatMap(({ arrows }) => arrows)
  // Whoever marked both mentions, and drew no arrow where another did, saw no relation.
  const silences = opinions.flatMap(({ signature, marked, arrows }) => {
    const own = new Set(pairsOf(arrows).map(({ e1, e2 }) => `${e1} ${e2}`))
    return pairsOf(drawn)
      .filter(({ e1, e2 }) => marked.has(e1) && marked.has(e2) && !own.has(`${e1} ${e2}`))
      .map(({ e1, e2 }) => ({ head: e1, tail: e2, label: { ...noRelation, ...signature } }))
  })
  return {
    id: source.id,
    ...annotated(text, mentions, finished.length > 0 ? [...drawn, ...silences] : undefined),
  }
}

/** JSON-MIN puts the regions under their control's name, and has no relations. */
function minimal(source: Task): Annotation {
  const values = Object.values(source).flatMap((value): unknown[] => (Array.isArray(value) ? value : []))
  const regions = values.filter((value) => region.safeParse(value).success)
  return {
    result: regions.map((value) => ({
      id: undefined,
      from_id: undefined,
      to_id: undefined,
      type: 'labels',
      value,
    })),
  }
}

/** The field that the regions point to, else `text`, else the longest. */
function textOf(data: Record<string, unknown>, used: readonly Annotation[]): string {
  const target = used.flatMap(({ result }) => result).find(({ type }) => type === 'labels')?.to_name
  const isText = (value: unknown): value is string => typeof value === 'string' && value.trim() !== ''
  const longest = Object.values(data)
    .filter(isText)
    .sort((a, b) => b.length - a.length)
  return [data[target ?? 'text'], data.text, ...longest].find(isText) ?? broken('the task has no text.')
}

const regionsOf = ({ result }: Annotation) =>
  result
    .filter(({ type }) => type === 'labels')
    .map(({ id, value }, at) => {
      const { start, end, text, labels } = validated(region, value)
      return {
        id: id ?? `number ${at + 1}`,
        spans: [{ start, end }],
        quote: text,
        type: readType(labels?.[0]),
      }
    })

type Signature = Pick<LabelRecord, 'annotator' | 'adjudicated'>

function signatureOf({ completed_by: by, ground_truth }: Annotation): Signature {
  const annotator = typeof by === 'object' ? by.email || by.id : by
  return { annotator, ...(ground_truth && { adjudicated: true }) }
}

function arrowsOf({ result }: Annotation, positions: Map<string, number>, signature: Signature): Arrow[] {
  return result
    .filter(({ type }) => type === 'relation')
    .flatMap(({ from_id = '', to_id = '', direction, labels }) => {
      const [from, to] = [cited(positions, from_id), cited(positions, to_id)]
      const [right, left] = [
        { head: from, tail: to },
        { head: to, tail: from },
      ]
      const ways = direction === 'bi' ? [right, left] : [direction === 'left' ? left : right]
      return (labels?.length ? labels : [''])
        .map(labelOf)
        .flatMap((label) => ways.map((way) => ({ ...way, label: label && { ...label, ...signature } })))
    })
}
