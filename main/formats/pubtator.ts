/** PubTator: a title and an abstract, then a line for each mention and for each relation between concept ids. */
import { z } from 'zod'
import type { AssertionRecord, DocumentRecord, EntityRecord, MentionRecord } from '../../shared/corpus.ts'
import { hull, slice, squeeze } from '../../shared/text.ts'
import { assertionsOf, entityKey, reportEntityLosses } from './common/assertions.ts'
import { spanReader } from './common/counting.ts'
import { readLines, writeText, type Line } from './common/files.ts'
import { readType, writtenType } from './common/graph.ts'
import { documentsOf, entityOf, sentencesOf } from './common/items.ts'
import { parseLabel } from './common/labels.ts'
import { offsetsOf } from './common/offsets.ts'
import { broken, convertRecords, readPart, type Located } from './common/records.ts'
import type { Format, ReadOptions } from './format.ts'

const passageLine = /^([^|\t]+)\|([ta])\|(.*)$/s
const mentionLine = /^[^\t]+\t\d+\t\d+\t/
const keptTitle = z.object({ titleLength: z.int() })
/** BioRED's novelty, or the parts of a composite mention. */
const keptColumns = z.array(z.string()).catch([])

export const pubtator: Format = {
  id: 'pubtator',
  name: 'PubTator',
  extensions: ['.pubtator', '.txt'],
  holds: ['documents', 'context', 'loneMentions', 'mentionTypes', 'entityIds', 'assertions'],
  recognises: ({ text, extension }) =>
    extension === '.pubtator' || /^([^|\s]+)\|t\|.*\s+\1(\|a\||\t)/m.test(text.slice(0, 5000)),
  read: (path, options) =>
    convertRecords(articlesIn(path, options), { path, what: 'PubTator article', ...options }, (lines) => [
      { kind: 'document', document: toDocument(lines, path, options) } as const,
    ]),
  async write(items, path, options) {
    reportEntityLosses(items, pubtator, options)
    await writeText(path, documentsOf(items).map(toArticle))
  },
}

async function* articlesIn(path: string, options: ReadOptions): AsyncGenerator<Located<Line[]>> {
  let lines: Line[] = []
  for await (const line of readLines(path, options)) {
    if (passageLine.exec(line.text)?.[2] === 't' && lines.length > 0) {
      yield { value: lines, line: lines[0]?.line }
      lines = []
    }
    if (line.text.trim()) lines.push(line)
  }
  if (lines.length > 0) yield { value: lines, line: lines[0]?.line }
}

function toDocument(lines: readonly Line[], file: string, options: ReadOptions): DocumentRecord {
  const passages = lines.map(({ text }) => passageLine.exec(text)).filter((match) => match !== null)
  const [, id, kind, title = ''] = passages[0] ?? []
  if (kind !== 't') broken('an article should start with a line such as "123|t|Title".')
  const text = [title, ...passages.slice(1).flatMap((match) => match[3] || [])].join(' ')
  if (!text.trim()) broken('the article has no text.')
  const rows = lines
    .filter((line) => !passageLine.test(line.text))
    .map(({ text, line }) => ({ line, isMention: mentionLine.test(text), cells: text.trimEnd().split('\t') }))
  const quotedIn = ([, start, end, quote]: string[]) => ({
    spans: [{ start: Number(start), end: Number(end) }],
    quote,
  })
  const mentionRows = rows.filter(({ isMention }) => isMention)
  const spansOf = spanReader(
    text,
    mentionRows.map(({ cells }) => quotedIn(cells)),
  )

  const names = new Map<string, string>()
  const entity = (id: string): EntityRecord => ({ id, name: names.get(id) ?? id })
  const extraOf = (columns: string[]) => (columns.length > 0 ? { pubtator: columns } : undefined)
  const mentions: MentionRecord[] = []
  const assertions: AssertionRecord[] = []
  for (const { cells, line } of mentionRows) {
    readPart({ file, line }, options, () => {
      const [, , , quote = '', type, concept = '', ...columns] = cells
      const spans = spansOf(quotedIn(cells), 'the mention')
      // A composite mention also names each of its concepts.
      for (const part of [concept, ...concept.split(/[|,;]/)]) if (!names.has(part)) names.set(part, quote)
      const isKnown = !['', '-', '-1', 'None'].includes(concept)
      mentions.push({
        spans,
        type: readType(type),
        entity: isKnown ? entity(concept) : undefined,
        extra: extraOf(columns),
      })
    })
  }
  for (const { cells, line } of rows.filter(({ isMention }) => !isMention)) {
    readPart({ file, line }, options, () => {
      const [, name, head, tail, ...columns] = cells
      if (!name || !head || !tail)
        broken('the line is neither a mention nor a relation, with tabs between its parts.')
      const { relation } = parseLabel(name).verdict
      if (relation !== null)
        assertions.push({ head: entity(head), relation, tail: entity(tail), extra: extraOf(columns) })
    })
  }
  const pairing = mentions.length > 0 ? 'all' : 'raw'
  return {
    id,
    name: id,
    text,
    pairing,
    mentions,
    pairs: [],
    assertions,
    extra: { pubtator: { titleLength: title.length } },
  }
}

function toArticle(document: DocumentRecord, index: number): string {
  const id = document.id?.replace(/[|\s]/g, '_') || String(index + 1)
  const text = document.text.replace(/[\t\r\n\u2028\u2029]/g, ' ')
  const titleLength =
    keptTitle.safeParse(document.extra?.pubtator).data?.titleLength ?? sentencesOf(document)[0]?.end
  // A reader joins the two parts with a space, so they must be parted at one.
  const space = text.indexOf(' ', titleLength)
  const cut = space < 0 ? text.length : space
  const { toCodePoints } = offsetsOf(text)
  const assertions = assertionsOf(document)
  const related = new Map(
    assertions.flatMap(({ head, tail }) => [head, tail]).map((each) => [entityKey(each), each]),
  )
  // A relation can only cite an id, so a name stands in for a missing one.
  const conceptOf = (entity: EntityRecord) =>
    squeeze(entity.id ?? related.get(entityKey(entity))?.name ?? '-')
  const rows = [
    ...document.mentions
      .filter(({ rejected }) => !rejected)
      .map((mention) => {
        const span = hull(mention.spans)
        const place = [toCodePoints(span.start), toCodePoints(span.end), slice(text, span)]
        const concept = conceptOf(entityOf(document.text, mention))
        return [
          ...place,
          squeeze(writtenType(mention)),
          concept,
          ...keptColumns.parse(mention.extra?.pubtator),
        ]
      }),
    ...assertions.map(({ head, relation, tail, extra }) => [
      squeeze(relation),
      conceptOf(head),
      conceptOf(tail),
      ...keptColumns.parse(extra?.pubtator),
    ]),
  ]
  const passages = [`${id}|t|${text.slice(0, cut)}`, `${id}|a|${text.slice(cut + 1)}`]
  return `${[...passages, ...rows.map((row) => [id, ...row].join('\t'))].join('\n')}\n\n`
}
