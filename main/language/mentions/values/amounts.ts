/** Amounts of money, percentages, measures and plain numbers. A value is the amount, then its currency or unit. */
import { squeeze } from '../../../../shared/text.ts'
import type { FoundMention } from '../sentence.ts'
import { anyOf, digits, inWords, leftEdge, readNumber, rightEdge, scale, shortScale } from './numbers.ts'
import { currencyNames, currencySigns, units } from './units.ts'

const r = String.raw

const sign = anyOf(currencySigns.keys())
const minus = r`(?<minus>(?<![^\s(])[-−])?`
const number = r`(?:(?<low>${digits})(?:\s?[–—]\s?|-|\s-\s))?(?<high>${digits})`
const per = r`(?:\s?/\s?(?:kg|m2|m²|[dm]?[lL]|day|d|h|hr|min|s)\b){0,2}`
const ending = r`(?![\p{L}\p{N}_])`

const signed = new RegExp(
  r`${leftEdge}${minus}(?<sign>${sign})\s?(?:(?<low>${digits})\s?[-–—]\s?${sign}?)?(?<high>${digits})(?<scale>${scale}|${shortScale})?${rightEdge}`,
  'gu',
)
const counted = new RegExp(
  r`${leftEdge}(?:${minus}${number}(?<scale>${scale}|\s?(?:bn|mn|bln|mln)\b|m(?=\s+${anyOf(currencyNames.keys())}))?|(?<words>${inWords}))` +
    r`(?:(?:\s*|\s?-\s?)(?:(?<currency>${anyOf(currencyNames.keys())})(?!\s?\d)|(?<unit>${anyOf(units.keys())})(?<per>${per}))${ending}|${rightEdge})`,
  'gu',
)

/** In "$5 to $10 million", the first amount may or may not share the scale of the second. */
const laterScale = new RegExp(r`^\s+(?:to|and|or)\s+${sign}?${digits}(?:${scale}|${shortScale})`, 'u')
const speaksOfMoney =
  /\b(?:costs?|worth|pa(?:y|id)|prices?|fined?|profits?|revenues?|sales|income|salary|deal|fortune|debts?)\b/

/** A number that labels something, or is part of a code or a fraction, and counts nothing. */
const labelBefore =
  /(?:\b(?:No|Nos|pp?|[Vv]ols?|[Ff]ig|[Cc]h|ed|v)\s?\.|\b(?:pages?|[Ff]igure|[Tt]able|[Cc]hapter|[Ss]ection|[Vv]ersion|[Vv]olume|number|top|ISBN)|[#§[^]|\d['’′]|[\p{L}\p{N}][-–/+]|\p{L}\.(?=$))\s?$/u
const labelAfter =
  /^(?:\s?[\]:]|[-–/]\d|-\p{Lu}|\s?[ap]\.?m\b|\s?(?:o['’]clock|[AP]M\b)|\s?['’′"]\s?[\ds]|[\s-]+(?:hal(?:f|ves)|thirds?|quarters|fourths?|fifths?|tenths?)\b)/u

type Groups = Partial<Record<string, string>>

function toMention(match: RegExpExecArray, type: string, unit: string | undefined): FoundMention {
  const { minus, low, high, scale = '', words }: Groups = match.groups!
  const end = match.index + match[0].length
  const ends = words
    ? [readNumber(words)]
    : [low, high].flatMap((part) => (part ? readNumber(`${part} ${scale}`) : []))
  const isUnclear =
    !scale && !match.groups!.unit && ends[0]! < 1000 && laterScale.test(match.input.slice(end, end + 40))
  const amount = `${minus ? '-' : ''}${ends.join('–')}`
  return {
    start: match.index,
    end,
    type,
    origin: 'tagger',
    ...(!isUnclear && { value: unit ? `${amount} ${unit}` : amount }),
  }
}

function isCount({ 0: written, index, input, groups }: RegExpExecArray): boolean {
  const [before, after] = [
    input.slice(Math.max(0, index - 24), index),
    input.slice(index + written.length, index + written.length + 12),
  ]
  const isListNumber = index < 3 && /^\s?[.)]/.test(after)
  const isBracketed = /\(\s?$/.test(before) && /^\s?\)/.test(after) && written.length < 3
  const isScore = groups!.low !== undefined && readNumber(groups!.low) >= readNumber(groups!.high!)
  // "One" is more often a pronoun than a count.
  const isOther = /^(?:[Oo]ne$|0\d|\d{8})/.test(written) || !/\p{L}/u.test(input)
  // "Route 66" and "the Big Four" are names, whether or not the tagger knows them.
  const isInName = /\p{L}/u.test(before) && (/^\p{Lu}/u.test(written) || /\s\p{Lu}\p{L}*\s$/u.test(before))
  return !(
    isListNumber ||
    isBracketed ||
    isScore ||
    isOther ||
    isInName ||
    labelBefore.test(before) ||
    labelAfter.test(after)
  )
}

export interface Amounts {
  /** Those with a currency, a unit or a scale. */
  readonly measured: FoundMention[]
  readonly plain: FoundMention[]
}

export function findAmounts(text: string): Amounts {
  const amounts: Amounts = { measured: [], plain: [] }
  for (const match of /\d/.test(text) ? text.matchAll(signed) : [])
    amounts.measured.push(toMention(match, 'Money', currencySigns.get(squeeze(match.groups!.sign!))))
  for (const match of text.matchAll(counted)) {
    const { currency, unit, per = '', scale, words }: Groups = match.groups!
    const normal = unit && units.get(squeeze(unit))
    // "One day" and "one second" tell a story more often than they measure.
    if (/^one$/i.test(words ?? '') && /^(?:day|second)$/.test(unit ?? '')) continue
    // The letter of "in 1820 V. left" is an initial.
    if (/^[A-Z]$/.test(unit ?? '') && /^\.\s*\p{L}/u.test(text.slice(match.index + match[0].length))) continue
    if (currency) amounts.measured.push(toMention(match, 'Money', currencyNames.get(squeeze(currency))))
    else if (normal === 'pounds' && speaksOfMoney.test(text))
      amounts.measured.push(toMention(match, 'Money', 'GBP'))
    else if (normal) amounts.measured.push(toMention(match, 'Quantity', normal + per.replace(/\s/g, '')))
    else if (scale) amounts.measured.push(toMention(match, 'Quantity', undefined))
    else if (isCount(match)) amounts.plain.push(toMention(match, 'Quantity', undefined))
  }
  return amounts
}
