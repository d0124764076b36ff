/** Raised numbers, which are exponents in one place and the marks of footnotes or citations in another. */

export const raisedDigits = '⁰¹²³⁴⁵⁶⁷⁸⁹'

/** Whether raised text is a number, or a list or range of numbers. */
export const isNumeric = (text: string): boolean => /^[\d\s,–−-]+$/.test(text) && /\d/.test(text)

export const raiseDigits = (text: string): string =>
  text.replace(/\d/g, (digit) => raisedDigits.charAt(Number(digit)))

/** Writes a number in raised characters, so that 10⁶ does not become 106. */
export const raiseNumber = (text: string): string =>
  raiseDigits(text.replace(/\s/g, '')).replace(/[–−-]/g, '⁻')

/** `before` is the few characters before a raised number. After a unit, a variable or 10, that is an exponent. */
export const isBase = (before: string): boolean =>
  before.endsWith('⁻') || /(?:^|[\s\d/(×])(?:[kcmµμn]?m|ft|10|\p{L})$/u.test(before)

/** After a word, a symbol such as COX1, punctuation or a year, it cites something. */
export const takesCitation = (before: string): boolean =>
  !isBase(before) &&
  /(?:\p{L}{3}|\p{Lu}{2}\d|\p{Lo}|[.,;:!?”’"。，]|\D\)|\b(?:1[5-9]|20)\d\d\)?)$/u.test(before)
