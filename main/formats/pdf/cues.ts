/** What the wording of a line says of its place in the text. */
import { raisedDigits } from '../common/superscripts.ts'
import { unspaced } from '../../language/hyphenation.ts'
import { dangles } from '../../language/lines.ts'
import { getWidth, type Line } from './geometry.ts'

export const bullet = /^(?:[•●○◦▪▫■□‣⁃∙·►▶➢➤✓✔❖◆◇]\s*|[-–—*]\s+)/u
export const enumerator =
  /^(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,5})\)|(?:\d{1,3}|[a-z]|[ivx]{1,5})\.|\[\d{1,3}\])(?=\s|$)/
/** What a footnote begins with. */
export const noteMark = new RegExp(`^(?:[${raisedDigits}]+|[*∗†‡]+)\\s*`)

export const rightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}]/u

const stop = new RegExp(`[.!?:。！？؟।]["'”’»)\\]」』${raisedDigits}]*$`)
export const endsSentence = (text: string): boolean => stop.test(text.slice(-8)) && !dangles(text)

export const startsInLowerCase = (text: string): boolean =>
  /^[("'“‘]?\p{Ll}/u.test(text) && !enumerator.test(text)

/** Whether it is as long as a line of prose is, even in a narrow column. */
export const isLong = (line: Line): boolean => getWidth(line) > 10 * line.size

/** Whether the first word of `next` would have had no room on a line whose column ends at `right`. */
export function isFull(line: Line, next: Line, right: number): boolean {
  const letters = unspaced.test(next.text.charAt(0)) ? 1 : `${next.text} `.indexOf(' ')
  return line.right + (getWidth(next) * (letters + 1)) / next.text.length + 0.5 * line.size > right
}
