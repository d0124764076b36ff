/**
 * Works out a mapping from a sample of records. Each reading is a choice of the text, of a way of counting, of the
 * mentions and of the relations. It scores by how much of the sample it proves, and the best one wins.
 */
import type { Counting, Mapping, Roles } from '../../../../shared/mapping.ts'
import { parseSplit } from '../../../../shared/splits.ts'
import { keepSound } from '../../common/records.ts'
import { mostly } from '../../tables/contents.ts'
import { countings, countsWords } from '../../tables/offsets.ts'
import type { Body } from '../body.ts'
import { isNamed, suggests } from '../hints.ts'
import { readMentions } from '../mentions.ts'
import { contradicts, getKeys, getLists, select } from '../paths.ts'
import { guessMentionList, guessTags, hasTwoEnds, type MentionGuess } from './mentions.ts'
import { findNames, findPlaces, strength, type Place } from './places.ts'
import { guessRelations, type Keyed, type RelationGuess } from './relations.ts'
import { computeFill, countDistinct, findBest, type Sample, type Table } from './sample.ts'
import { guessTexts, type TextGuess } from './texts.ts'

export interface Inference {
  readonly mapping: Mapping
  /** Another way of counting that fits nearly as well, and would give other mentions. */
  readonly rivalCounting?: Counting
  /** Whether only the order of the fields says which end is the head. */
  readonly isDirectionAssumed: boolean
}

interface Reading {
  readonly text: TextGuess
  readonly counting: Counting
  readonly mentions?: MentionGuess
  readonly relations?: RelationGuess
  readonly score: number
}

const mentionListsTried = 3
const nearly = 0.97

export function inferMapping(sample: Sample): Inference {
  const texts = guessTexts(sample)
  const readings = texts.flatMap((text) => listReadings(sample, text))
  const best = findBest(readings, ({ score }) => score)
  const found = { ...(best?.text ?? texts[0])?.roles, ...best?.mentions?.roles, ...best?.relations?.roles }
  const roles = withoutGaps({ ...guessIdentity(sample.root, Object.values(found)), ...found })
  const isBare = (['mention', 'head', 'tail'] as const).some(
    (role) => roles[`${role}End`] !== undefined && roles[role] === undefined,
  )
  const rival = readings.find(
    (other) =>
      isBare &&
      best &&
      other.text === best.text &&
      other.counting !== best.counting &&
      other.counting.unit === best.counting.unit &&
      other.score >= nearly * best.score,
  )
  const hasOffsets = (roles.mentionStart ?? roles.headStart ?? roles.tailStart) !== undefined
  return {
    mapping: { roles, counting: hasOffsets ? best?.counting : undefined },
    rivalCounting: rival?.counting,
    isDirectionAssumed: best?.relations?.areEndsNamed === false && roles.direction === undefined,
  }
}

const withoutGaps = (roles: Roles): Roles =>
  Object.fromEntries(Object.entries<string | undefined>(roles).filter(([, path]) => path !== undefined))

/** The ways of counting that could differ on these texts. */
export function listCountings(bodies: readonly Body[], fields: readonly string[]): Counting[] {
  const hasTokens = mostly(bodies, ({ tokens }) => tokens !== undefined)
  const has = (pattern: RegExp) => bodies.some(({ text }) => pattern.test(text))
  const units = [
    ...(hasTokens ? ['tokens', 'characters'] : ['characters', 'words', 'tokens']),
    has(/[\u{10000}-\u{10FFFF}]/u) && 'UTF-16 units',
    has(/\P{ASCII}/u) && 'bytes',
  ]
  const ways = units.flatMap((unit) => countings.filter((counting) => counting.unit === unit))
  const withLengths = fields.some((path) => isNamed(path, 'length'))
    ? ways.filter(({ includesEnd }) => !includesEnd)
    : []
  return [...ways, ...withLengths.map((counting) => ({ ...counting, givesLength: true }))]
}

