/** Label Studio's tasks as documents. */
import type { CorpusItem, DocumentRecord, MentionRecord } from '../../../shared/corpus.ts'
import { joinAnnotations } from '../common/annotators.ts'
import { spanReader } from '../common/counting.ts'
import { collectFields, omitFields } from '../common/fields.ts'
import { cited, getLabel, readType, type Arrow } from '../common/graph.ts'
import { jsonRecords } from '../common/json.ts'
import { broken, convertItems, listParts, validated, type EachPart, type Located } from '../common/records.ts'
import { markChecked } from '../common/unmarked.ts'
import type { ReadOptions } from '../format.ts'
import { region, result, task, type Annotation, type Result, type Task } from './task.ts'

export function readTasks(path: string, options: ReadOptions): AsyncGenerator<CorpusItem> {
  const nameAccount = accountNamer()
  return convertItems(
    taskRecords(path, options),
    { path, what: 'Label Studio task', ...options },
    (value, record) => [
      {
        kind: 'document',
        document: toDocument(validated(task, value), nameAccount, listParts(path, record, options), options),
      },
    ],
  )
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null

/** Early versions kept their tasks in one object, by id. */
async function* taskRecords(path: string, options: ReadOptions): AsyncGenerator<Located<unknown>> {
  for await (const record of jsonRecords(path, options)) {
    const entries = isObject(record.value) ? Object.entries(record.value) : []
    const isById = entries.length > 0 && entries.every(([id, value]) => /^\d+$/.test(id) && isObject(value))
    if (!isById) yield record
    else for (const [id, value] of entries) yield { value, line: undefined, place: `task ${id}` }
  }
}

/** What an export without `data` has beside a task's own fields. */
const bookkeeping = [
  'id',
  'meta.annotators',
  'annotator',
  'annotation_id',
  'created_at',
  'updated_at',
  'lead_time',
]

function toDocument(
  source: Task,
  nameAccount: AccountNamer,
  each: EachPart,
  options: ReadOptions,
): DocumentRecord {
  const { passOver, assume } = options
  const all = source.annotations ?? source.completions ?? []
  const finished = all.filter(({ was_cancelled }) => !was_cancelled)
  const isAnnotated = finished.length > 0
  const predictions = source.predictions ?? []
  const unread = {
    'skipped annotations': all.length - finished.length,
    'drafts that were never submitted': source.drafts.length,
    "a model's predictions": predictions.length - (isAnnotated ? 0 : 1),
  }
  for (const [what, count] of Object.entries(unread)) if (count > 0) passOver?.(what, count)
  // A model's regions are worth having as mentions, but its relations are nobody's labels.
  const used = isAnnotated ? finished : [predictions[0] ?? minimal(source)]
  const results = used.map((annotation) => each(annotation.result, (value) => validated(result, value)))
  for (const { type } of results.flat()) {
    if (type === 'relation' && !isAnnotated) passOver?.("a model's predicted relations")
    else if (type !== 'relation' && type !== 'labels') passOver?.(`results of the type "${type ?? ''}"`)
  }
  const regions = results.map((own) => listRegions(own, each))
  const { field, text, fields } = getText(source.data ?? source, results.flat(), regions.flat())
  const spansOf = spanReader(text, regions.flat(), 'codePoints', assume)
  const annotators = nameAnnotators(used, source, nameAccount)
  const annotations = used.map((annotation, at) => {
    const positions = new Map<string, number>()
    const mentions = each(regions[at] ?? [], (given): MentionRecord => {
      const [type, ...more] = given.labels
      const spans = spansOf(given, `region ${given.id}`)
      positions.set(given.id, positions.size)
      if (more.length === 0) return { spans, type: readType(type) }
      passOver?.('further labels of regions, which only a Label Studio export holds', more.length)
      return { spans, type: readType(type), extra: { 'label-studio': more } }
    })
    const own = results[at] ?? []
    return {
      signature: { annotator: annotators[at], ...(annotation.ground_truth && { adjudicated: true }) },
      mentions,
      arrows: isAnnotated ? listArrows(own, positions, each) : [],
      hasAllArrows: isAnnotated && own.length === annotation.result.length,
    }
  })
  const lists = omitFields(fields)
  const joined = joinAnnotations(text, annotations, options)
  const hasMore = source.data && (field !== 'text' || lists)
  return {
    id: source.id,
    ...(isAnnotated && used.every(({ result }) => result.length === 0) ? markChecked(joined) : joined),
    fields: collectFields(fields, source.data ? [] : bookkeeping),
    extra: hasMore ? { 'label-studio': { field, fields: lists ?? {} } } : undefined,
  }
}

/** JSON-MIN puts the regions under their control's name, and has no relations. */
function minimal(source: Task): Annotation {
  const values = Object.values(source).flatMap((value): unknown[] => (Array.isArray(value) ? value : []))
  const regions = values.filter((value) => region.safeParse(value).success)
  return { id: undefined, import_id: undefined, result: regions.map((value) => ({ type: 'labels', value })) }
}

/** Each control that labels a region gives a result, and they share its id. */
function listRegions(all: readonly Result[], each: EachPart) {
  const labelled = all.filter(({ type }) => type === 'labels')
  return each([...Map.groupBy(labelled, ({ id }, at) => id ?? `number ${at + 1}`)], ([id, results]) => {
    const { start, end, text } = validated(region, results[0]?.value)
    const labels = results.flatMap(({ value }) => validated(region, value).labels ?? [])
    return { id, spans: [{ start, end }], quote: text, labels }
  })
}
type Region = ReturnType<typeof listRegions>[number]

/**
 * A region names its text's tag, which need not be named after its field. So the text is the field that has
 * most of the regions' words; on a tie, the one of that name, then `text`, then the longest.
 */
function getText(data: Record<string, unknown>, results: readonly Result[], regions: readonly Region[]) {
  const target = results.find(({ type }) => type === 'labels')?.to_name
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

type AccountNamer = (account: Annotation['completed_by']) => string | undefined

/**
 * An account is named by its address. Anonymised exports give several accounts one address, or a placeholder for
 * it, and there the id tells them apart.
 */
function accountNamer(): AccountNamer {
  const owners = new Map<string, string>()
  return (account) => {
    if (typeof account !== 'object') return account
    const { id, email } = account ?? {}
    if (!email || id === undefined) return email || id
    if (!owners.has(email)) owners.set(email, id)
    return email.includes('@') && owners.get(email) === id ? email : `${email} (id ${id})`
  }
}

/** One account's second annotation of a task is kept apart, under the annotator "name (2)". */
function nameAnnotators(annotations: readonly Annotation[], { meta }: Task, nameAccount: AccountNamer) {
  const exported = new Map(Object.entries(meta.annotators))
  // Label Studio gives an imported annotation a new id, and credits it to whoever imported it.
  const names = annotations.map(
    ({ id, import_id, completed_by }) =>
      exported.get((completed_by ? import_id : id) ?? '') ?? nameAccount(completed_by),
  )
  return names.map((name, at) => {
    const earlier = names.slice(0, at).filter((other) => other === name).length
    return earlier > 0 ? `${name ?? 'annotation'} (${earlier + 1})` : name
  })
}

function listArrows(results: readonly Result[], positions: Map<string, number>, each: EachPart): Arrow[] {
  const relations = results.filter(({ type }) => type === 'relation')
  return each(relations, ({ from_id = '', to_id = '', direction, labels }) => {
    const [from, to] = [cited(positions, from_id), cited(positions, to_id)]
    const [right, left] = [
      { head: from, tail: to },
      { head: to, tail: from },
    ]
    return (labels?.length ? labels : ['']).map(getLabel).flatMap((label) => {
      const ways =
        direction === 'bi' && label?.relation ? [right, left] : [direction === 'left' ? left : right]
      return ways.map((way) => ({ ...way, label }))
    })
  }).flat()
}
