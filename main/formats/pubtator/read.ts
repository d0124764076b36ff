/** A PubTator article as a document, whose text is its title, a space and its abstract. */
import type { AssertionRecord, DocumentRecord, EntityRecord, MentionRecord } from '../../../shared/corpus.ts'
import { collectConcepts, listIds, unknownConceptNote, type ConceptMention } from '../common/concepts.ts'
import { spanReader } from '../common/counting.ts'
import { readLines, type Line } from '../common/files.ts'
import { readType } from '../common/graph.ts'
import { parseLabel } from '../common/labels.ts'
import { broken, readPart, type Located } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'

export const passageLine = /^([^|\t]+)\|([ta])\|(.*)$/s
export const mentionLine = /^[^\t]+\t\d+\t\d+\t/

/** Blank lines mean nothing, as files differ in them. */
export async function* articlesIn(path: string, options: ReadOptions): AsyncGenerator<Located<Line[]>> {
  let lines: Line[] = []
  for await (const line of readLines(path, options)) {
    const [, id, kind] = passageLine.exec(line.text) ?? []
    if (id && lines[0] && (kind === 't' || !lines[0].text.startsWith(`${id}|`))) {
      yield { value: lines, line: lines[0].line }
      lines = []
    }
    if (line.text.trim()) lines.push(line)
  }
  if (lines[0]) yield { value: lines, line: lines[0].line }
}

export function toDocument(lines: readonly Line[], file: string, options: ReadOptions): DocumentRecord {
  const passages = lines.map(({ text }) => passageLine.exec(text)).filter((match) => match !== null)
  const [, id = '', kind, written = ''] = passages[0] ?? []
  if (kind !== 't') broken('an article should start with a line such as "123|t|Title".')
  const rows = lines
    .filter((line) => !passageLine.test(line.text))
    .map(({ text, line }) => ({ line, isMention: mentionLine.test(text), cells: text.trim().split('\t') }))
  const mentionCells = rows.filter(({ isMention }) => isMention).map(({ cells }) => cells)
  const { title, text } = getText(
    written,
    passages.slice(1).flatMap((match) => match[3] || []),
    mentionCells,
  )
  if (!text.trim()) broken('the article has no text.')
  const spansOf = spanReader(text, mentionCells.map(quotedIn))
  const cited = new Set(rows.flatMap(({ isMention, cells }) => (isMention ? [] : cells.slice(2, 4))))
  const concepts = collectConcepts(mentionCells.map(toConceptMention), cited, options)
  const toEntity = (id: string): EntityRecord => concepts.find(id) ?? { id, name: id }

  const mentions: MentionRecord[] = []
  const assertions: AssertionRecord[] = []
  const addMention = (cells: string[]) => {
    const [, , , , type, concept = '', ...columns] = cells
    const spans = spansOf(quotedIn(cells), 'the mention')
    const entity = concepts.takeEntity(toConceptMention(cells))
    const isComposite = listIds(concept).some((id) => id !== concept) && entity?.id !== concept
    const extra = isComposite ? { pubtator: { composite: concept, columns } } : getExtra(columns)
    mentions.push({ spans, type: readType(type), entity, extra })
  }
  const addAssertion = ([, name = '', head = '', tail = '', ...columns]: string[]) => {
    const { relation } = parseLabel(name).relationClass
    if (relation === null) return options.passOver?.('statements that two entities have no relation')
    if (!concepts.find(head) || !concepts.find(tail)) options.assume?.(unknownConceptNote)
    assertions.push({ head: toEntity(head), relation, tail: toEntity(tail), extra: getExtra(columns) })
  }
  for (const { cells, line, isMention } of rows) {
    readPart({ file, line }, options, () => {
      if (cells.length < 4 || cells.slice(1, isMention ? 3 : 4).includes(''))
        broken('the line is neither a mention nor a relation, with tabs between its parts.')
      const [article = ''] = cells
      if (article !== id.trim()) broken(`the line is about article ${article}, but follows article ${id}.`)
      if (isMention) addMention(cells)
      else addAssertion(cells)
    })
  }
  const pairing = mentions.length > 0 ? 'all' : 'raw'
  const extra = { pubtator: { titleLength: title.length } }
  return { id, name: id, text, pairing, mentions, pairs: [], assertions, extra }
}

/** Spaces after a title may be its own or an editor's; the abstract's offsets tell which. */
function getText(written: string, abstract: readonly string[], mentions: readonly string[][]) {
  const withTitle = (title: string) => {
    const text = [title, ...abstract].join(' ')
    const fits = mentions.filter(([, start, end, quote]) => text.slice(Number(start), Number(end)) === quote)
    return { title, text, fitting: fits.length }
  }
  const [asWritten, trimmed] = [withTitle(written), withTitle(written.trimEnd())]
  return trimmed.fitting > asWritten.fitting ? trimmed : asWritten
}

const getExtra = (columns: string[]) => (columns.length > 0 ? { pubtator: columns } : undefined)

const quotedIn = ([, start, end, quote]: string[]) => ({
  spans: [{ start: Number(start), end: Number(end) }],
  quote,
})

const toConceptMention = ([, , , words = '', type = '', id = '', names]: string[]): ConceptMention => ({
  words,
  type,
  id,
  partNames: names?.split('|'),
})