function listReadings(sample: Sample, text: TextGuess): Reading[] {
  const { bodies } = text
  const path = text.roles.text ?? text.roles.taggedText ?? ''
  // What runs alongside the tokens or the passages describes them, and lists no mentions.
  const holdsText = (table: Table) => table.columns.some((column) => column.path === path)
  const tables = [
    ...sample.lists.filter(
      (table) => !holdsText(table) || getLists(table.path).length > getLists(path).length,
    ),
    sample.root,
  ].map((table) => ({
    ...table,
    columns: table.columns.filter(
      (column) =>
        column.path !== path && column.path !== text.roles.title && !contradicts(column.path, [path]),
    ),
  }))
  const names = tables.map((table) => findNames(table, bodies))
  const tagged: MentionGuess[] =
    text.roles.taggedText === undefined ? [] : [{ roles: {}, score: strength.offsets, keys: [] }]
  const tags = [...tagged, ...guessTags(sample, bodies)]

  const ways = listCountings(bodies, sample.fields).map((counting) => ({
    counting,
    placed: tables.map((table, at) => {
      const places = findPlaces(table, bodies, names[at] ?? [], counting)
      return { table, places: places.filter((place) => !tilesText(table, place, sample, bodies)) }
    }),
  }))
  // A list of relations is no list of mentions under a way of counting that fits only one of its ends.
  const paired = new Set(
    ways.flatMap(({ placed }) => placed.flatMap(({ table, places }) => (hasTwoEnds(places) ? table : []))),
  )

  return ways.flatMap(({ counting, placed }, rank) => {
    const hasOffsets = placed.some(({ places }) => places.some(({ start }) => start))
    // Without offsets of their own, only relations that cite a token depend on the counting.
    if (rank > 0 && !hasOffsets && !(tags.length > 0 && countsWords(counting) && !counting.includesEnd))
      return []
    const lists = placed.flatMap(
      ({ table, places }) => (table.path && !paired.has(table) && guessMentionList(table, places)) || [],
    )
    const guesses = [...lists, ...tags].sort((a, b) => b.score - a.score).slice(0, mentionListsTried)
    const handicap = 1 - 0.015 * counting.first - 0.0002 * rank

    return [undefined, ...guesses].flatMap((mentions): Reading[] => {
      if (!mentions && tagged.length > 0) return []
      const keyings = mentions ? listKeyings(sample, text, counting, mentions) : []
      const mentionFields = Object.values(withoutGaps(mentions?.roles ?? {}))
      const guessIn = (some: typeof placed) =>
        findBest(
          some.flatMap(({ table, places }) => guessRelations(table, places, { bodies, counting, keyings })),
          ({ roles, score }) =>
            Object.values(withoutGaps(roles)).some((field) => contradicts(field, mentionFields)) ? 0 : score,
        )
      const mentionLists = getLists(mentions?.table?.path ?? '')
      const listed = guessIn(placed.slice(0, -1).filter(({ table }) => !mentionLists.includes(table.path)))
      // A record is one pair only if it has no list of relations. Its other mentions then matter only if it cites them.
      const own = listed ? undefined : guessIn(placed.slice(-1))
      if (mentions && own && (own.roles.headKey ?? own.roles.tailKey) === undefined) return []
      if (own && text.roles.title !== undefined) return []
      const relations = listed ?? own
      // Tags with no list of relations mark a pair, as in a table.
      if (!relations && (!mentions || tagged.length > 0)) return []
      const score = ((mentions?.score ?? 0) + (relations?.score ?? 0)) * handicap + text.bonus
      return [{ text, counting, mentions, relations, score }]
    })
  })
}

/** Lists of words and of sentences have offsets too, but they cover their whole texts. */
function tilesText(
  { path, rows }: Table,
  { spans }: Place,
  { records }: Sample,
  bodies: readonly Body[],
): boolean {
  if (path === '') return false
  const letters = (text: string) => text.replace(/\s/g, '').length
  const sizes = spans.flatMap((span, at) =>
    span ? [letters(bodies[rows[at]?.record ?? -1]?.text.slice(span.start, span.end) ?? '')] : [],
  )
  const mean = sizes.reduce((sum, size) => sum + size, 0) / sizes.length
  const count = records.reduce<number>((sum, record) => sum + select(record, path).length, 0)
  const whole = [...new Set(rows.map(({ record }) => record))].reduce(
    (sum, at) => sum + letters(bodies[at]?.text ?? ''),
    0,
  )
  const ratio = (mean * count) / whole
  const opens = mostly(
    [...Map.groupBy(rows.entries(), ([, { record }]) => record).values()],
    ([first]) => (first?.[1].row.at(-1) ?? 0) > 0 || spans[first?.[0] ?? 0]?.start === 0,
  )
  return ratio > 0.9 && opens && !suggests(path, 'mentions') && !suggests(path, 'relations')
}

/** Each field by which relations might cite the mentions: their positions, from 0 or 1, or a column. */
function listKeyings(
  { records }: Sample,
  text: TextGuess,
  counting: Counting,
  mentions: MentionGuess,
): Keyed[] {
  const list = mentions.table?.path
  const [outer, inner] = getLists(list ?? '')
  const keys = [
    { mentionKey: undefined, bonus: 0.02 },
    ...mentions.keys.map((column) => ({
      mentionKey: column.path,
      bonus: isNamed(column.path, 'cluster')
        ? 0.04
        : isNamed(column.path, 'id') || column.path.endsWith('#')
          ? 0.03
          : 0.01,
    })),
    ...(list === undefined ? [] : [{ mentionKey: `${list}#1`, bonus: 0 }]),
    // Mentions may be grouped by sentence, or by entity.
    ...(inner === undefined ? [] : [`${inner}#`, `${outer ?? ''}#`]).map((mentionKey) => ({
      mentionKey,
      bonus:
        (mentions.roles.mentionSentence === `${outer ?? ''}#`) === (mentionKey === `${inner ?? ''}#`)
          ? 0.05
          : 0,
    })),
  ]
  const mapping = { roles: { ...text.roles, ...mentions.roles }, counting }
  const read = (mentionKey: string | undefined) =>
    text.bodies.map((body, at) =>
      keepSound([records[at]], (record) =>
        readMentions(record, body, { ...mapping, roles: { ...mapping.roles, mentionKey } }, keepSound),
      ).flat(),
    )
  return keys.map((key) => ({ ...key, listed: read(key.mentionKey) }))
}

/** The fields that say which record this is, whose it is, and in which split. */
function guessIdentity({ columns }: Table, used: readonly (string | undefined)[]): Roles {
  const free = columns.filter(
    (column) =>
      !used.includes(column.path) &&
      getLists(column.path).length === 0 &&
      getKeys(column.path).length === 1 &&
      computeFill(column) > 0.6,
  )
  const id = findBest(free, (column) => {
    const isUnique = countDistinct(column) === column.values.length
    const isOfPart = /head|tail|sub|obj|rel|annotat|^e\d/i.test(column.path)
    return isNamed(column.path, 'id') && !isOfPart && (isUnique || /^_?id$/i.test(column.path))
      ? 1 + Number(/^_?id$/i.test(column.path))
      : 0
  })
  return {
    id: id?.path,
    split: free.find(({ values }) => values.every((value) => parseSplit(value)))?.path,
    annotator: free.find(({ path }) => /^(annotator|labell?er|rater|coder)(_?(id|name))?$/i.test(path))?.path,
  }
}
