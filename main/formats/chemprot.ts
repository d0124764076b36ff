/**
 * The three tables of ChemProt and DrugProt: abstracts, entities and relations, each row beginning with its article's
 * id. Offsets run over the title, one tab and the abstract.
 */
import type { DocumentRecord, MentionRecord } from '../../shared/corpus.ts'
import { fileError } from '../../shared/errors.ts'
import { spanReader } from './common/counting.ts'
import { firstLines, lineBreak, readFileSample, readText } from './common/files.ts'
import { annotated, cited, getLabel, readType, type Arrow } from './common/graph.ts'
import { findParts, type PartsLayout } from './common/parts.ts'
import { broken, convertItems, readPart } from './common/records.ts'
import type { Format, ReadOptions } from './format.ts'

const entityRow = /^[^\t]+\t[A-Za-z]+\d+\t[^\t ]+\t\d+\t\d+\t[^\t]+\t*$/
const relationRow = /^[^\t]+(?:\t[^\t]*){1,3}\tArg[12]:[^\t]+\tArg[12]:[^\t]+\s*$/
/** An id, and then several words. */
const abstractRow = /^[^\t]+\t(?:[^\t]*\t)?[^\t ]* +[^\t ]+ +[^\t ]/

const savedCells = {
  '\t': /(?<=^|\t)(?:"((?:[^"]|"")*)"(?=\t|$)|[^\t]*)/g,
  ',': /(?<=^|,)(?:"((?:[^"]|"")*)"(?=,|$)|[^,]*)/g,
  ';': /(?<=^|;)(?:"((?:[^"]|"")*)"(?=;|$)|[^;]*)/g,
}

/**
 * A row as the corpora write it, though a spreadsheet or a script may have saved it with commas, with quoted cells or
 * with `11.0` for 11. The corpora quote nothing, so quotation marks count as text unless they were clearly added.
 */
function restoreRow(line: string): string {
  const delimiter = /^"?[\w.-]+"?([,;])/.exec(line)?.[1] as ',' | ';' | undefined
  const isSaved = delimiter !== undefined || line.startsWith('"') || line.includes('""')
  const cells = isSaved
    ? Array.from(
        line.matchAll(savedCells[delimiter ?? '\t']),
        ([cell, quoted]) => quoted?.replaceAll('""', '"') ?? cell,
      )
    : line.split('\t')
  // The sixth cell is a mention's own words.
  return cells.map((cell, at) => (at < 5 ? cell.replace(/^(\d+)\.0$/, '$1') : cell)).join('\t')
}

const listRowsLike = (start: string, row: RegExp) => {
  const lines = firstLines(start.slice(0, 2 ** 18), 20).map(restoreRow)
  const fitting = lines.filter((line) => row.test(line))
  // The first line may be a header, and the last may be cut short.
  return fitting.length >= Math.max(1, lines.length / 2) ? fitting : []
}
const isLike = (start: string, row: RegExp) => listRowsLike(start, row).length > 0
const getArticleId = (row: string) => row.slice(0, row.indexOf('\t')).trim()

export const chemprotParts: PartsLayout = {
  isMain: (start) => isLike(start, entityRow),
  listIds: (entities) =>
    entities
      .split(lineBreak)
      .map(restoreRow)
      .filter((row) => entityRow.test(row))
      .map(getArticleId),
  listCited: (start) =>
    [relationRow, abstractRow].flatMap((row) => listRowsLike(start, row)).map(getArticleId),
}

export const chemprot: Format = {
  id: 'chemprot',
  name: 'ChemProt tables',
  extensions: ['.tsv', '.txt'],
  recognises: ({ text }) => isLike(text, entityRow) || isLike(text, relationRow),
  async *read(path, options) {
    const { abstracts, entities, relations } = await readTables(path, options)
    const [entitiesById, relationsById] = [entities, relations].map((rows) =>
      Map.groupBy(rows, ({ id }) => id),
    )
    const known = new Set<string>()
    const records = abstracts.map((row) => ({ value: row, line: row.line }))
    const file = { path: abstracts[0]?.file ?? path, what: 'abstract', ...options }
    yield* convertItems(records, file, (row) => {
      if (known.has(row.id)) broken(`the article ${row.id} is given twice.`)
      const own = relations.length > 0 ? (relationsById?.get(row.id) ?? []) : undefined
      const document = toDocument(row, entitiesById?.get(row.id) ?? [], own, options)
      known.add(row.id)
      options.progress?.(known.size / abstracts.length)
      return [{ kind: 'document', document }]
    })
    for (const { file, line, id } of [...entities, ...relations])
      if (!known.has(id))
        options.problem({ file, line, cause: `the article ${id.slice(0, 40)} has no abstract.` })
  },
}

