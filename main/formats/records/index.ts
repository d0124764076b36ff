/** Records of any layout: a text, with mentions and relations under whatever keys. The content shows which is which. */
import { readFileSample } from '../common/files.ts'
import { startsAsJson } from '../common/json-keys.ts'
import type { Located } from '../common/records.ts'
import type { Format, ReadOptions } from '../format.ts'
import { previewRecords, readRecords } from './read.ts'
import { readJsonValues, startsAsPython } from './sources/json.ts'
import { readParquet, startsAsParquet } from './sources/parquet.ts'
import { readTagColumns, startsAsTagColumns } from './sources/tag-columns.ts'
import { readTripleLines, startsAsTripleLines } from './sources/triple-lines.ts'

async function* readValues(path: string, options: ReadOptions): AsyncGenerator<Located<unknown>> {
  const { text } = await readFileSample(path, options.encoding)
  if (startsAsParquet(text)) yield* readParquet(path, options)
  else if (!startsAsJson(text) && startsAsTagColumns(text)) yield* readTagColumns(path, text, options)
  else if (!startsAsJson(text) && startsAsTripleLines(text)) yield* readTripleLines(path, options)
  else yield* readJsonValues(path, text, options)
}

const reader: Pick<Format, 'read' | 'previewMapping'> = {
  read: (path, options) => readRecords(readValues(path, options), path, options),
  previewMapping: (path, options) => previewRecords(readValues(path, options), options),
}

export const records: Format = {
  id: 'records',
  name: 'Records of any layout',
  extensions: ['.jsonl', '.json', '.ndjson', '.conll', '.iob', '.iob2', '.bio'],
  recognises: ({ text }) =>
    startsAsJson(text) || startsAsPython(text) || startsAsTagColumns(text) || startsAsTripleLines(text),
  ...reader,
}

export const parquet: Format = {
  id: 'parquet',
  name: 'Parquet',
  extensions: ['.parquet'],
  binary: true,
  recognises: ({ text }) => startsAsParquet(text),
  ...reader,
}
