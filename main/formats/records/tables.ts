/** A table's rows are read as records where its cells hold lists and objects, or where that proves more of its columns. */
import type { CorpusItem } from '../../../shared/corpus.ts'
import { columnRoles, type MappingPreview } from '../../../shared/mapping.ts'
import type { Located } from '../common/records.ts'
import { unguard } from '../tables/cells.ts'
import { nameColumns, toRoles, type Cells } from '../tables/columns.ts'
import { findLayout, type Layout } from '../tables/layout.ts'
import { listBodyRows, openRows, readTable, type Row, type Rows, type TableOptions } from '../tables/table.ts'
import { isFlat } from './flat.ts'
import { findRefusal } from './notes.ts'
import { joinKey } from './paths.ts'
import { buildMappingPreview, chooseSurvey, readSurveyed } from './read.ts'
import type { Survey } from './survey.ts'

const rowsShown = 3

const toRecord = (names: readonly string[], { value, line, place }: Row): Located<unknown> => ({
  value: Object.fromEntries(names.map((name, column) => [name, unguard(value[column] ?? '')])),
  line,
  place,
})

/** The survey by which the rows are better read than as a plain table, if there is one. */
function surveyRows(opening: readonly Row[], layout: Layout, options: TableOptions): Survey | undefined {
  const { mapping } = options
  const names = nameColumns(layout)
  const isPlain = Object.entries(mapping?.roles ?? {}).every(
    ([role, path]) => names.includes(path) && columnRoles.some((known) => known === role),
  )
  const { text, head, tail, relation } = layout.columns
  const isSettled =
    !layout.refusal && relation !== undefined && (text === undefined || (head ?? tail) !== undefined)
  if (options.columns ?? (mapping ? isPlain : isSettled)) return undefined

  const survey = chooseSurvey(
    opening.slice(layout.skipped).map((row) => toRecord(names, row)),
    options,
  )
  const { roles } = survey.mapping
  const holdsLiterals = survey.sample.fields.some((path) => !names.some((name) => joinKey('', name) === path))
  if (!isFlat(survey.mapping) || (holdsLiterals && layout.refusal !== undefined)) return survey
  const placesPair = (roles.head ?? roles.headStart) !== undefined && roles.text !== undefined
  const lacksPair = text === undefined || (head ?? layout.columns.headStart) === undefined
  // A header that names the arguments in known words would name the relation so too.
  const isForeign = layout.header !== undefined && layout.inferred.head !== undefined
  const provesMore =
    mapping !== undefined ||
    lacksPair ||
    (isForeign && relation === undefined && roles.relation !== undefined)
  return placesPair && provesMore && !findRefusal(survey) ? survey : undefined
}

/** `rows` are all the table's rows that are not blank. */
export async function* readRows(rows: Rows, path: string, options: TableOptions): AsyncGenerator<CorpusItem> {
  await using ahead = await openRows(rows)
  const layout = findLayout(
    ahead.opening.map(({ value }) => value),
    options,
  )
  const survey = surveyRows(ahead.opening, layout, options)
  if (!survey) {
    yield* readTable(ahead.all, path, options)
    return
  }
  const names = nameColumns(layout)
  async function* records() {
    for await (const row of listBodyRows(ahead.all, layout, options)) yield toRecord(names, row)
  }
  yield* readSurveyed(records(), survey, path, options)
}

export function previewRows(opening: readonly Cells[], options: TableOptions): MappingPreview {
  const layout = findLayout(opening, options)
  const survey = surveyRows(
    opening.map((value) => ({ value: [...value], line: undefined })),
    layout,
    options,
  )
  if (survey) return buildMappingPreview(survey)
  const names = nameColumns(layout)
  const rows = opening.slice(layout.skipped, layout.skipped + rowsShown)
  return {
    fields: names.map((path, column) => ({
      path,
      examples: rows.map((cells) => unguard(cells[column] ?? '').slice(0, 200)),
    })),
    mapping: {
      roles: toRoles(layout.columns, names),
      relation: options.mapping?.relation ?? options.defaultRelation,
    },
  }
}