interface Row {
  readonly file: string
  readonly line: number
  readonly content: string
  readonly id: string
  /** Those after the id. */
  readonly cells: readonly string[]
}

async function readTables(given: string, options: ReadOptions) {
  await readFileSample(given)
  const tables = { abstracts: [] as Row[][], entities: [] as Row[][], relations: [] as Row[][] }
  for (const file of await findParts(given, chemprotParts, options, true)) {
    const text = await readText(file, options)
    const rows = text
      .split(lineBreak)
      .map(restoreRow)
      .flatMap((content, at): Row[] => {
        const [id = '', ...cells] = content.replace(/(?<!\t)\t+$/, '').split('\t')
        return content.trim() ? [{ file, line: at + 1, content, id: id.trim(), cells }] : []
      })
    const kind = isLike(text, entityRow) ? 'entities' : isLike(text, relationRow) ? 'relations' : 'abstracts'
    const hasHeader = rows.length > 1 && !/\d/.test(rows[0]?.id ?? '') && /\d/.test(rows[1]?.id ?? '')
    tables[kind].push(rows.slice(Number(hasHeader)))
  }
  const missing = (['entities', 'abstracts'] as const).find((kind) => tables[kind].length === 0)
  if (missing) {
    const cause = `it is one of ChemProt's tables, which cite texts that are in another file; import it together with the table of ${missing}.`
    throw fileError({ file: given, cause })
  }
  // ChemProt's gold standard repeats some of the relations, with fewer columns.
  const widestFirst = tables.relations.toSorted(
    (a, b) => (b[0]?.cells.length ?? 0) - (a[0]?.cells.length ?? 0),
  )
  return {
    abstracts: tables.abstracts.flat(),
    entities: tables.entities.flat(),
    relations: widestFirst.flat(),
  }
}

function toDocument(
  { id, cells: texts }: Row,
  entities: readonly Row[],
  relations: readonly Row[] | undefined,
  options: ReadOptions,
): DocumentRecord {
  const text = texts.join(' ')
  if (!text.trim()) broken('the article has no text.')
  const toQuoted = ({ cells: [, , start, end, quote] }: Row) => ({
    spans: [{ start: Number(start), end: Number(end) }],
    quote,
  })
  const findSpans = spanReader(
    text,
    entities.filter(({ content }) => entityRow.test(content)).map(toQuoted),
    'codePoints',
    options.assume,
  )
  const mentions: MentionRecord[] = []
  const positions = new Map<string, number>()
  for (const row of entities) {
    readPart(row, options, () => {
      const [term = '', type] = row.cells
      if (!entityRow.test(row.content))
        broken('the row is not an article, an id, a type, two offsets and a name.')
      if (positions.has(term)) broken(`the id ${term} is used twice.`)
      positions.set(term, mentions.push({ spans: findSpans(toQuoted(row), term), type: readType(type) }) - 1)
    })
  }

  const arrows: Arrow[] = []
  const givenBy = new Map<string, string>()
  let sound = 0
  for (const row of relations ?? []) {
    readPart(row, options, () => {
      if (!relationRow.test(row.content)) broken('the row is not a relation between Arg1 and Arg2.')
      const [first = '', second = ''] = row.cells
        .slice(-2)
        .sort()
        .map((cell) => cell.slice('Arg1:'.length).trim())
      const [head, tail] = [cited(positions, first), cited(positions, second)]
      const earlier = givenBy.get(`${head} ${tail}`) ?? row.file
      givenBy.set(`${head} ${tail}`, earlier)
      // ChemProt gives a group such as CPR:4, whether that is scored, and then the relation.
      if (row.cells.length > 3) options.passOver?.("relations' groups, in favour of their names")
      if (earlier === row.file) arrows.push({ head, tail, label: getLabel(row.cells.at(-3)) })
      else options.passOver?.('relations that another table gives too')
      sound++
    })
  }
  const fields = texts.length > 1 && texts[0]?.trim() ? { title: texts[0].trim() } : undefined
  return { id, name: id, fields, ...annotated(text, mentions, arrows, sound === relations?.length) }
}
