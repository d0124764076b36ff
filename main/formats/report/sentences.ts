/** Cuts a sentence where its entities start and end, so that each format can mark them in its own way. */
import { contains } from '../../../shared/text.ts'
import type { MarkedSentence } from '../../../shared/views/report-sections.ts'
import { blankUnprintable } from './columns.ts'

/** Entities are numbered 1 and 2. The lists are in the order in which nested brackets open and close. */
export interface SentencePiece {
  readonly text: string
  readonly within: readonly number[]
  readonly opens: readonly number[]
  readonly closes: readonly number[]
}

export function cutSentence({ text, first, second }: MarkedSentence): SentencePiece[] {
  const spans = [first, second]
    .flatMap((own, index) => own.map(({ start, end }) => ({ start, end, entity: index + 1 })))
    .sort((a, b) => a.start - b.start || b.end - a.end)
  const cuts = [...new Set([0, ...spans.flatMap(({ start, end }) => [start, end]), text.length])].sort(
    (a, b) => a - b,
  )
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index] ?? 0
    const around = spans.filter((span) => contains(span, { start, end }))
    return {
      text: blankUnprintable(text.slice(start, end)),
      within: around.map(({ entity }) => entity),
      opens: around.flatMap((span) => (span.start === start ? span.entity : [])),
      closes: around.flatMap((span) => (span.end === end ? span.entity : [])).reverse(),
    }
  })
}
