/** A Label Studio task as a document. Regions that several annotators marked alike are one mention. */
import type { DocumentRecord, LabelRecord, MentionRecord } from '../../../shared/corpus.ts'
import { noRelation } from '../../../shared/relations.ts'
import { spanReader } from '../common/counting.ts'
import { annotated, cited, labelOf, pairsOf, readType, type Arrow } from '../common/graph.ts'
import { broken, validated, type EachPart } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'
import { region, type Annotation, type Task } from './task.ts'

export function toDocument(source: Task, each: EachPart, { passOver }: ReadOptions): DocumentRecord {
  const all = source.annotations ?? source.completions ?? []
  const finished = all.filter(({ was_cancelled }) => !was_cancelled)
  if (finished.length < all.length) passOver?.('skipped annotations', all.length - finished.length)
  // A model's regions are worth having as mentions, but its relations are nobody's labels.
  const used = finished.length > 0 ? finished : (source.predictions?.slice(0, 1) ?? [minimal(source)])
  for (const { type } of used.flatMap(({ result }) => result)) {
    if (type === 'relation' && finished.length === 0) passOver?.("a model's predicted relations")
    else if (type !== 'relation' && type !== 'labels') passOver?.(`results of the type "${type ?? ''}"`)
  }
  const regions = used.map((annotation) => regionsOf(annotation, each))
  const { field, text, fields } = textOf(source.data ?? source, used, regions.flat())
  const { mentions, positions } = mentionsOf(text, regions, each)
  const opinions = signaturesOf(finished).map(({ annotation, signature }, at) => {
    const own = positions[at] ?? new Map<string, number>()
    return { signature, marked: new Set(own.values()), arrows: arrowsOf(annotation, own, signature, each) }
  })
  const drawn = opinions.flatMap(({ arrows }) => arrows)
  // Whoever marked both mentions, and drew no arrow where another did, saw no relation.
  const silences = opinions.flatMap(({ signature, marked, arrows }) => {
    const own = new Set(pairsOf(arrows).map(({ e1, e2 }) => `${e1} ${e2}`))
    return pairsOf(drawn)
      .filter(({ e1, e2 }) => marked.has(e1) && marked.has(e2) && !own.has(`${e1} ${e2}`))
      .map(({ e1, e2 }) => ({ head: e1, tail: e2, label: { ...noRelation, ...signature } }))
  })
  const hasMore = source.data && (field !== 'text' || Object.keys(fields).length > 0)
  return {
    id: source.id,
    ...annotated(text, mentions, finished.length > 0 ? [...drawn, ...silences] : undefined),
    extra: hasMore ? { 'label-studio': { field, fields } } : undefined,
  }
}

/** JSON-MIN puts the regions under their control's name, and has no relations. */
function minimal(source: Task): Annotation {
  const values = Object.values(source).flatMap((value): unknown[] => (Array.isArray(value) ? value : []))
  const unnamed = { id: undefined, from_id: undefined, to_id: undefined, type: 'labels' }
  return {
    result: values.filter((value) => region.safeParse(value).success).map((value) => ({ ...unnamed, value })),
  }
}

/** Each control that labels a region gives a result, and they share its id. */
function regionsOf({ result }: Annotation, each: EachPart) {
  const labelled = result.filter(({ type }) => type === 'labels')
  return each([...Map.groupBy(labelled, ({ id }, at) => id ?? `number ${at + 1}`)], ([id, results]) => {
    const { start, end, text } = validated(region, results[0]?.value)
    const labels = results.flatMap(({ value }) => validated(region, value).labels ?? [])
    return { id, spans: [{ start, end }], quote: text, labels }
  })
}
type Region = ReturnType<typeof regionsOf>[number]

/**
 * A region names its text's tag, which need not be named after its field. So the text is the field that has
 * most of the regions' words; on a tie, the one of that name, then `text`, then the longest.
 */
function textOf(data: Record<string, unknown>, used: readonly Annotation[], regions: readonly Region[]) {
  const target = used.flatMap(({ result }) => result).find(({ type }) => type === 'labels')?.to_name
  const [best] = Object.entries(data)
    .flatMap(([field, text]) => (typeof text === 'string' && text.trim() ? [{ field, text }] : []))
    .map(({ field, text }) => ({
      field,
      text,
      quotes: regions.filter(({ quote }) => quote && text.includes(quote)).length,
      named: ['text', target].lastIndexOf(field),
    }))
    .sort((a, b) => b.quotes - a.quotes || b.named - a.named || b.text.length - a.text.length)
  const { field, text } = best ?? broken('the task has no text.')
  if (/^(\/data\/|\w+:\/\/)\S+$/.test(text) && !best?.quotes)
    broken(
      `the task has only the address of its text, ${text.slice(0, 80)}; put the text itself in "${field}".`,
    )
  return { field, text, fields: Object.fromEntries(Object.entries(data).filter(([key]) => key !== field)) }
}

/** With, for each annotation, the mentions by its regions' ids. One annotator's identical regions stay apart. */
function mentionsOf(text: string, regions: readonly Region[][], each: EachPart) {
  const spansOf = spanReader(text, regions.flat())
  const mentions: MentionRecord[] = []
  const alike = new Map<string, number>()
  const positions = regions.map((list) => {
    const uses = new Map<string, number>()
    const entries = each(list, (given) => {
      const [type, ...more] = given.labels
      const mention = { spans: spansOf(given, `region ${given.id}`), type: readType(type) }
      const key = JSON.stringify(mention)
      const use = (uses.get(key) ?? 0) + 1
      const position =
        alike.get(`${key} ${use}`) ??
        mentions.push({ ...mention, extra: more.length > 0 ? { 'label-studio': more } : undefined }) - 1
      alike.set(`${key} ${use}`, position)
      uses.set(key, use)
      return [given.id, position] as const
    })
    return new Map(entries)
  })
  return { mentions, positions }
}

type Signature = Pick<LabelRecord, 'annotator' | 'adjudicated'>

/** One account's second annotation of a task is another opinion, so it is signed "name (2)". */
function signaturesOf(annotations: readonly Annotation[]) {
  const names = annotations.map(({ completed_by: by }) => (typeof by === 'object' ? by?.email || by?.id : by))
  return annotations.map((annotation, at) => {
    const earlier = names.slice(0, at).filter((name) => name === names[at]).length
    const annotator = earlier > 0 ? `${names[at] ?? 'annotation'} (${earlier + 1})` : names[at]
    const signature: Signature = { annotator, ...(annotation.ground_truth && { adjudicated: true }) }
    return { annotation, signature }
  })
}

function arrowsOf(
  { result }: Annotation,
  positions: Map<string, number>,
  signature: Signature,
  each: EachPart,
): Arrow[] {
  const relations = result.filter(({ type }) => type === 'relation')
  return each(relations, ({ from_id = '', to_id = '', direction, labels }) => {
    const [from, to] = [cited(positions, from_id), cited(positions, to_id)]
    const [right, left] = [
      { head: from, tail: to },
      { head: to, tail: from },
    ]
    return (labels?.length ? labels : ['']).map(labelOf).flatMap((label) => {
      const ways =
        direction === 'bi' && label?.relation ? [right, left] : [direction === 'left' ? left : right]
      return ways.map((way) => ({ ...way, label: label && { ...label, ...signature } }))
    })
  }).flat()
}
