/** Which two of a table's places are the head and the tail, and which columns belong to each. */
import { computeShare, isWordedAsRelation } from '../../tables/contents.ts'
import { getSideOfWords, isNamed, listWords } from '../hints.ts'
import { areApart, listColumns, type Place } from './places.ts'
import { countDistinct, findBest, type Column, type Table } from './sample.ts'

export interface Ends {
  readonly head: Place
  readonly tail: Place
  /** Whether their names say which is which. If not, the first in the record is the head. */
  readonly areNamed: boolean
  /** Whether they say so in known words. The relation's field would then have a known name too. */
  readonly areWorded: boolean
  readonly score: number
}

/** What tells a field from its neighbours: the words of its keys, and its positions in tuples. */
const listMarks = (path: string): string[] => [
  ...listWords(path),
  ...Array.from(path.matchAll(/\[\d+\]/g), ({ index, 0: step }) => path.slice(0, index) + step),
]

function listOwnMarks(place: Place, other: Place): string[] {
  const [own = [], others = []] = [place, other].map((each) =>
    listColumns(each).flatMap(({ path }) => listMarks(path)),
  )
  return own.filter((mark) => !others.includes(mark))
}

/** The columns whose names go with one end, and not with the other. */
export function listOwnColumns({ path: list, columns }: Table, place: Place, other: Place): Column[] {
  const own = listOwnMarks(place, other).filter((mark) => !listMarks(list).includes(mark))
  const others = listOwnMarks(other, place)
  const isAmong = (marks: readonly string[], { path }: Column) =>
    listMarks(path).some((mark) => marks.includes(mark))
  return columns.filter((column) => isAmong(own, column) && !isAmong(others, column))
}

function orderEnds({ columns }: Table, first: Place, second: Place): Omit<Ends, 'score'> {
  const [marks, otherMarks] = [listOwnMarks(first, second), listOwnMarks(second, first)]
  const getNumber = (words: readonly string[]) => Number(words.find((word) => /^\d$/.test(word)))
  const byName =
    getSideOfWords(marks) - getSideOfWords(otherMarks) || getNumber(marks) - getNumber(otherMarks) || 0
  const getPosition = (place: Place) =>
    Math.min(...listColumns(place).map((column) => columns.indexOf(column)))
  const isInOrder = (byName || getPosition(first) - getPosition(second)) < 0
  return {
    head: isInOrder ? first : second,
    tail: isInOrder ? second : first,
    areNamed: byName !== 0,
    areWorded: getSideOfWords(marks) !== getSideOfWords(otherMarks),
  }
}

/** A relation such as "founded" may be a word of its text too. It is the one that reads as a relation, and repeats. */
function judgeAsLabel({ name }: Place): number {
  if (!name) return 0
  const isHinted = isNamed(name.path, 'label') && !isNamed(name.path, 'name')
  const repetition = 1 - countDistinct(name) / name.values.length
  return (
    computeShare(name.values, isWordedAsRelation) +
    Number(isHinted) +
    repetition +
    Number(isNamed(name.path, 'aside'))
  )
}

/** A layout gives both ends in one way, unless it lists each relation inside its head. */
function areAlike(a: Place, b: Place): boolean {
  const inherited = [a, b].filter((place) => listColumns(place).every(({ isInherited }) => isInherited))
  if (inherited.length > 0) return inherited.length === 1
  return (['name', 'start', 'key'] as const).every((part) => !a[part] === !b[part])
}

export function chooseEnds(table: Table, places: readonly Place[]): Ends | undefined {
  const pairs = places.flatMap((first, at) =>
    places.slice(at + 1).flatMap((second): Ends[] => {
      if (!areAlike(first, second) || !areApart(first, second)) return []
      const ends = orderEnds(table, first, second)
      const sides =
        getSideOfWords(listOwnMarks(ends.tail, ends.head)) -
        getSideOfWords(listOwnMarks(ends.head, ends.tail))
      const bonus =
        0.1 * Number(ends.areNamed) + 0.2 * sides - 0.2 * (judgeAsLabel(first) + judgeAsLabel(second))
      // In a triple with nothing else to go by, the relation stands in the middle.
      const [from = 0, to = 0] = [ends.head, ends.tail].map(({ name }) =>
        name ? table.columns.indexOf(name) : 0,
      )
      return [{ ...ends, score: first.score + second.score + bonus + 0.001 * (to - from) }]
    }),
  )
  return findBest(pairs, ({ score }) => score)
}
