/** Label Studio's JSON and JSON-MIN exports of text tasks. An export has an annotation for each annotator. */
import type { DocumentRecord, LabelRecord, PairRecord } from '../../../shared/corpus.ts'
import { hull, slice } from '../../../shared/text.ts'
import { arrowOf, graphFeatures, graphOf, nameOf, writtenType } from '../common/graph.ts'
import { documentsOf } from '../common/items.ts'
import { hasJsonKeys, readJsonDocuments, writeJsonArray, writtenId } from '../common/json.ts'
import { reportLosses } from '../common/losses.ts'
import { offsetsOf } from '../common/offsets.ts'
import { livePairs } from '../common/pairs.ts'
import type { Format, WriteOptions } from '../format.ts'
import { toDocument } from './read.ts'
import { keptLabels, keptTask, task } from './task.ts'

export const labelStudio: Format = {
  id: 'label-studio',
  name: 'Label Studio',
  extensions: ['.json'],
  holds: [...graphFeatures, 'blanks', 'unlabelled', 'annotators', 'disputes'],
  recognises: (glimpse) =>
    hasJsonKeys(glimpse, 'annotation_id') ||
    hasJsonKeys(glimpse, 'from_name', 'to_name') ||
    (hasJsonKeys(glimpse) && /"data"\s*:\s*\{/.test(glimpse.text)),
  read: (path, options) =>
    readJsonDocuments(path, options, { what: 'Label Studio task', schema: task }, (record, each) =>
      toDocument(record, each, options),
    ),
  async write(items, path, options) {
    reportLosses(items, labelStudio, options)
    await writeJsonArray(
      path,
      documentsOf(items).map((document) => toTask(document, options)),
    )
  },
}

function toTask(document: DocumentRecord, options: WriteOptions) {
  const { text } = document
  const { mentions, bare, isJudged } = graphOf(document, options, {
    canOmitArrows: true,
    canOmitLabels: true,
  })
  const { field, fields } = keptTask.parse(document.extra?.['label-studio'])
  const { toCodePoints } = offsetsOf(text)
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
      .map((label) => ({ ...label, pair, ...arrowOf(ids.get(e1), ids.get(e2), label) })),
  )
  const opinions = [...Map.groupBy(labels, ({ annotator }) => annotator).values()]
  reportOpinions(opinions, options)
  const annotations = opinions.map((own) => ({
    completed_by: own[0]?.annotator ? { email: own[0].annotator } : undefined,
    ground_truth: own.every(({ adjudicated }) => adjudicated),
    result: [...regions, ...relationsOf(own), ...unlabelled],
  }))
  const task = { id: writtenId(document.id), data: { ...fields, [field]: text } }
  if (annotations.length > 0) return { ...task, annotations }
  const only = [{ result: [...regions, ...unlabelled] }]
  return isJudged ? { ...task, annotations: only } : { ...task, predictions: only }
}

type Drawn = LabelRecord & { pair: PairRecord; head?: string; tail?: string }

/** An annotation speaks of a whole task: it has no gaps, and is the ground truth or is not. */
function reportOpinions(opinions: readonly Drawn[][], { lose }: WriteOptions): void {
  const pairsIn = (labels: readonly Drawn[]) => new Set(labels.map(({ pair }) => pair)).size
  const judged = pairsIn(opinions.flat())
  for (const own of opinions) {
    const rulings = own.filter(({ adjudicated }) => adjudicated).length
    if (rulings > 0 && rulings < own.length) lose('rulings, written as ordinary labels', rulings)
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
const relationsOf = (labels: readonly Drawn[]) =>
  [...Map.groupBy(labels, ({ head, tail }) => [head, tail].join(' ')).values()]
    .map((same) =>
      relation(
        same[0]?.head,
        same[0]?.tail,
        same.flatMap((label) => nameOf(label) ?? []),
      ),
    )
    .filter(({ labels }) => labels.length > 0)
