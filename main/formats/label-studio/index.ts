/** Label Studio's JSON and JSON-MIN exports of text tasks. An export has an annotation for each annotator. */
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { hull, slice } from '../../../shared/text.ts'
import { arrowOf, graphOf, writtenType } from '../common/graph.ts'
import { documentsOf } from '../common/items.ts'
import { hasJsonKeys, readJsonRecords, writeJsonArray } from '../common/json.ts'
import { reportLosses } from '../common/losses.ts'
import { offsetsOf } from '../common/offsets.ts'
import { livePairs } from '../common/pairs.ts'
import type { Format, WriteOptions } from '../format.ts'
import { task, toDocument } from './read.ts'

export const labelStudio: Format = {
  id: 'label-studio',
  name: 'Label Studio',
  extensions: ['.json'],
  holds: [
    'documents',
    'context',
    'loneMentions',
    'mentionTypes',
    'relations',
    'negatives',
    'unlabelled',
    'annotators',
    'disputes',
  ],
  recognises: (glimpse) =>
    hasJsonKeys(glimpse, 'annotation_id') ||
    hasJsonKeys(glimpse, 'from_name', 'to_name') ||
    (hasJsonKeys(glimpse) && /"data"\s*:\s*\{/.test(glimpse.text)),
  read: (path, options) =>
    readJsonRecords(path, options, { what: 'Label Studio task', schema: task }, (record) => [
      { kind: 'document', document: toDocument(record) } as const,
    ]),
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
  const { mentions, isJudged } = graphOf(document, options, { canOmitArrows: true })
  const { toCodePoints } = offsetsOf(text)
  const ids = new Map(mentions.map((mention, at) => [mention, `m${at}`]))
  const regions = mentions.map((mention) => {
    const span = hull(mention.spans)
    const value = {
      start: toCodePoints(span.start),
      end: toCodePoints(span.end),
      text: slice(text, span),
      labels: [writtenType(mention)],
    }
    return { id: ids.get(mention), from_name: 'label', to_name: 'text', type: 'labels', value }
  })
  const labels = livePairs(document).flatMap(({ pair, e1, e2 }) =>
    pair.labels
      .filter(({ origin }) => origin !== 'fact')
      .map((label) => ({ label, ...arrowOf(ids.get(e1), ids.get(e2), label) })),
  )
  const annotations = [...Map.groupBy(labels, ({ label }) => label.annotator)].map(([email, own]) => ({
    completed_by: email ? { email } : undefined,
    ground_truth: own.every(({ label }) => label.adjudicated),
    result: [...regions, ...relationsOf(own.filter(({ label }) => label.relation !== null))],
  }))
  const judged = new Set(labels.map(({ head, tail }) => [head, tail].sort().join()))
  const passedOver = [...Map.groupBy(labels, ({ label }) => label.annotator).values()]
    .map((own) => judged.size - new Set(own.map(({ head, tail }) => [head, tail].sort().join())).size)
    .reduce((sum, count) => sum + count, 0)
  if (passedOver > 0)
    options.lose('pairs that one annotator left to another, taken for their "no relation"', passedOver)
  const data = { text }
  if (annotations.length > 0) return { data, annotations }
  return isJudged
    ? { data, annotations: [{ result: regions }] }
    : { data, predictions: [{ result: regions }] }
}

/** Label Studio draws one arrow from a region to another, however many labels it bears. */
const relationsOf = (arrows: readonly ReturnType<typeof arrowOf<string | undefined>>[]) =>
  [...Map.groupBy(arrows, ({ head, tail }) => `${head} ${tail}`).values()].map((same) => ({
    type: 'relation',
    from_id: same[0]?.head,
    to_id: same[0]?.tail,
    direction: 'right',
    labels: same.map(({ name }) => name),
  }))
