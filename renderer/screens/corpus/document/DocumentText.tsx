import { useEffect, useReducer, useState, type MouseEvent, type RefObject } from 'react'
import type { DocumentRelation } from '../../../../shared/views/document-relations.ts'
import type { Types } from './drawing/Overlay.tsx'
import { clearSelection, readSelection } from './ranges.ts'
import { alongArc } from './selection.ts'
import { Sentence } from './Sentence.tsx'
import { sentenceHeight, type Reader } from './useReader.ts'
import { snapToWords } from './words.ts'

/** Counts the events after which lines break differently: a new size, and a font's arrival. */
function useReflows(scroller: RefObject<HTMLElement | null>): number {
  const [reflows, reflow] = useReducer((count: number) => count + 1, 0)
  useEffect(() => {
    const observer = new ResizeObserver(reflow)
    if (scroller.current) observer.observe(scroller.current)
    document.fonts.addEventListener('loadingdone', reflow)
    return () => {
      observer.disconnect()
      document.fonts.removeEventListener('loadingdone', reflow)
    }
  }, [scroller])
  return reflows
}

function numberUnder({ target }: MouseEvent, name: 'mention' | 'index'): number | undefined {
  const bearer = target instanceof Element ? target.closest<HTMLElement>(`[data-${name}]`) : null
  return bearer ? Number(bearer.dataset[name]) : undefined
}

interface DocumentTextProps {
  readonly reader: Reader
  readonly types: Types
  /** The relation that is selected in the list. */
  readonly relation: DocumentRelation | undefined
}

export function DocumentText({ reader, types, relation }: DocumentTextProps) {
  const { scroller, virtualizer, rows, sentenceAt, selection, subject, held, select, reveal } = reader
  const { cursor } = selection
  const [hovered, setHovered] = useState<number>()
  const reflows = useReflows(scroller)
  const selected =
    subject.kind === 'pair'
      ? [subject.first, subject.second]
      : subject.kind === 'mention'
        ? [subject.mention]
        : []
  const [firstEntityId, secondEntityId] =
    selected.length > 0 ? selected.map(({ entityId }) => entityId) : [relation?.headId, relation?.tailId]
  const lit =
    hovered === undefined || selected.some(({ id }) => id === hovered)
      ? selected.map(({ id }) => id)
      : [hovered]

  /** A first click on a mention makes it the head, and a second on another makes that the tail. */
  function point(event: MouseEvent) {
    if (event.target instanceof Element && event.target.closest('.document-arc')) return
    const head = held && subject.kind !== 'pair' ? selection.head : undefined
    const dragged = readSelection()
    const words = dragged && snapToWords(sentenceAt(dragged.position)?.text ?? '', dragged.span)
    const [position, mentionId] = [numberUnder(event, 'index'), numberUnder(event, 'mention')]
    if (words) select({ head, cursor: { position: dragged.position, words } })
    else if (position === undefined) return
    else if (mentionId === undefined) select({ cursor: { position } })
    else select({ head: head ?? { position, mentionId }, cursor: { position, mentionId } })
  }

  return (
    <div
      ref={scroller}
      className="document-text scroll"
      role="region"
      aria-label="Text"
      tabIndex={0}
      onMouseDown={({ detail, shiftKey, button }) => {
        if (button === 0 && detail === 1 && !shiftKey) clearSelection()
      }}
      onMouseUp={point}
      onMouseOver={(event) => setHovered(numberUnder(event, 'mention'))}
      onMouseLeave={() => setHovered(undefined)}
    >
      <div className="corpus-rows" style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const sentence = sentenceAt(index)
          const here = cursor?.position === index ? cursor : undefined
          const opensPage =
            sentence?.page !== undefined &&
            sentence.page !== (index === 0 ? 0 : (sentenceAt(index - 1) ?? sentence).page)
          return sentence ? (
            <div key={index} ref={virtualizer.measureElement} data-index={index} style={{ top: start }}>
              {opensPage && <p className="document-page">Page {sentence.page}</p>}
              <Sentence
                {...{ sentence, types, lit, reflows, firstEntityId, secondEntityId }}
                isEvidence={relation?.isCited === true && relation.evidence.includes(index)}
                current={here !== undefined}
                words={here?.words}
                cursorId={here?.mentionId}
                headId={held?.id}
                onArc={(arc) => reveal(alongArc(arc, index))}
              />
            </div>
          ) : (
            <div
              key={`unread ${index}`}
              className="document-unread"
              style={{ top: start, height: sentenceHeight }}
            />
          )
        })}
      </div>
    </div>
  )
}
