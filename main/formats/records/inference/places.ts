/**
 * The sets of columns that put a table's rows in their texts. The proof is strongest where offsets spell a name, weaker
 * where they only fall on words, and weakest for a name that merely occurs.
 */
import type { Counting } from '../../../../shared/mapping.ts'
import { overlaps, type Span } from '../../../../shared/text.ts'
import { computeShare, isWordedAsRelation, mostly } from '../../tables/contents.ts'
import type { Body } from '../body.ts'
import { isNamed, listWords } from '../hints.ts'
import { getLists, toInteger } from '../paths.ts'
import { findAtOffsets, findName } from '../spans.ts'
import { judgeSpan } from './plausibility.ts'
import { computeFill, findBest, type Column, type Table } from './sample.ts'

export interface Place {
  readonly name?: Column
  readonly start?: Column
  readonly end?: Column
  /** Cites a listed mention. */
  readonly key?: Column
  /** The path of the field that says in which sentence the offsets count. */
  readonly sentence?: string
  /** Where it puts each row. */
  readonly spans: readonly (Span | undefined)[]
  readonly score: number
}

export const strength = {
  spelled: 3,
  spelledFromStart: 2.7,
  cited: 2.5,
  offsets: 2,
  name: 1.5,
  position: 1.2,
}

/** The share of rows that must agree. The rest may be broken records. */
const enough = { names: 0.6, offsets: 0.8 }

export const listColumns = ({ name, start, end, key }: Place): Column[] =>
  [name, start, end, key].filter((column) => column !== undefined)

/** Whether two places are different things in the text, as a head and a tail are. */
export const areApart = (a: Place, b: Place): boolean =>
  !listColumns(a).some((column) => listColumns(b).includes(column)) &&
  computeShare([...a.spans.keys()], (at) => {
    const [first, second] = [a.spans[at], b.spans[at]]
    return !!first && !!second && !overlaps(first, second)
  }) >= 0.4

/** The columns whose values are words of their texts. */
export function findNames({ rows, columns }: Table, bodies: readonly Body[]): Place[] {
  return columns.flatMap((name) => {
    const areWords =
      name.kind === 'text' ||
      (name.kind === 'integer' && mostly(name.values, (value) => /^\d{4}$/.test(value)))
    if (!areWords || computeFill(name) < enough.names) return []
    const spans = locateAll(rows.length, enough.names, (at) => {
      const [text = '', cell] = [bodies[rows[at]?.record ?? -1]?.text, name.cells[at]]
      return cell !== undefined && cell.trim().length < text.trim().length
        ? findName(text, cell)[0]
        : undefined
    })
    return spans ? [{ name, spans, score: strength.name * computeShare(spans, Boolean) }] : []
  })
}

/** Each row's span, unless too few have one. It gives up early on a guess that is plainly wrong. */
export function locateAll(count: number, share: number, locate: (at: number) => Span | undefined) {
  const spans: (Span | undefined)[] = []
  for (let at = 0, misses = 0; at < count; at++) {
    spans.push(locate(at))
    if (!spans[at] && ++misses > Math.min((1 - share) * count, 5 + 1.5 * (1 - share) * at) + 1e-9)
      return undefined
  }
  return spans
}

