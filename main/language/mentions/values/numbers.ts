/** Numbers in English, in digits or in words: how they are matched, and what they come to. */

const r = String.raw

const indexWords = (words: string, getValue: (at: number) => number) =>
  new Map(words.split(/\s+/).map((word, at) => [word, getValue(at)]))

const small = indexWords(
  `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
   nineteen`,
  (at) => at + 1,
)
const tens = indexWords('twenty thirty forty fifty sixty seventy eighty ninety', (at) => 10 * at + 20)

/** The power of ten that each word or abbreviation multiplies by. */
const scales = new Map(
  Object.entries({ hundred: 2, thousand: 3, lakh: 5, million: 6, crore: 7, billion: 9, trillion: 12 }),
)
const shortScales = new Map(
  Object.entries({ k: 3, m: 6, mn: 6, mln: 6, b: 9, bn: 9, bln: 9, tn: 12, trn: 12 }),
)

/** A pattern for any of the words, the longest first. */
export const anyOf = (words: Iterable<string>): string =>
  `(?:${[...words]
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[$.]/g, r`\$&`).replaceAll(' ', r`\s+`))
    .join('|')})`

const eitherCase = (words: Iterable<string>) =>
  anyOf([...words].flatMap((word) => [word, word[0]!.toUpperCase() + word.slice(1)]))

/** Neither a word nor a number goes on before, or after, these. */
export const leftEdge = r`(?<![\p{L}\p{N}_]|\d[.,:/])`
export const rightEdge = r`(?![\p{L}\p{N}_]|[.,:/]\d)`

export const digits = r`(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(?:\.\d{1,9})?`
export const scale = r`(?:(?:\s*-\s*|\s*)${eitherCase(scales.keys())}\b){1,2}`
export const shortScale = r`\s?${anyOf([...shortScales.keys(), 'K', 'M', 'MM', 'B', 'Bn'])}\b`

const belowHundred = r`(?:${eitherCase(tens.keys())}(?:(?:\s?-\s?|\s)${eitherCase([...small.keys()].slice(0, 9))})?|${eitherCase(small.keys())})\b`
const scaleWord = r`\s+${eitherCase(scales.keys())}\b`
export const inWords = r`(?:${belowHundred}|(?:[Hh]alf\s+)?[Aa](?=${scaleWord}))(?:(?:${scaleWord}){1,2}(?:\s+(?:and\s+)?${belowHundred})?){0,4}`

/** What a text that the patterns above matched comes to: "1,200", "2.5bn" or "two hundred and six". */
export function readNumber(text: string): number {
  let [total, group] = [0, 0]
  for (const [word] of text.toLowerCase().matchAll(/[\d.,]+|\p{L}+/gu)) {
    const power = scales.get(word) ?? shortScales.get(word === 'mm' ? 'm' : word)
    if (power === undefined) {
      if (word === 'a') group ||= 1
      else if (word === 'half') group = 0.5
      else if (word !== 'and') group += small.get(word) ?? tens.get(word) ?? Number(word.replaceAll(',', ''))
    } else if (power === 2) group = shiftPoint(group, power)
    else if (shiftPoint(1, power) > total) [total, group] = [shiftPoint(total + group, power), 0]
    else [total, group] = [total + shiftPoint(group, power), 0]
  }
  return total + group
}

/** Multiplies by a power of ten, without the rounding error of 4.1 × 1e6. */
const shiftPoint = (number: number, power: number) => Number((number * 10 ** power).toPrecision(15))
