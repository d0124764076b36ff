/** Reads ahead in a file, and settles where its records are and by which mapping they are read. */
import type { Counting, Mapping } from '../../../shared/mapping.ts'
import { hull } from '../../../shared/text.ts'
import { broken, keepSound, type Located } from '../common/records.ts'
import { marksMissingDetail } from '../tables/cells.ts'
import { mostly } from '../tables/contents.ts'
import { readBody } from './body.ts'
import { listFields } from './fields.ts'
import { completeRoles, isFlat, marksPairs } from './flat.ts'
import { isNamed } from './hints.ts'
import { inferMapping, listCountings, type Inference } from './inference/index.ts'
import { judgeSpan } from './inference/plausibility.ts'
import { buildSample, findBest, type Sample } from './inference/sample.ts'
import { mapsMentions } from './mentions.ts'
import { getLists, isList, isObject } from './paths.ts'
import { findList, findRelationList, placeArgument, readRows } from './rows.ts'
import { parseCell } from './sources/literals.ts'
import { listWrappers, unwrap } from './wrappers.ts'

export interface Survey extends Partial<Omit<Inference, 'mapping'>> {
  readonly mapping: Mapping
  readonly isInferred: boolean
  readonly sample: Sample
  /** The first records, decoded. They are more than the sample. */
  readonly opening: readonly unknown[]
  /** The records that one of the file's values holds. */
  readonly unwrap: (value: Located<unknown>) => Located<unknown>[]
  /** Parses a record's fields that hold literals. One that cannot be parsed is a broken record. */
  readonly decode: (record: unknown) => unknown
}

const atMost = { opening: 2000, sample: 40, sampleCharacters: 300_000, recordCharacters: 500_000 }

/** `values` are the file's first values. */
export function surveyRecords(values: readonly Located<unknown>[], given?: Mapping): Survey {
  if (given) return surveyAt(values, given.records, given)
  const isLone = values.length === 1
  const size = isLone ? JSON.stringify(values[0]?.value ?? '').length : 0
  const isSmall = (path?: string) =>
    size <= atMost.recordCharacters * values.flatMap((value) => unwrap(value, path, false)).length
  const surveyWhole = () => surveyAt(values, undefined)
  const outer = isLone ? undefined : surveyWhole()
  if (outer && rank(outer, false) === ranks.annotated) return outer
  const inner = listWrappers(values.map(({ value }) => value))
    .filter(isSmall)
    .map((path) => surveyAt(values, path))
  // Of two readings of one large value, the one that finds more records covers the whole file.
  const score = (survey: Survey) =>
    rank(survey, isLone && survey.mapping.records === undefined) +
    1e-5 * survey.opening.length * Number(isLone)
  const best = findBest(inner, score)
  if (best && isLone && (!isSmall() || (best.opening.length > 1 && score(best) >= ranks.annotated)))
    return best
  const whole = outer ?? surveyWhole()
  return best && score(best) > score(whole) ? best : whole
}

const ranks = { annotated: 5, texts: 4, facts: 3, loneText: 2, wrapped: 1, nothing: 0 }

function rank({ mapping, opening }: Survey, isLone: boolean): number {
  const { text = mapping.roles.taggedText, id, split, annotator, ...others } = mapping.roles
  if (text === undefined) return others.relation === undefined ? ranks.nothing : ranks.facts
  // Where one list holds the text and all else, its items are the records.
  const [list] = getLists(text)
  const isInside = (path: string) => path !== list && getLists(path)[0] === list
  if (list !== undefined && [text, ...Object.values(others)].every(isInside)) return ranks.wrapped
  if (marksPairs(opening, mapping.roles) || mapsMentions(mapping) || findRelationList(mapping) !== undefined)
    return ranks.annotated
  return isLone && !isNamed(text, 'text') ? ranks.loneText : ranks.texts
}

