/** Dates, with their values in ISO 8601. A date whose text leaves its value open, as 03/04/2020 does, gets none. */
import type { FoundMention } from '../sentence.ts'
import { anyOf, leftEdge, rightEdge } from './numbers.ts'

const r = String.raw

const months = 'January February March April May June July August September October November December'.split(
  ' ',
)
const ordinals =
  `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
  fifteenth sixteenth seventeenth eighteenth nineteenth twentieth twenty-first`.split(/\s+/)

const shortMonths = [...months.map((name) => name.slice(0, 3)).filter((name) => name !== 'May'), 'Sept']
const withCapitals = (words: readonly string[]) => anyOf(words.flatMap((word) => [word, word.toUpperCase()]))
const month = r`(?<month>${withCapitals(months)}|${withCapitals(shortMonths)}(?:\s?\.(?=\s*,?\s*\d))?)`
const dayNumber = r`(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?`
const days = r`(?<day>${dayNumber})(?:\s?[-–]\s?(?<lastDay>${dayNumber}))?`
const year = r`(?<year>[12]\d{3})`
const comma = r`(?:\s*,\s*|\s+)`
const era = r`(?<era>B\.?C\.?E\b|B\.C\.|BC|A\.D\.|AD|CE)`

type Groups = Partial<Record<string, string>>
type Reading = Pick<FoundMention, 'value' | 'name'>

const pad = (number: number, length = 2) => String(number).padStart(length, '0')

/** Names a date's entity by its value, so that all its spellings are one entity. */
const named = (value: string | undefined, name = value): Reading =>
  value === undefined ? {} : { value, name }

function writeDay(year: number | undefined, month: number, day: number): string | undefined {
  const lastDay = new Date(Date.UTC(year ?? 2000, month, 0)).getUTCDate()
  if (month < 1 || month > 12 || day < 1 || day > lastDay) return undefined
  return `${year === undefined ? '-' : pad(year, 4)}-${pad(month)}-${pad(day)}`
}

function readWritten({ day, lastDay, month = '', year }: Groups): Reading {
  const number =
    months.findIndex((name) => name.slice(0, 3).toLowerCase() === month.slice(0, 3).toLowerCase()) + 1
  if (!day) return named(year && `${year}-${pad(number)}`)
  const dayNumbers = (lastDay ? [day, lastDay] : [day]).map((each) => parseInt(each))
  const ends = dayNumbers.map((each) => writeDay(year ? Number(year) : undefined, number, each))
  if (ends.includes(undefined)) return {}
  return named(ends.join('/'), year ? undefined : `${dayNumbers.join('–')} ${months[number - 1]!}`)
}

/** The day and the month may come in either order, so there is a value only if both orders cannot differ. */
function readNumeric({ first, second, year = '' }: Groups): Reading {
  const [a, b] = [Number(first), Number(second)]
  const readings = new Set([writeDay(Number(year), a, b), writeDay(Number(year), b, a)].filter(Boolean))
  return year.length === 4 && readings.size === 1 ? named([...readings][0]) : {}
}

/** ISO 8601 has a year 0, which is 1 BC. */
function readEra({ year = '', era = 'AD' }: Groups): Reading {
  const number = Number(year.replace(',', ''))
  if (!era.startsWith('B')) return named(pad(number, 4), String(number))
  return named(`${number > 1 ? '-' : ''}${pad(number - 1, 4)}`, `${number} BC`)
}

function readCentury({ ordinal = '', era = '' }: Groups): Reading {
  const number = parseInt(ordinal) || ordinals.indexOf(ordinal.toLowerCase()) + 1
  if (era.startsWith('B')) return {}
  const suffix = number > 3 && number < 21 ? 'th' : (['st', 'nd', 'rd'][(number % 10) - 1] ?? 'th')
  return named(`${pad(number - 1)}XX`, `${number}${suffix} century`)
}

/** "1990–91" is two years, but "2005-06" may be a month. */
function readSeason({ year = '', dash, last = '' }: Groups): Reading {
  const next = Number(year.slice(0, 2) + last)
  const end = next > Number(year) ? next : next + 100
  const couldBeMonth = dash === '-' && Number(last) >= 1 && Number(last) <= 12
  if (couldBeMonth) return end - Number(year) > 12 ? named(`${year}-${last}`) : {}
  return named(`${year}/${end}`)
}

const form = (pattern: string, read: (groups: Groups) => Reading) => ({
  pattern: new RegExp(`${leftEdge}(?:${pattern})${rightEdge}`, 'gu'),
  read,
})

