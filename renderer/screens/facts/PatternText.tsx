import type { PatternView } from '../../../shared/views/facts.ts'
import './pattern-text.css'

const slots: Readonly<Record<string, string>> = { HEAD: 'first', X: 'first', TAIL: 'second', Y: 'second' }

const markSlots = (text: string) =>
  text.split(/(HEAD|TAIL|^X(?= )|(?<= )Y$)/).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <b key={index} data-argument={slots[piece]}>
        {piece}
      </b>
    ),
  )

/** A rule or a path, with its slots marked. */
export function SlottedText({ text }: { text: string }) {
  return (
    <span className="pattern-text">
      <code>{markSlots(text)}</code>
    </span>
  )
}

/** A rule as it was typed, and any other pattern in words. */
export function PatternText({ pattern, definition }: Pick<PatternView, 'pattern' | 'definition'>) {
  return definition.kind === 'rule' ? (
    <SlottedText text={pattern} />
  ) : (
    <span className="pattern-text">{markSlots(pattern)}</span>
  )
}
