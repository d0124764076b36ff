import { useState } from 'react'
import { slice, type Span } from '../../shared/text.ts'
import type { Excerpt } from '../../shared/views/labelling.ts'
import { chooseCuts } from './elision.ts'
import { segments } from './segments.ts'
import './marks.css'

interface SpannedTextProps {
  readonly text: string
  readonly first?: readonly Span[]
  readonly second?: readonly Span[]
  /** Words to draw the eye to: a search's matches, or the evidence for a suggestion. */
  readonly highlights?: readonly Span[]
  /** About how many characters to show. A text with an argument is elided to `listRoom` unless this says otherwise. */
  readonly room?: number
  /** What eliding must keep, where that is not the arguments. */
  readonly anchors?: readonly Span[]
}

/** About four lines of a side panel. */
const listRoom = 220

/** Text with spans marked. It is only ever rendered as text, and takes its direction from its script. A click on an ellipsis shows all of it. */
export function SpannedText({
  text,
  first = [],
  second = [],
  highlights = [],
  ...elision
}: SpannedTextProps) {
  const [opened, setOpened] = useState<string>()
  const { anchors = [...first, ...second], room = anchors.length > 0 ? listRoom : Infinity } = elision
  const cut = opened === text ? [] : chooseCuts(text, anchors, room)
  const pieces = segments(text.length, { first, second, highlight: highlights, cut })
  return (
    <span className="marked-text" dir="auto">
      {pieces.map((piece) => {
        if (piece.layers.length === 0) return slice(text, piece)
        if (!piece.layers.includes('cut'))
          return (
            <mark key={piece.start} data-mark={piece.layers.join(' ')}>
              {slice(text, piece)}
            </mark>
          )
        const omitted = cut.find(({ start }) => start === piece.start)
        return (
          omitted && (
            <span
              key={piece.start}
              className="elision"
              title={slice(text, omitted)}
              onClick={(event) => {
                event.stopPropagation()
                setOpened(text)
              }}
            >
              {' … '}
            </span>
          )
        )
      })}
    </span>
  )
}

interface MarkedTextProps extends Pick<SpannedTextProps, 'highlights' | 'room'> {
  readonly excerpt: Pick<Excerpt, 'text' | 'first' | 'second'>
  /** Exchanges the two marks, so that a head which comes second looks like every other head in a list. */
  readonly swapped?: boolean
}

/** An excerpt with its two arguments marked. */
export function MarkedText({ excerpt: { text, first, second }, swapped, ...rest }: MarkedTextProps) {
  const [one, other] = swapped ? [second, first] : [first, second]
  return <SpannedText text={text} first={one.spans} second={other.spans} {...rest} />
}
