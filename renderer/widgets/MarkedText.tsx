import { slice, type Span } from '../../shared/text.ts'
import type { Excerpt } from '../../shared/views/labelling.ts'
import { segments } from './segments.ts'
import './marks.css'

interface SpannedTextProps {
  readonly text: string
  readonly first?: readonly Span[]
  readonly second?: readonly Span[]
  /** Words to draw the eye to: a search's matches, or the evidence for a suggestion. */
  readonly highlights?: readonly Span[]
}

/** Text with spans marked. It is only ever rendered as text, and takes its direction from its script. */
export function SpannedText({ text, first = [], second = [], highlights = [] }: SpannedTextProps) {
  return (
    <span className="marked-text" dir="auto">
      {segments(text.length, { first, second, highlight: highlights }).map((segment) =>
        segment.layers.length === 0 ? (
          slice(text, segment)
        ) : (
          <mark key={segment.start} data-mark={segment.layers.join(' ')}>
            {slice(text, segment)}
          </mark>
        ),
      )}
    </span>
  )
}

interface MarkedTextProps extends Pick<SpannedTextProps, 'highlights'> {
  readonly excerpt: Pick<Excerpt, 'text' | 'first' | 'second'>
  /** Exchanges the two marks, so that a head which comes second looks like every other head in a list. */
  readonly swapped?: boolean
}

/** An excerpt with its two arguments marked. */
export function MarkedText({ excerpt: { text, first, second }, swapped, highlights }: MarkedTextProps) {
  const [one, other] = swapped ? [second, first] : [first, second]
  return <SpannedText text={text} first={one.spans} second={other.spans} highlights={highlights} />
}