function surveyAt(values: readonly Located<unknown>[], path: string | undefined, given?: Mapping): Survey {
  const unwrapValue = (value: Located<unknown>) => unwrap(value, path, values.length > 1)
  const written = values.flatMap(unwrapValue).map(({ value }) => value)
  const decode = createDecoder(written.slice(0, atMost.opening))
  const decodeAll = (records: readonly unknown[]) => keepSound(records, decode)
  const [opening, records] = [decodeAll(written.slice(0, atMost.opening)), decodeAll(chooseSample(written))]
  const sample = buildSample(records, listFields([...records, ...opening.slice(0, 200)]))
  const survey = { sample, opening, decode, unwrap: unwrapValue, isInferred: !given }
  if (given)
    return { ...survey, mapping: { ...given, counting: given.counting ?? chooseCounting(records, given) } }

  const inference = inferMapping(sample)
  const { mapping } = inference
  if (!isFlat(mapping)) return { ...survey, ...inference, mapping: { records: path, ...mapping } }
  const roles = completeRoles(opening.slice(0, 100), sample.fields, mapping.roles) ?? {}
  return { ...survey, isDirectionAssumed: inference.isDirectionAssumed, mapping: { records: path, roles } }
}

const isEmpty = (value: unknown): boolean =>
  isList(value) || isObject(value)
    ? Object.values(value).every(isEmpty)
    : (value ?? '') === '' || value === '[]' || value === 'O'

/** The keys under which a record has something. */
export const listFilledKeys = (record: unknown): string[] =>
  Object.entries(isObject(record) || isList(record) ? record : {}).flatMap(([key, value]) =>
    isEmpty(value) ? [] : key,
  )

/** The fullest records and the first ones, since annotations may be rare or begin late. */
function chooseSample(records: readonly unknown[]): unknown[] {
  const counted = records.map((record) => ({ record, count: listFilledKeys(record).length }))
  const fullest = counted.toSorted((a, b) => b.count - a.count).slice(0, 0.6 * atMost.sample)
  let characters = 0
  return [...new Set([...fullest, ...counted.slice(0, atMost.sample)])]
    .slice(0, atMost.sample)
    .map(({ record }) => record)
    .filter(
      (record, at) => (characters += JSON.stringify(record ?? '').length) < atMost.sampleCharacters || at < 3,
    )
}

/** A field is decoded only if most of its values can be, since a text may happen to look like a literal. */
function createDecoder(records: readonly unknown[]): Survey['decode'] {
  const isBlank = (value: unknown) =>
    isEmpty(value) || (typeof value === 'string' && marksMissingDetail(value))
  const entries = records.filter(isObject).flatMap((record) => Object.entries(record))
  const encoded = [...Map.groupBy(entries, ([key]) => key)].flatMap(([key, all]) => {
    const values = all.map(([, value]) => value).filter((value) => value === '[]' || !isBlank(value))
    return mostly(values.slice(0, 50), (value) => parseCell(value) !== undefined) ? key : []
  })
  return (record) => {
    if (typeof record === 'string') return { text: record }
    if (!isObject(record) || encoded.length === 0) return record
    const decoded = encoded.map((key): [string, unknown] => {
      const value = record[key]
      const parsed = parseCell(value)
      if (parsed !== undefined || typeof value !== 'string') return [key, parsed ?? value]
      return [
        key,
        isBlank(value) ? null : broken(`"${key.slice(0, 40)}" is not written as in the other records.`),
      ]
    })
    return { ...record, ...Object.fromEntries(decoded) }
  }
}

/** For a mapping that gives none: the way of counting under which most offsets fit. */
function chooseCounting(records: readonly unknown[], mapping: Mapping): Counting | undefined {
  const placed = (['mention', 'head', 'tail'] as const).filter(
    (role) => mapping.roles[`${role}Start`] !== undefined,
  )
  if (placed.length === 0 || isFlat(mapping)) return undefined
  const bodies = records.map((record) => readBody(record, mapping.roles))
  const rows = bodies.flatMap((body, at) =>
    placed.flatMap((role) =>
      readRows(records[at], findList(mapping, role) ?? '', mapping)
        .slice(0, 10)
        .map((row) => ({ body, role, row })),
    ),
  )
  return findBest(listCountings(bodies, Object.values(mapping.roles)), (counting) => {
    const scores = keepSound(rows, ({ body, role, row }) => {
      const [spans = []] = placeArgument(body, role, row, { ...mapping, counting }).places
      return judgeSpan(body, hull(spans))
    })
    return scores.reduce((sum, score) => sum + score, 0) * (1 - 0.015 * counting.first)
  })
}
