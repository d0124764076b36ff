import { useLayoutEffect, useRef, useState } from 'react'
import type { DocumentView } from '../../../../shared/views/documents.ts'
import { useRows } from '../useRows.ts'
import { mentionAt, getSubject, type Cursor, type Selection } from './selection.ts'
import { reach, useSentences } from './useSentences.ts'

export const sentenceHeight = 56

/**
 * The state of an open document: the sentences in view, and the selection, which is kept when it scrolls out of view.
 */
export function useReader(document: DocumentView, start: number | undefined) {
  const { scroller, virtualizer, rows } = useRows(document.sentences, sentenceHeight)
  const [selection, select] = useState<Selection>(start === undefined ? {} : { cursor: { position: start } })
  const { cursor, head } = selection
  const positions = [rows[0]?.index, rows.at(-1)?.index, cursor?.position, head?.position]
  const sentenceAt = useSentences(
    document,
    positions.filter((position) => position !== undefined),
  )

  // A scroll waits for the sentences around its goal, whose heights decide where that is.
  const goal = useRef(start)
  useLayoutEffect(() => {
    const position = goal.current
    if (position === undefined) return
    const edges = [Math.max(position - reach, 0), Math.min(position + reach, document.sentences - 1)]
    if (!edges.every((edge) => sentenceAt(edge))) return
    goal.current = undefined
    const near = rows.some(({ index }) => index === position) && position !== start
    virtualizer.scrollToIndex(position, { align: near ? 'auto' : 'center' })
  })

  /** Selects, and scrolls to the cursor. */
  function reveal(next: Selection) {
    goal.current = next.cursor?.position
    select(next)
  }

  /** Where a key moves from: the cursor or, once that is scrolled out of sight, the top of the view. */
  function origin(): Cursor {
    const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {}
    const inSight = cursor && cursor.position >= startIndex - 1 && cursor.position <= endIndex + 1
    return cursor && (inSight || goal.current !== undefined) ? cursor : { position: startIndex }
  }

  const subject = getSubject(sentenceAt, selection)
  const held = mentionAt(sentenceAt, head)
  return {
    document,
    scroller,
    virtualizer,
    rows,
    sentenceAt,
    selection,
    subject,
    held,
    select,
    reveal,
    origin,
  }
}

export type Reader = ReturnType<typeof useReader>
