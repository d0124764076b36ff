/** Tables as text. One row is a pair, a document or a fact, as its columns say. */
import type { CorpusItem, MentionRecord } from '../../shared/corpus.ts'
import { hull, slice } from '../../shared/text.ts'
import { fieldPrefix } from './common/fields.ts'
import { firstLines, readChunks } from './common/files.ts'
import { getSpelling, listDocuments } from './common/items.ts'
import { spellLabel } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { getOffsets } from './common/offsets.ts'
import { headFirst, pairRows, type PairRow } from './common/pairs.ts'
import type { Format, ReadOptions } from './format.ts'
import { previewRows, readRows } from './records/tables.ts'
import { parseYesOrNo } from './tables/cells.ts'
import { columnsNamed, isUsable } from './tables/columns.ts'
import { delimitedRows, getDialect, writeDelimited } from './tables/delimited.ts'
import { isReservedName } from './tables/labels.ts'
import { findLayout } from './tables/layout.ts'

const pairHeader =
  'id text head relation tail head_start head_end tail_start tail_end head_type tail_type head_id tail_id split'.split(
    ' ',
  )

export const csv: Format = {
  id: 'csv',
  name: 'Table of pairs (CSV, TSV)',
  extensions: ['.csv', '.tsv'],
  holds: [
    'documents',
    'fields',
    'splits',
    'mentionTypes',
    'entityIds',
    'relations',
    'negatives',
    'unlabelled',
    'pairIds',
  ],
  recognises({ text, extension }) {
    if (csv.extensions.includes(extension)) return true
    if (/^\s*[[{<]/.test(text) && !firstLines(text, 1)[0]?.includes('\t')) return false
    if (extension === '.md' || extension.startsWith('.json')) return false
    const { options, opening, roles, evenCells } = getDialect(text)
    if (evenCells === 0) return false
    const { columns, skipped, width, refusal } = findLayout(opening)
    if (roles > 1 && isUsable(columns)) return true
    // Prose has commas too, so without a header of known names the rows must be even, and plainly be labelled.
    const rows = opening.slice(skipped)
    const areEven = rows.filter(({ length }) => length === width).length >= 0.8 * rows.length
    const isTabular = options.delimiter === '\t' || (options.delimiter === '|' && columns.text !== undefined)
    const isPlain =
      isTabular ||
      (rows.length >= 3 && !rows.some((row) => /[.!?]$/.test(row.at(-1) ?? '') && columns.text === undefined))
    return (
      areEven &&
      isPlain &&
      !refusal &&
      (columns.relation !== undefined || (isTabular && columns.tail !== undefined))
    )
  },
  async *read(path, options) {
    const dialect = await dialectOfFile(path, options)
    yield* readRows(delimitedRows(path, dialect.options, options), path, withDefaults(path, options))
  },
  previewMapping: async (path, options) =>
    previewRows((await dialectOfFile(path, options)).opening, withDefaults(path, options)),
  async write(items, path, options) {
    reportLosses(items, csv, options)
    const columns = nameFieldColumns(items)
    await writeDelimited(path, [...pairHeader, ...columns.values()], pairCells(items, [...columns.keys()]))
  },
}

/** A .rel file, as in the ADE corpus, lists only pairs that are related, and does not name the relation. */
const withDefaults = (path: string, options: ReadOptions) =>
  /\.rel$/i.test(path) ? { ...options, defaultRelation: 'related' } : options

/** Decoded strictly, so that a preview fails on a wrong encoding as the import would. */
async function dialectOfFile(path: string, { encoding }: ReadOptions) {
  for await (const start of readChunks(path, { encoding })) return getDialect(start)
  return getDialect('')
}

/** The heading of each field's column. It has a prefix where the column would be read back as part of the pair. */
function nameFieldColumns(items: Iterable<CorpusItem>): Map<string, string> {
  const answers = new Map<string, boolean>()
  for (const { fields = {} } of listDocuments(items))
    for (const [name, value] of Object.entries(fields))
      answers.set(name, answers.get(name) !== false && parseYesOrNo(value) !== undefined)
  const hasRole = (name: string) => Object.keys(columnsNamed([name])).length > 0
  return new Map(
    answers
      .entries()
      .map(([name, isYesOrNo]) => [name, isYesOrNo || hasRole(name) ? fieldPrefix + name : name]),
  )
}

/** The rows of a pair with several relations share its id, by which they are joined again. */
function* pairCells(items: Iterable<CorpusItem>, fieldNames: readonly string[]) {
  const spelling = { negativeLabel: 'no_relation', ...getSpelling(items) }
  let first: PairRow | undefined
  for (const row of pairRows(items)) {
    if (first?.pair !== row.pair) first = row
    const { document, context, e1, e2, relationClass } = headFirst(row)
    const text = slice(document.text, context)
    const { toCodePoints } = getOffsets(text)
    const name = ({ spans }: MentionRecord) => slice(document.text, hull(spans))
    const offsets = [hull(e1.spans), hull(e2.spans)].flatMap(({ start, end }) =>
      [start, end].map((at) => toCodePoints(at - context.start)),
    )
    const label =
      relationClass &&
      spellLabel(relationClass, {
        ...spelling,
        directionSuffix: isReservedName(relationClass.relation ?? ''),
      })
    const fields = new Map(Object.entries(document.fields ?? {}))
    yield [
      first.id,
      text,
      name(e1),
      label,
      name(e2),
      ...offsets,
      e1.type,
      e2.type,
      e1.entity?.id,
      e2.entity?.id,
      row.pair.split ?? document.split,
      ...fieldNames.map((field) => fields.get(field)),
    ]
  }
}
