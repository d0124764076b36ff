/** A brat `.ann` file and its text. Lines that Relata has no use for are kept, to be exported again. */
import { existsSync } from 'node:fs'
import { basename, extname } from 'node:path'
import type { CorpusItem, MentionRecord } from '../../../shared/corpus.ts'
import { fileError } from '../../../shared/errors.ts'
import { byPosition, type Span } from '../../../shared/text.ts'
import { spanReader } from '../common/counting.ts'
import { lineAt, lineBreak, readText } from '../common/files.ts'
import { annotated, cited, labelOf, readType, type Arrow } from '../common/graph.ts'
import { broken, documentItem, readPart } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'

/** brat wants `database:key`, so an id that names no database is written with this one. */
export const ownDatabase = 'Relata:'

const textBound = /^(T\S*)\s+(\S+)\s+(\d+\s\d+(?:;\s*\d+\s\d+)*)(?:\s(.*))?$/s
const relation = /^(R\S*)\s+(\S+)\s+([^\s:]+):(T\S*)\s+([^\s:]+):(T\S*)\s*$/
const normalisation = /^N\S*\s+\S+ (T\S*) (\S+)(?:\t(.*))?/
const keptLine = /^([EAMN#]\S*\t|\*\t|R\S*\t\S+ \S+:\S+ \S+:\S+)/

export async function readDocument(given: string, options: ReadOptions): Promise<CorpusItem> {
  const stem = given.slice(0, given.length - extname(given).length)
  const [file, textFile] = [extname(given) === '.txt' ? `${stem}.ann` : given, `${stem}.txt`]
  const lines = (await readText(file, options))
    .split(lineBreak)
    .map((text, at) => ({ text, line: at + 1 }))
    .filter(({ text }) => text.trim())
  if (!existsSync(textFile))
    throw fileError({ file, cause: `its text, ${basename(textFile)}, is not beside it.` })
  const text = await readText(textFile, options)
  if (!text.trim()) throw fileError({ file: textFile, cause: 'it is empty.' })

  const bounds = lines.flatMap(({ text, line }) => {
    const [, id, type, offsets = '', quote] = textBound.exec(text) ?? []
    return id ? [{ id, type, line, quote, spans: offsets.split(';').map(toSpan) }] : []
  })
  const spansOf = spanReader(text, bounds)
  const mentions: MentionRecord[] = []
  const positions = new Map<string, number>()
  for (const bound of bounds) {
    readPart({ file, line: bound.line }, options, () => {
      if (positions.has(bound.id)) broken(`the id ${bound.id} is used twice.`)
      const spans = joinLines(text, spansOf(bound, bound.id))
      positions.set(bound.id, mentions.length)
      mentions.push({ spans, type: readType(bound.type), extra: { brat: bound.id } })
    })
  }

  const arrows: Arrow[] = []
  const kept: string[] = []
  for (const { text: content, line } of lines.filter(({ text }) => !textBound.test(text))) {
    readPart({ file, line }, options, () => {
      const arrow = toArrow(content, positions)
      const [, target = '', id = '', name] = normalisation.exec(content) ?? []
      const mention = mentions[positions.get(target) ?? -1]
      if (arrow) arrows.push(arrow)
      else if (mention && !mention.entity)
        mention.entity = { id: id.replace(ownDatabase, ''), name: name?.trim() || id }
      else if (keptLine.test(content)) kept.push(content)
      else broken('the line is not a brat annotation.')
    })
  }
  const unlabelled = kept.filter((line) => /^[ER*]/.test(line)).length
  if (unlabelled > 0)
    options.passOver?.('events and equivalences, which only a brat export holds', unlabelled)
  const document = {
    name: basename(stem),
    ...annotated(text, mentions, arrows),
    ...(kept.length > 0 && { extra: { brat: kept } }),
  }
  return documentItem(document, textFile, (offset) => lineAt(text, offset))
}

function toSpan(offsets: string): Span {
  const [start = 0, end = 0] = offsets.trim().split(/\s/).map(Number)
  return { start, end }
}

function toArrow(line: string, positions: ReadonlyMap<string, number>): Arrow | undefined {
  const [, id, type, firstRole, first = '', secondRole, second = ''] = relation.exec(line) ?? []
  const label = labelOf(type)
  if (!label) return undefined
  const swapped = firstRole === 'Arg2' && secondRole === 'Arg1'
  const roles = swapped ? [secondRole, firstRole] : [firstRole, secondRole]
  const [head, tail] = [
    cited(positions, swapped ? second : first),
    cited(positions, swapped ? first : second),
  ]
  return { head, tail, label: { ...label, extra: { ...label.extra, brat: [id, ...roles] } } }
}

/** brat cuts a mention at each line break, which leaves no real gap. */
function joinLines(text: string, spans: readonly Span[]): Span[] {
  const joined: Span[] = []
  for (const span of spans.toSorted(byPosition)) {
    const last = joined.at(-1)
    const gap = last ? text.slice(last.end, span.start) : ''
    if (last && lineBreak.test(gap) && !gap.trim()) last.end = span.end
    else joined.push({ ...span })
  }
  return joined
}
