/** Choosing what to leave out of a long text, so that the spans which matter show. */
import { byPosition, type Span } from '../../shared/text.ts'

/** An ellipsis in place of fewer characters would save nothing. */
const shortestCut = 24
/** A cut moves at most this far to fall between words. */
const longestWord = 16

/**
 * The stretches to leave out, so that about `room` characters remain. The anchors stay whole. The words between two of
 * them say most about a relation, so twice as many are kept there as before the first or after the last.
 */
export function chooseCuts(text: string, anchors: readonly Span[], room: number): Span[] {
  if (text.length <= room) return []
  const gaps: Span[] = []
  let reached = 0
  for (const { start, end } of anchors.toSorted(byPosition)) {
    if (start > reached) gaps.push({ start: reached, end: start })
    reached = Math.max(reached, end)
  }
  gaps.push({ start: reached, end: text.length })

  const cutWith = (margin: number) =>
    gaps.flatMap(({ start, end }) => {
      const [opens, closes] = [start === 0 && anchors.length > 0, end === text.length]
      const kept = opens || closes ? margin : 2 * margin
      const cut = { start: opens ? 0 : start + kept, end: closes ? end : end - kept }
      return cut.end - cut.start >= shortestCut ? cut : []
    })
  const countLeft = (cuts: readonly Span[]) =>
    cuts.reduce((left, { start, end }) => left - (end - start), text.length)
  let margin = room
  while (margin > longestWord && countLeft(cutWith(margin)) > room) margin = Math.floor(0.9 * margin)
  return cutWith(margin).map(({ start, end }) => ({
    start: start === 0 ? 0 : findBreak(text, start, -1),
    end: end === text.length ? end : findBreak(text, end, 1),
  }))
}

/** The nearest place beside a space, looking in one direction. Where there is none, a place between two characters. */
function findBreak(text: string, from: number, step: -1 | 1): number {
  for (let at = from; Math.abs(at - from) < longestWord - 1; at += step)
    if (/\s/.test(text.charAt(step < 0 ? at : at - 1))) return at
  return /[\uDC00-\uDFFF]/.test(text.charAt(from)) ? from + step : from
}
