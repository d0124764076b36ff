/** How the values of documents' fields are compared: as numbers, as dates, or as text. */
import { z } from 'zod'
import type { DocumentFields } from './corpus.ts'
import { squeeze } from './text.ts'

export type FieldKind = 'number' | 'date' | 'text'

/** A date's key is in ISO 8601. */
export type FieldKey =
  { readonly kind: 'number'; readonly key: number } | { readonly kind: 'date' | 'text'; readonly key: string }

/** A field has a value, or lies in a range that includes its bounds. With neither, it has any value. */
export const fieldFilter = z.object({
  name: z.string(),
  value: z.string().optional(),
  from: z.string().optional(),
  to: z.string().optional(),
})
export type FieldFilter = z.infer<typeof fieldFilter>

export const fieldFilters = z.array(fieldFilter).max(20)

/** Text is compared by this many characters. */
const longestKey = 200
const months = 'january february march april may june july august september october november december'.split(
  ' ',
)

const r = String.raw
const time = r`(?:[T ,]+(?<hour>\d\d?):(?<rest>\d\d(?::\d\d)?)[\d.]* ?(?<half>[ap]m)?[\w:+\- ]{0,12})?`
const weekday = r`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`
const datePatterns = [
  r`(?<year>\d{4})(?<sign>[-/.])(?<month>\d\d?)\k<sign>(?<day>\d\d?)`,
  r`(?<year>\d{4})-(?<month>\d\d)`,
  r`(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})`,
  r`${weekday}(?:(?<day>\d\d?)(?:st|nd|rd|th)?[ -])?(?<month>[a-z]{3,9})[.,]?[ -](?<year>\d{4})`,
  r`${weekday}(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})`,
].map((date) => new RegExp(`^${date}${time}$`, 'i'))

const twoDigits = (number: number) => String(number).padStart(2, '0')

/** A time is kept as it is written, whatever its zone. 3/5/2020 is no date here, since it may be either of two. */
function parseDate(text: string): string | undefined {
  const parts: Partial<Record<string, string>> | undefined = datePatterns
    .values()
    .map((pattern) => pattern.exec(text)?.groups)
    .find(Boolean)
  const { year, month: written = '', day, hour, rest = '', half } = parts ?? {}
  const month = Number(written) || months.findIndex((name) => name.startsWith(written.toLowerCase())) + 1
  if (year === undefined || month < 1 || month > 12 || Number(day) < 1 || Number(day) > 31) return undefined
  const date = [year, twoDigits(month), ...(day ? [twoDigits(Number(day))] : [])].join('-')
  if (!hour) return date
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)
  return `${date}T${twoDigits(hours)}:${rest}`
}

/** A code such as 007 is text, and so is an id with more digits than a number can hold. */
const isNumber = (text: string) => /^[-+]?((0|[1-9]\d{0,14})(\.\d+)?|\.\d+)(e[-+]\d\d?)?$/i.test(text)

export function getFieldKey(value: string): FieldKey {
  const text = squeeze(value.slice(0, 2 * longestKey))
  if (isNumber(text)) return { kind: 'number', key: Number(text) }
  const date = /\d{4}/.test(text) && text.length < 60 ? parseDate(text) : undefined
  if (date) return { kind: 'date', key: date }
  return { kind: 'text', key: text.normalize('NFC').toLowerCase().slice(0, longestKey).toWellFormed() }
}

/** The key of what somebody typed to filter a field. Among dates, 2020 is a year. */
export const getFilterKey = (text: string, kind: FieldKind): FieldKey =>
  kind === 'date' && /^\d{4}$/.test(text.trim()) ? { kind, key: text.trim() } : getFieldKey(text)

/** Says why a range cannot be applied to a field of some kind. Undefined if it can. */
export function describeBadBound({ name, from, to }: FieldFilter, kind: FieldKind): string | undefined {
  const bad = [from, to].find(
    (bound) => bound && (kind === 'text' || getFilterKey(bound, kind).kind !== kind),
  )
  if (!bad) return undefined
  if (kind === 'text') return `The field “${name}” holds text, and only numbers and dates have a range.`
  const wanted = kind === 'date' ? 'a date, such as 2024 or 2024-03-31' : 'a number'
  return `“${bad}” is no bound for the field “${name}”: give ${wanted}.`
}

const findField = (fields: DocumentFields | undefined, name: RegExp, value = /./) =>
  Object.entries(fields ?? {}).find((field) => name.test(field[0]) && value.test(field[1]))?.[1]

/** The field that names a document which has no name of its own. */
export const findTitleField = (fields: DocumentFields | undefined): string | undefined =>
  findField(fields, /^(title|headline|titel|titre|t[ií]tulo|titolo)$/i, /^.{1,300}$/)

/** The field that says where on the web a document came from. */
export const findUrlField = (fields: DocumentFields | undefined): string | undefined =>
  findField(fields, /^((source|page|article)[_ -]?)?(url|uri|link)$/i, /^https?:\/\/\S+$/i)

/** A filter in a few words, such as "date 2020 to 2021" or "source: Reuters". */
export function describeFieldFilter({ name, value, from, to }: FieldFilter): string {
  if (value) return `${name}: ${value}`
  if (from && to) return `${name} ${from} to ${to}`
  return from ? `${name} from ${from}` : to ? `${name} up to ${to}` : `has ${name}`
}