/** Each list of forms is tried only on a text that has its cue. Where two forms overlap, the earlier wins. */
const formsByCue = [
  {
    cue: new RegExp(withCapitals([...shortMonths, 'May'])),
    forms: [
      form(r`${days}(?:\s+(?:day\s+)?of\s+|\s+|-)${month}(?:${comma}|-)${year}`, readWritten),
      form(r`${month}\s*(?:the\s+)?${days}${comma}${year}`, readWritten),
      form(r`${month}(?:\s+of\s+|${comma})${year}`, readWritten),
      form(r`${days}(?:\s+of)?\s+${month}`, readWritten),
      form(r`${month}\s+(?:the\s+(?=\d+[a-z]))?${days}`, readWritten),
      form(
        r`(?<=\b(?:[Ii]n|[Ss]ince|[Uu]ntil|[Ll]ast|[Nn]ext|[Tt]his|early|late|[Dd]uring|through|end\sof)\s|mid-)${anyOf(months)}(?!\s\p{Lu}|['’]s)`,
        () => ({}),
      ),
    ],
  },
  {
    cue: /\d[-/.]\d+[-/.]\d/,
    forms: [
      form(
        r`${year}(?<mark>[-/.])(?<month>[01]?\d)\k<mark>(?<day>[0-3]?\d)(?:T[\d:.]+Z?)?`,
        ({ year, month, day }) => named(writeDay(Number(year), Number(month), Number(day))),
      ),
      form(
        r`(?<first>[0-3]?\d)(?<mark>[-/.])(?<second>[0-3]?\d)\k<mark>(?<year>[12]\d{3}|(?<=/)\d\d)`,
        readNumeric,
      ),
    ],
  },
  {
    cue: /[Cc]entury/,
    forms: [
      form(
        r`(?<ordinal>[12]?\d(?:st|nd|rd|th)|${anyOf(ordinals)})(?:\s?-\s?|\s+)[Cc]entury(?:\s+${era})?`,
        readCentury,
      ),
    ],
  },
  {
    cue: /B\.?C|A\.?D|CE/,
    forms: [
      form(r`(?<year>[1-9]\d{0,3}|[1-9],\d{3})\s*${era}`, readEra),
      form(r`A(?:D|\.D\.)\s*(?<year>[1-9]\d{0,3})`, readEra),
    ],
  },
  {
    cue: /\d{4}/,
    forms: [
      // A fiscal quarter or year may begin in any month.
      form(
        r`(?:[QH][1-4]\s|FY\s?|(?:first|second|third|fourth|1st|2nd|3rd|4th)[\s-](?:quarter|half)\s(?:of\s)?)${year}`,
        () => ({}),
      ),
      // "The 1800s" may be a decade or a century.
      form(r`(?<decade>1\d\d|20\d)0['’]?s`, ({ decade = '' }) =>
        decade.endsWith('0') && decade !== '200' ? {} : named(`${decade}X`, `${decade}0s`),
      ),
      form(
        r`(?<year>1\d{3}|20\d\d)(?<dash>[-–/]|\s[-–]\s)(?<last>\d\d)(?![-–]\d|\s+${anyOf(months)})`,
        readSeason,
      ),
    ],
  },
]

export const findDates = (text: string): FoundMention[] =>
  formsByCue
    .flatMap(({ cue, forms }) => (cue.test(text) ? forms : []))
    .flatMap(({ pattern, read }) =>
      [...text.matchAll(pattern)].map((match) => toMention(match, read(match.groups ?? {}))),
    )

const toMention = ({ 0: written, index }: RegExpExecArray, reading: Reading): FoundMention => ({
  start: index,
  end: index + written.length,
  type: 'Date',
  origin: 'tagger',
  ...reading,
})

const loneYear = new RegExp(
  r`${leftEdge}(?:1\d{3}|20\d\d)${rightEdge}|(?<=\b(?:[Ii]n|year)\s)[3-9]\d\d(?=\s?[,.;)](?!\d))`,
  'gu',
)
const leadsToYear = /\b(?:in|since|until|from|during|the|early|late|his|her|its|their)\s$/i
const leadsToCount =
  /\b(?:about|around|over|than|some|nearly|almost|approximately|roughly|least|up to|employs|has|had|with)\s$/i
/** What a number is the name of, with any numbers that are listed before it: "§§ 1302, 1326" or "Form 1040". */
const leadsToCode =
  /(?:(?:\b(?:No|pp?|P|Sec|Art)\.|[#§¶]|\b(?:[Ss]ections?|Rules?|Forms?|Articles?|Room|Suite|Box|ISO|RFC|U\.S\.C\.))\s?(?:\d[\w()]*(?:,|,? and|,? or)\s)*|\b\d{1,3}-)$/
const countedNoun =
  /^\s(?!(?:was|is|as|has|his|its|this|thus)\b)(?:\p{Ll}+s|people|men|women|children|staff)\b/u

/** Numbers that stand alone and read as years. One before a plural, as in "1500 soldiers", may be a count instead. */
export function findYears(text: string): FoundMention[] {
  return [...text.matchAll(loneYear)].flatMap((match) => {
    const { 0: written, index } = match
    const before = text.slice(Math.max(0, index - 30), index)
    const after = text.slice(index + written.length, index + 30)
    const isRecent = Number(written) > 1800 && !written.endsWith('00')
    const isCount =
      countedNoun.test(after) && (leadsToCount.test(before) || !(isRecent || leadsToYear.test(before)))
    const isCode = leadsToCode.test(before) || /^\(\w\)/.test(after)
    return isCount || isCode ? [] : [toMention(match, named(pad(Number(written), 4), written))]
  })
}
