/** A text and its annotations in brat's notation. Lines that Relata has no use for are kept, to be exported again. */
import { existsSync } from 'node:fs'
import { basename, dirname, extname } from 'node:path'
import type { CorpusItem, MentionRecord } from '../../../shared/corpus.ts'
import { fileError } from '../../../shared/errors.ts'
import { byPosition, type Span } from '../../../shared/text.ts'
import { spanReader } from '../common/counting.ts'
import { lineAt, lineBreak, readText } from '../common/files.ts'
import { annotated, cited, getLabel, readType, type Arrow } from '../common/graph.ts'
import { getSurface } from '../common/items.ts'
import { broken, documentItem, readPart } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'
import { annotationExtensions } from './files.ts'
import { readSpellings } from './names.ts'
import { isLayout, joinEquivalents, readEquivalence, readEvent } from './shared-tasks.ts'

/** brat wants `database:key`, so an id that names no database is written with this one. */
export const ownDatabase = 'Relata:'

const textBound = /^(T\S*)\s+(\S+)\s+(\d+\s\d+(?:;\s*\d+\s\d+)*)(?:\s(.*))?$/s
const relation = /^(R\S*)\s+(\S+)\s+([^\s:]+):([TE]\S*)\s+([^\s:]+):([TE]\S*)\s*(?:\[.*\]\s*)?$/
const normalisation = /^N\S*\s+\S+ (T\S*) (\S+)(?:\t(.*))?/
/** The shared tasks name the database, and then give the two roles. */
const referent = /^N\S*\s+(\S+) Annotation:(T\S*) Referent:(\S+)/
const keptLine = /^([EAMN#]\S*\t|\*\t|R\S*\t\S+ \S+:\S+ \S+:\S+)/

/** Maps the id of each event among some lines to the id of its trigger. */
export const findTriggers = (lines: readonly string[]): Map<string, string> =>
  new Map(
    lines.flatMap((line) => {
      const [, event, trigger] = /^(E\S*)\s+\S+:(T\S*)/.exec(line) ?? []
      return event && trigger ? [[event, trigger] as const] : []
    }),
  )

export async function readDocument(given: string, options: ReadOptions): Promise<CorpusItem> {
  const stem = given.slice(0, given.length - extname(given).length)
  const textFile = findBeside(stem, '.txt') ?? `${stem}.txt`
  const files = findAnnotationFiles(given, stem, options)
  const lines = await readAnnotationLines(files, options)
  if (!existsSync(textFile))
    throw fileError({ file: given, cause: `its text, ${basename(textFile)}, is not beside it.` })
  const text = await readText(textFile, options)
  if (!text.trim()) throw fileError({ file: textFile, cause: 'it is empty.' })
  const spellings = await readSpellings(dirname(given))

  const isSharedTask = files.some(isPart)
  const bounds = lines.flatMap(({ content, ...at }) => {
    const [, id, type = '', offsets = '', quote] = textBound.exec(content) ?? []
    if (!id) return []
    const spans = offsets.split(';').map(toSpan)
    // The coreference task adds a mention's shortest form.
    if (!isSharedTask || !isLayout(type, spans))
      return [{ id, type, at, quote: quote?.replace(/\t\d+ \d+\t.*/, ''), spans }]
    options.passOver?.('titles and paragraphs that are marked as entities')
    return []
  })
  const spansOf = spanReader(text, bounds, 'codePoints', options.assume)
  const mentions: MentionRecord[] = []
  const positions = new Map<string, number>()
  for (const bound of bounds) {
    readPart(bound.at, options, () => {
      if (positions.has(bound.id)) broken(`the id ${bound.id} is used twice.`)
      const spans = joinLines(text, spansOf(bound, bound.id))
      positions.set(bound.id, mentions.length)
      mentions.push({
        spans,
        type: readType(spellings.get(bound.type) ?? bound.type),
        extra: { brat: bound.id },
      })
    })
  }
  // A relation of an event starts or ends at the event's trigger.
  for (const [event, trigger] of findTriggers(lines.map(({ content }) => content))) {
    const position = positions.get(trigger)
    if (position !== undefined) positions.set(event, position)
  }

  const arrows: Arrow[] = []
  const kept: string[] = []
  const equivalences: number[][] = []
  // An `.a1` file holds only the given entities.
  let hasAllArrows = files.some((file) => getExtension(file) !== '.a1')
  const readLine = (content: string) => {
    const arrow = toArrow(content, positions, spellings)
    const { target, id, name } = parseNormalisation(content)
    const mention = mentions[positions.get(target) ?? -1]
    if (arrow) arrows.push(arrow)
    else if (mention && !mention.entity) mention.entity = { id, name: name ?? getSurface(text, mention) }
    else if (isSharedTask && content.startsWith('E')) {
      const event = readEvent(content, positions)
      arrows.push(...event.arrows)
      if (!event.hasTrigger) return
      kept.push(content)
      options.assume?.(
        "Each event's arguments were read as relations from its trigger, named by their roles.",
      )
    } else if (isSharedTask && /^\*\s+Equiv\s/.test(content)) {
      equivalences.push(readEquivalence(content, positions))
      kept.push(content)
      options.assume?.(
        'Equivalent mentions were taken for one entity, and each was given the relations of the others.',
      )
    } else if (keptLine.test(content)) {
      kept.push(content)
      options.passOver?.(`${keptKinds[content.charAt(0)] ?? 'attributes'}, which only a brat export holds`)
    } else broken('the line is not a brat annotation.')
  }
  for (const { content, ...at } of lines.filter(({ content }) => !textBound.test(content))) {
    const problem: ReadOptions['problem'] = (found) => {
      if (content.startsWith('R') || (isSharedTask && content.startsWith('E'))) hasAllArrows = false
      options.problem(found)
    }
    readPart(at, { problem }, () => readLine(content))
  }
  const drawn = isSharedTask ? joinEquivalents(text, mentions, arrows, equivalences) : arrows
  const document = {
    name: basename(stem),
    ...annotated(text, mentions, drawn, hasAllArrows),
    ...(kept.length > 0 && { extra: { brat: kept } }),
  }
  return documentItem(document, textFile, (offset) => lineAt(text, offset))
}

const keptKinds: Readonly<Record<string, string>> = {
  E: 'events and equivalences',
  '*': 'events and equivalences',
  R: 'relations that do not join two mentions',
  N: 'further ids',
  '#': 'notes',
}

function parseNormalisation(line: string): { target: string; id: string; name?: string } {
  const [, database, annotation, key = ''] = referent.exec(line) ?? []
  if (database && annotation)
    return { target: annotation, id: key.includes(':') ? key : `${database}:${key}` }
  const [, target = '', id = '', name] = normalisation.exec(line) ?? []
  return { target, id: id.replace(ownDatabase, ''), name: name?.trim() || id }
}

const getExtension = (file: string) => extname(file).toLowerCase()
const findBeside = (stem: string, extension: string) =>
  [extension, extension.toUpperCase()].map((each) => stem + each).find((file) => existsSync(file))
const isPart = (file: string) => annotationExtensions.slice(1).includes(getExtension(file))

/** An `.ann` file holds all of a text's annotations. The other kinds each hold a part, and are read together. */
function findAnnotationFiles(
  given: string,
  stem: string,
  { together = [], passOver }: ReadOptions,
): string[] {
  const beside = annotationExtensions.flatMap((extension) => findBeside(stem, extension) ?? [])
  const file = getExtension(given) === '.txt' ? (beside[0] ?? `${stem}.ann`) : given
  if (isPart(file) && existsSync(file)) return beside.filter(isPart)
  for (const part of together.filter(isPart)) passOver?.(`${extname(part)} files beside an .ann file`)
  return [file]
}

async function readAnnotationLines(files: readonly string[], options: ReadOptions) {
  const texts = await Promise.all(files.map((file) => readText(file, options)))
  return files
    .flatMap((file, at) =>
      (texts[at] ?? '').split(lineBreak).map((content, index) => ({ file, line: index + 1, content })),
    )
    .filter(({ content }) => content.trim())
}

function toSpan(offsets: string): Span {
  const [start = 0, end = 0] = offsets.trim().split(/\s/).map(Number)
  return { start, end }
}

/** Its label keeps the line's id, its two roles, and what its ends cited, to be exported as it came. */
function toArrow(
  line: string,
  positions: ReadonlyMap<string, number>,
  spellings: ReadonlyMap<string, string>,
): Arrow | undefined {
  const [, id, type = '', firstRole, first = '', secondRole, second = ''] = relation.exec(line) ?? []
  const label = getLabel(spellings.get(type) ?? type)
  if (!label) return undefined
  const swapped = firstRole === 'Arg2' && secondRole === 'Arg1'
  const roles = swapped ? [secondRole, firstRole] : [firstRole, secondRole]
  const [headId, tailId] = swapped ? [second, first] : [first, second]
  const [head, tail] = [cited(positions, headId), cited(positions, tailId)]
  // Two events may share one trigger.
  if (head === tail && headId !== tailId) return undefined
  return { head, tail, label: { ...label, extra: { ...label.extra, brat: [id, ...roles, headId, tailId] } } }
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
