import { memo, useLayoutEffect, useRef, useState } from 'react'
import { hull, slice, type Span } from '../../../../shared/text.ts'
import type { ArcView, SentenceView } from '../../../../shared/views/corpus.ts'
import { useApiQuery } from '../../../api/index.ts'
import { segments } from '../../../widgets/segments.ts'
import { SealedBadge } from '../SealedBadge.tsx'
import { draw, type Drawing } from './drawing/draw.ts'
import { getHue, Overlay, type Types } from './drawing/Overlay.tsx'
import { clearSelection, showSelection } from './ranges.ts'

interface PiecesProps {
  readonly sentence: SentenceView
  readonly types: Types
  readonly headId: number | undefined
  readonly cursorId: number | undefined
  /** The entities whose chains are highlighted, in the two colours of a pair. */
  readonly firstEntityId: number | undefined
  readonly secondEntityId: number | undefined
}

/** The text, cut wherever a mention or markup starts or ends. A click on a piece means its shortest mention. */
const Pieces = memo(function Pieces({
  sentence: { text, mentions, markup },
  types,
  headId,
  cursorId,
  firstEntityId,
  secondEntityId,
}: PiecesProps) {
  const length = ({ start, end }: Span) => end - start
  const shortestFirst = mentions.toSorted((a, b) => length(hull(a.spans)) - length(hull(b.spans)))
  const layers: Record<string, readonly Span[]> = {
    ...Object.groupBy(markup, ({ kind }) => kind),
    ...Object.fromEntries(mentions.map(({ id, spans }) => [id, spans] as const)),
  }
  return segments(text.length, layers).map((piece) => {
    const within = shortestFirst.filter(({ id }) => piece.layers.includes(String(id)))
    const ids = within.map(({ id }) => id)
    const styles = piece.layers.filter((layer) => !ids.includes(Number(layer))).join(' ') || undefined
    const [inmost] = within
    const role = ids.some((id) => id === cursorId)
      ? 'cursor'
      : ids.some((id) => id === headId)
        ? 'head'
        : undefined
    const isOf = (entityId: number | undefined) => within.some((mention) => mention.entityId === entityId)
    const chain = isOf(firstEntityId) ? 'first' : isOf(secondEntityId) ? 'second' : undefined
    return inmost ? (
      <span key={piece.start} className="document-room" data-markup={styles}>
        <mark
          data-mention={inmost.id}
          data-mentions={ids.join(' ')}
          data-hue={getHue(types, inmost.type)}
          data-role={role}
          data-chain={chain}
          data-form={inmost.form}
          title={inmost.value ?? (inmost.entityName === inmost.text ? undefined : inmost.entityName)}
        >
          {slice(text, piece)}
        </mark>
      </span>
    ) : (
      <span key={piece.start} data-markup={styles}>
        {slice(text, piece)}
      </span>
    )
  })
})

interface SentenceProps extends PiecesProps {
  readonly current: boolean
  /** Whether the selected relation cites it. */
  readonly isEvidence: boolean
  readonly words: Span | undefined
  readonly lit: readonly number[]
  /** Changes when lines may have broken anew. */
  readonly reflows: number
  readonly onArc: (arc: ArcView) => void
}

export function Sentence({ current, isEvidence, words, lit, reflows, onArc, ...pieces }: SentenceProps) {
  const { sentence, types } = pieces
  const element = useRef<HTMLParagraphElement>(null)
  const relations = useApiQuery('relations.list', {}).data
  const [drawing, setDrawing] = useState<Drawing>()

  useLayoutEffect(() => {
    if (element.current)
      setDrawing(sentence.mentions.length > 0 ? draw(element.current, sentence, relations ?? []) : undefined)
  }, [sentence, relations, reflows])

  useLayoutEffect(() => {
    if (!words || !element.current) return undefined
    showSelection(element.current, words)
    return clearSelection
  }, [sentence, words])

  return (
    <div
      className="document-sentence"
      aria-current={current || undefined}
      data-evidence={isEvidence || undefined}
      data-opens={sentence.opensParagraph || undefined}
    >
      <span className="document-number numeric">{sentence.position + 1}</span>
      <div className="document-lines">
        <p ref={element} dir="auto" data-position={sentence.position}>
          <Pieces {...pieces} />
        </p>
        {drawing && <Overlay drawing={drawing} types={types} lit={lit} onArc={onArc} />}
        {sentence.isSealed && <SealedBadge />}
      </div>
    </div>
  )
}
