/** From a stream of records to a corpus, and to the preview of their mapping. */
import type { CorpusItem } from '../../../shared/corpus.ts'
import { fileError, RelataError } from '../../../shared/errors.ts'
import type { Mapping, MappingPreview } from '../../../shared/mapping.ts'
import { readAhead } from '../common/read-ahead.ts'
import { convertItems, convertRecords, listParts, type Located } from '../common/records.ts'
import { settleUnmarked } from '../common/unmarked.ts'
import { rowLabelReader } from '../tables/labels.ts'
import { readTable, type TableOptions } from '../tables/table.ts'
import { readDocument } from './document.ts'
import { isSecondView } from './fields.ts'
import { isFlat, listHeader, toCells } from './flat.ts'
import { findRefusal, listNotes } from './notes.ts'
import { contradicts, getKeys, getLists, isList, isObject, isScalar, select } from './paths.ts'
import { readRows } from './rows.ts'
import { listFilledKeys, surveyRecords, type Survey } from './survey.ts'

export type Values = AsyncIterable<Located<unknown>> | Iterable<Located<unknown>>

/** Thrown before any record is given, so that an import of a folder can go on without the file. */
export class UnknownLayout extends RelataError {}

const lookAhead = { records: 2000, characters: 4_000_000, whileListsAreEmpty: 10 }

/** A list that has been empty so far shows nothing of its layout, so the look ahead goes further then. */
function createLookAhead(): (value: Located<unknown>) => boolean {
  const [filled, lists] = [new Set<string>(), new Set<string>()]
  let [records, characters] = [0, 0]
  return ({ value }) => {
    for (const key of listFilledKeys(value)) filled.add(key)
    for (const [key, item] of Object.entries(isObject(value) ? value : {}))
      if (isList(item) || item === null) lists.add(key)
    const patience = [...lists].every((key) => filled.has(key)) ? 1 : lookAhead.whileListsAreEmpty
    characters += JSON.stringify(value ?? '').length
    return ++records >= patience * lookAhead.records || characters >= patience * lookAhead.characters
  }
}

/** A mapping that was chosen for several files holds for those that have its text. */
export function chooseSurvey(
  opening: readonly Located<unknown>[],
  { mapping, isOneOfSeveral }: TableOptions,
): Survey {
  const survey = surveyRecords(opening, mapping)
  return mapping && isOneOfSeveral && findRefusal(survey) ? surveyRecords(opening) : survey
}

export async function* readRecords(
  values: Values,
  path: string,
  options: TableOptions,
): AsyncGenerator<CorpusItem> {
  await using ahead = await readAhead(values, createLookAhead())
  const items = readSurveyed(ahead.all, chooseSurvey(ahead.opening, options), path, options)
  const first = await items.next().catch((error: unknown) => {
    const isRefusal = error instanceof RelataError && error.code === 'bad-file'
    throw isRefusal ? new UnknownLayout(error.code, error.message) : error
  })
  if (!first.done) yield first.value
  yield* items
}

export async function* readSurveyed(values: Values, survey: Survey, path: string, options: TableOptions) {
  const refusal = findRefusal(survey)
  if (refusal) throw fileError({ file: path, cause: refusal })
  for (const note of listNotes(survey)) options.assume?.(note)
  const { mapping, decode } = survey
  const file = { ...options, path, what: 'record' }
  const header = listHeader(survey.sample.fields, mapping.roles)
  const readKeys = new Set(
    (isFlat(mapping) ? header : Object.values(mapping.roles)).map((field) => getKeys(field)[0]),
  )

  async function* records() {
    for await (const value of values) yield* survey.unwrap(value)
  }
  /** Other plain values become the document's fields. */
  function open(value: unknown): unknown {
    const record = decode(value)
    const holdsList = (item: unknown): boolean =>
      isList(item) || (isObject(item) && Object.values(item).some(holdsList))
    if (isObject(record))
      for (const key of listFilledKeys(record))
        if (!readKeys.has(key) && (isFlat(mapping) || holdsList(record[key])))
          options.passOver?.(`values of the field "${key.slice(0, 40)}"`)
    return record
  }

  if (isFlat(mapping)) {
    async function* rows() {
      yield { value: header, line: undefined }
      yield* convertRecords(records(), file, (value, record) => [
        withValue(record, toCells(open(value), header)),
      ])
    }
    yield* readTable(rows(), path, {
      ...options,
      hasHeader: true,
      columns: undefined,
      isOneOfSeveral: false,
      mapping,
    })
    return
  }
  const labels = rowLabelReader(listLabels(survey.opening, mapping), '', options)
  const items = convertItems(records(), file, (value, record) => {
    const document = readDocument(open(value), mapping, labels, listParts(path, record, options))
    return [
      ...labels.news(),
      { kind: 'document', document: { ...document, split: document.split ?? options.defaultSplit } },
    ]
  })
  yield* settleUnmarked(items, options)
}

/** Finding a record's line can be slow, so it is still sought only when it is asked for. */
const withValue = <T>(record: Located<unknown>, value: T): Located<T> => ({
  value,
  place: record.place,
  get line() {
    return record.line
  },
})

function listLabels(records: readonly unknown[], mapping: Mapping): string[] {
  const list = getLists(mapping.roles.relation ?? '').at(-1) ?? ''
  return records.flatMap((record) =>
    readRows(record, list, mapping).flatMap(({ cells }) => cells('relation')),
  )
}

export async function previewRecords(values: Values, options: TableOptions): Promise<MappingPreview> {
  await using ahead = await readAhead(values, createLookAhead())
  return buildMappingPreview(chooseSurvey(ahead.opening, options))
}

export function buildMappingPreview({ mapping, sample }: Survey): MappingPreview {
  const used = Object.values(mapping.roles)
  // An array is shown as a list or as a tuple, whichever the mapping takes it for, and else as a list.
  const isShown = (path: string) =>
    !contradicts(path, used) &&
    (!isSecondView(path, sample.fields) ||
      contradicts(path.replace(/\[-?\d+\]/g, '[]'), used) ||
      /\[-?1\]$|\[0\]$/.test(path))
  const fields = [...new Set([...sample.fields.filter(isShown), ...used])].map((path) => ({
    path,
    examples: sample.records
      .slice(0, 5)
      .flatMap((record) => select(record, path).map(({ value }) => value))
      .filter(isScalar)
      .slice(0, 12)
      .map((value) => String(value).slice(0, 120)),
  }))
  return { fields, mapping }
}
