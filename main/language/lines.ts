/**
 * Decides which line breaks end a sentence. Hard-wrapped text breaks a line when the next word will not fit, so once
 * its width is known, a break after a full line counts as a space. Any other break is deliberate: it ends a heading, a
 * list item or a sentence, unless the words on its two sides clearly continue each other.
 */
import { getAbbreviation } from './abbreviations.ts'

interface LineBreak {
  readonly at: number
  readonly line: string
  readonly next: string
}

/** With fewer line breaks than this, their statistics do not show how a text was formatted. */
const fewBreaks = 8

const endsInStop = (line: string) => /[.!?]["'”’)\]_* ]*$/.test(line.slice(-6))
const startsInLowerCase = (line: string) => /^\s*[("'“‘_]*\p{Ll}(?!\p{Lu})/u.test(line)
const isListItem = (line: string) => /^\s*(?:[-*+•‣◦▪–]|\d{1,3}[.)]|#{1,6})\s/.test(line)
const isRule = (line: string) => /^\s*[-=*_~#]{3}[-=*_~#\s]*$/.test(line)

/** Whether a line ends where no sentence or heading does. */
export function dangles(line: string): boolean {
  const tail = line.slice(-12)
  if (/(?:[,&(]|\p{L}-|\s(?:the|an?|of|and|or|by|in|at|to|for|from|with|was|is|his|her))$/u.test(tail))
    return true
  return getAbbreviation(/([\p{L}.]+)\.$/u.exec(tail)?.[1] ?? '') === 'leading'
}

const runsOn = ({ line, next }: LineBreak) => dangles(line) || (startsInLowerCase(next) && !endsInStop(line))

/** The offsets at which a blank line or a deliberate line break ends a sentence, in ascending order. */
export function lineEnds(text: string): number[] {
  const breaks = lineBreaks(text)
  const inner = breaks.filter(({ line, next }) => line && next)
  const width = wrapWidth(inner, endsInStop(text.trimEnd()))
  const uncased =
    width === undefined &&
    inner.length >= fewBreaks &&
    inner.filter(({ next }) => startsInLowerCase(next)).length > 0.8 * inner.length

  const inRecords = new Set(
    width === undefined
      ? []
      : paragraphs(breaks)
          .filter((own) => isRecord(own, width))
          .flat(),
  )

  function ends(lineBreak: LineBreak): boolean {
    const { line, next } = lineBreak
    if (!line || !next) return line !== ''
    if (uncased || inRecords.has(lineBreak) || isRule(line) || isRule(next)) return true
    const wrapped = width !== undefined && isFull(lineBreak, width)
    if (isListItem(next)) return !wrapped || isListItem(line) || /^\s*[*•]/.test(next) || /[.:;]$/.test(line)
    return !wrapped && !runsOn(lineBreak)
  }
  return breaks.filter(ends).map(({ at }) => at)
}

function lineBreaks(text: string): LineBreak[] {
  const breaks: LineBreak[] = []
  let [from, at] = [0, -1]
  let line = ''
  for (const match of text.matchAll(/\r\n|[\n\r\f\u2028\u2029]|$/g)) {
    const next = text.slice(from, match.index).trimEnd()
    if (at >= 0) breaks.push({ at, line, next })
    line = next
    at = match.index
    from = at + match[0].length
  }
  return breaks
}

/** Groups the line breaks by paragraph. */
function paragraphs(breaks: readonly LineBreak[]): LineBreak[][] {
  const runs: LineBreak[][] = [[]]
  for (const lineBreak of breaks) {
    if (lineBreak.line && lineBreak.next) runs.at(-1)!.push(lineBreak)
    else runs.push([])
  }
  return runs
}

/**
 * Whether a paragraph is a record, such as an address or a catalogue entry: no line continues into the next, and some
 * are short. A full line there is not a wrapped one. The first line is ignored, since it may be a heading.
 */
const isRecord = (breaks: readonly LineBreak[], width: number) =>
  !breaks.some(runsOn) && breaks.slice(1).some((lineBreak) => !isFull(lineBreak, width))

/**
 * Estimates the wrapping width as the median length of the lines that continue into the next. Undefined if their
 * lengths vary too much for wrapped text.
 */
function wrapWidth(breaks: readonly LineBreak[], isProse: boolean): number | undefined {
  const short = isProse && breaks.length < fewBreaks
  const evidence = breaks.filter((lineBreak) => runsOn(lineBreak) || (short && isUnfinished(lineBreak)))
  if (evidence.length === 0 || evidence.length < 0.05 * breaks.length) return undefined
  const lengths = Uint32Array.from(evidence, ({ line }) => line.length).sort()
  const quantile = (share: number) => lengths[Math.floor(share * lengths.length)]!
  return quantile(0.25) >= 0.8 * quantile(0.75) && quantile(0.5) >= 20 ? quantile(0.5) : undefined
}

const isUnfinished = ({ line, next }: LineBreak) =>
  line.length >= Math.max(30, 0.75 * next.length) && !endsInStop(line)

function isFull({ line, next }: LineBreak, width: number): boolean {
  const nextWord = /\S+/.exec(next)![0]
  return line.length + 1 + nextWord.length >= 0.85 * width && line.length <= 1.5 * width
}