/** The places of a table under one way of counting, the best first. `names` are those of `findNames`. */
export function findPlaces(
  table: Table,
  bodies: readonly Body[],
  names: readonly Place[],
  counting: Counting,
): Place[] {
  const { rows, columns } = table
  const integers = columns.filter((column) => column.kind === 'integer' && !column.path.endsWith('#'))
  const locate = (share: number, { name, start, end, sentence }: Omit<Place, 'spans' | 'score'>) => {
    const sentences = columns.find(({ path }) => path === sentence)
    return locateAll(rows.length, share, (at) => {
      const [body, from] = [bodies[rows[at]?.record ?? -1], toInteger(start?.cells[at])]
      if (!body || from === undefined || (name && name.cells[at] === undefined)) return undefined
      const part =
        sentence === undefined ? undefined : sentences ? toInteger(sentences.cells[at]) : rows[at]?.row[0]
      const offsets = { start: from, end: toInteger(end?.cells[at]), sentence: part }
      const span = findAtOffsets(body, offsets, counting, name?.cells[at])
      return span && (name || judgeSpan(body, span) > 0) ? span : undefined
    })
  }
  const sentenceFields = bodies.some(({ parts }) => parts.length > 1)
    ? listSentenceFields(table, integers)
    : []
  const ways = [undefined, ...sentenceFields]
  const handicap = (sentence: string | undefined) => (sentence === undefined ? 1 : 0.995)

  const spelled = names.flatMap(({ name }) => {
    const tried = ways.flatMap((sentence) =>
      integers
        .filter(
          (start) =>
            start !== name &&
            name &&
            mayPlace(name, start) &&
            locate(enough.names, { name, start, sentence }),
        )
        .flatMap((start) =>
          [undefined, ...integers.filter((end) => mayEnd(start, end, integers))].map((end) => ({
            name,
            start,
            end,
            sentence,
          })),
        ),
    )
    const fitting = tried.flatMap((place): Place[] => {
      const spans = locate(enough.names, place)
      const weight = (place.end ? strength.spelled : strength.spelledFromStart) * handicap(place.sentence)
      return spans ? [{ ...place, spans, score: weight * computeShare(spans, Boolean) }] : []
    })
    // A lone number can match by chance, as an id of 0 does with a name that opens its text.
    const proven = fitting.filter(
      ({ start, end, spans }) =>
        end ?? (spans.some((span) => span?.start) || isNamed(start?.path ?? '', 'start')),
    )
    return findBest(proven, (place) => place.score + 0.001 * computeKinship(listColumns(place))) ?? []
  })

  const free = integers.filter((column) => !spelled.some((place) => listColumns(place).includes(column)))
  const bare = listRanges(free).flatMap(([start, end]) => {
    const fitting = ways.flatMap((sentence): Place[] => {
      const spans = locate(enough.offsets, { start, end, sentence })
      if (!spans) return []
      const judged = spans.map((span, at) => {
        const body = bodies[rows[at]?.record ?? -1]
        return span && body ? judgeSpan(body, span) : 0
      })
      const mean = judged.reduce((sum, each) => sum + each, 0) / rows.length
      return [{ start, end, sentence, spans, score: strength.offsets * mean * handicap(sentence) }]
    })
    return findBest(fitting, ({ score }) => score) ?? []
  })
  // Offsets that fail to spell the names beside them are not to be trusted, however well they fall on words.
  const contradicting = names.filter(({ name }) => name && !mayBeLabel(name)).length
  const trusted = bare.length > contradicting && spelled.length === 0 ? bare : contradicting === 0 ? bare : []
  return [...spelled, ...trusted, ...names].sort((a, b) => b.score - a.score)
}

export const mayBeLabel = ({ path, values }: Column): boolean =>
  isNamed(path, 'name') ? false : isNamed(path, 'label') || mostly(values, isWordedAsRelation)

/** A column may number the sentence, or else each sentence may have a list of its own. */
function listSentenceFields({ path }: Table, integers: readonly Column[]): string[] {
  const [outer, inner] = getLists(path)
  const named = integers.map((column) => column.path).filter((field) => isNamed(field, 'sentence'))
  return [...named, ...(outer !== undefined && inner !== undefined ? [`${outer}#`] : [])]
}

/** The object or the tuple that holds a field. */
const getHolder = ({ path }: Column) => path.replace(/(^|\.)[^.[\]]*(\[\])?$|\[-?\d+\]$/, '')

/** A name inside one object, such as the head's, has no offsets inside its neighbour. */
const mayPlace = (name: Column, start: Column) =>
  start.path.startsWith(getHolder(name).replace(/#$/, '')) ||
  getHolder(name) === name.path.replace(/\[\]$/, '')

const isNamedRange = (start: Column, end: Column) =>
  /start|begin/i.test(start.path) &&
  start.path.replace(/start|begin/gi, '') === end.path.replace(/end|stop/gi, '')

/** Two columns may be a start and an end if their names differ in just that, or if they are neighbours. */
const mayEnd = (start: Column, end: Column, integers: readonly Column[]) =>
  isNamedRange(start, end) ||
  (getHolder(start) === getHolder(end) && Math.abs(integers.indexOf(start) - integers.indexOf(end)) === 1)

/** Without a name to prove them, a start must come before its end, and neither may be an id. */
function listRanges(integers: readonly Column[]): [Column, Column][] {
  const usable = integers.filter(({ path }) => !isNamed(path, 'id') || /start|begin|end/i.test(path))
  const all = usable.flatMap((start) => usable.map((end): [Column, Column] => [start, end]))
  const named = all.filter(([start, end]) => isNamedRange(start, end))
  const isFree = (column: Column) => !named.flat().includes(column)
  const isInOrder = ([start, end]: [Column, Column]) =>
    usable.indexOf(start) < usable.indexOf(end) && mayEnd(start, end, usable)
  return [...named, ...all.filter((range) => range.every(isFree) && isInOrder(range))]
}

/** How many words the columns' names share with the first of them. */
function computeKinship([first, ...others]: readonly Column[]): number {
  const own = listWords(first?.path ?? '')
  const shared = others.flatMap(({ path }) => listWords(path).filter((word) => own.includes(word)))
  return shared.length + Number(isNamed(others[0]?.path ?? '', 'start'))
}
