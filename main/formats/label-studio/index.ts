/** Label Studio's JSON and JSON-MIN exports of text tasks. An export has an annotation for each annotator. */
import type { CorpusItem, DocumentRecord, LabelRecord, PairRecord } from '../../../shared/corpus.ts'
import { hull, slice } from '../../../shared/text.ts'
import { spellFields } from '../common/fields.ts'
import { getArrow, graphFeatures, buildGraph, getName, writtenType } from '../common/graph.ts'
import { listDocuments } from '../common/items.ts'
import { hasJsonKeys, writeJsonArray, writtenId } from '../common/json.ts'
import { reportLosses } from '../common/losses.ts'
import { getOffsets } from '../common/offsets.ts'
import { livePairs } from '../common/pairs.ts'
import { settleUnmarked } from '../common/unmarked.ts'
import { collectVocabulary } from '../common/vocabulary.ts'
import type { Format, WriteOptions } from '../format.ts'
import { configurationName, describeInterface } from './configuration.ts'
import { readTasks } from './read.ts'
import { keptLabels, keptTask } from './task.ts'

export const labelStudio: Format = {
  id: 'label-studio',
  name: 'Label Studio',
  extensions: ['.json'],
  holds: [...graphFeatures, 'blanks', 'unlabelled', 'annotators', 'disputes', 'fields'],
  recognises: (fileStart) =>
    hasJsonKeys(fileStart, 'annotation_id') ||
    hasJsonKeys(fileStart, 'from_name', 'to_name') ||
    (hasJsonKeys(fileStart) && /"data"\s*:\s*\{/.test(fileStart.text)),
  read: (path, options) => settleUnmarked(readTasks(path, options), options),
  async write(items, path, options) {
    reportLosses(items, labelStudio, options)
    const { field, furtherLabels } = surveyTasks(items)
    await writeJsonArray(
      path,
      listDocuments(items).map((document) => toTask(document, field, options)),
    )
    const { types, relations } = collectVocabulary(items)
    const vocabulary = { types: [...new Set([...types, ...furtherLabels])], relations }
    options.companion?.(configurationName, describeInterface(vocabulary, field))
  },
}

/** Label Studio refuses a task that lacks the field that its configuration names, so all have their text in one. */
function surveyTasks(items: Iterable<CorpusItem>) {
  const [fields, furtherLabels] = [new Set<string>(), new Set<string>()]
  for (const { extra, mentions } of listDocuments(items)) {
    fields.add(keptTask.parse(extra?.['label-studio']).field)
    for (const mention of mentions.filter(({ extra }) => extra))
      for (const label of keptLabels.parse(mention.extra?.['label-studio'])) furtherLabels.add(label)
  }
  const [first = 'text'] = fields
  return { field: fields.size === 1 && /^\w+$/.test(first) ? first : 'text', furtherLabels }
}

function toTask(document: DocumentRecord, field: string, options: WriteOptions) {
  const { text } = document
  const { mentions, bare, isJudged } = buildGraph(document, options, {
    canOmitArrows: true,
    canOmitLabels: true,
  })
  const { fields } = keptTask.parse(document.extra?.['label-studio'])
  if (Object.hasOwn(fields, field))
    options.lose(`values of the tasks' own field "${field}", which holds the text`)
  const { toCodePoints } = getOffsets(text)
  const ids = new Map(mentions.map((mention, at) => [mention, `m${at}`]))
  const regions = mentions.map((mention) => {
    const span = hull(mention.spans)
    const value = {
      start: toCodePoints(span.start),
      end: toCodePoints(span.end),
      text: slice(text, span),
      labels: [writtenType(mention), ...keptLabels.parse(mention.extra?.['label-studio'])],
    }
    return { id: ids.get(mention), from_name: 'label', to_name: 'text', type: 'labels', value }
  })
  const unlabelled = bare.map(({ head, tail }) => relation(`m${head}`, `m${tail}`, []))
  const labels = livePairs(document).flatMap(({ pair, e1, e2 }) =>
    pair.labels
      .filter(({ origin }) => origin !== 'fact')
      .map((label) => ({ ...label, pair, ...getArrow(ids.get(e1), ids.get(e2), label) })),
  )
  const labelSets = [...Map.groupBy(labels, ({ annotator }) => annotator).values()]
  reportAnnotations(labelSets, options)
  const annotations = labelSets.map((own, at) => ({
    id: at + 1,
    ground_truth: own.every(({ adjudicated }) => adjudicated),
    result: [...regions, ...listRelations(own), ...unlabelled],
  }))
  const task = {
    id: writtenId(document.id),
    data: { ...fields, ...spellFields(document.fields, [field]), [field]: text },
  }
  // Label Studio refuses a `completed_by` that is not one of its accounts, but keeps a task's `meta`.
  const annotators = labelSets.flatMap(([first], at) =>
    first?.annotator ? [[at + 1, first.annotator] as const] : [],
  )
  const meta = annotators.length > 0 ? { annotators: Object.fromEntries(annotators) } : undefined
  if (annotations.length > 0) return { ...task, meta, annotations }
  const result = [...regions, ...unlabelled]
  // An annotation that does not say otherwise is imported as the ground truth.
  return isJudged
    ? { ...task, annotations: [{ ground_truth: false, result }] }
    : { ...task, predictions: [{ result }] }
}

type Drawn = LabelRecord & { pair: PairRecord; head?: string; tail?: string }

/**
 * Reports what Label Studio cannot hold. Its annotation covers a whole task: it cannot leave some pairs unlabelled, or
 * be the ground truth for only some.
 */
function reportAnnotations(labelSets: readonly Drawn[][], { lose }: WriteOptions): void {
  const pairsIn = (labels: readonly Drawn[]) => new Set(labels.map(({ pair }) => pair)).size
  const judged = pairsIn(labelSets.flat())
  for (const own of labelSets) {
    const adjudications = own.filter(({ adjudicated }) => adjudicated).length
    if (adjudications > 0 && adjudications < own.length)
      lose('adjudications, written as ordinary labels', adjudications)
    if (pairsIn(own) < judged)
      lose('pairs that one annotator left to another, taken for their "no relation"', judged - pairsIn(own))
  }
}

const relation = (from_id: string | undefined, to_id: string | undefined, labels: string[]) => ({
  type: 'relation',
  from_id,
  to_id,
  direction: 'right',
  labels,
})

/** Label Studio draws one arrow from a region to another, however many labels it bears. */
const listRelations = (labels: readonly Drawn[]) =>
  [...Map.groupBy(labels, ({ head, tail }) => [head, tail].join(' ')).values()]
    .map((same) =>
      relation(
        same[0]?.head,
        same[0]?.tail,
        same.flatMap((label) => getName(label) ?? []),
      ),
    )
    .filter(({ labels }) => labels.length > 0)
