import { FileText, Flag } from 'lucide-react'
import { useLayoutEffect, useRef, useState } from 'react'
import { plural, shift, type Span } from '../../../shared/text.ts'
import type { PairView } from '../../../shared/views/labelling.ts'
import { Badge, Button, MarkedText, SpannedText } from '../../widgets/index.ts'
import { PageButton } from '../common/Citation.tsx'

interface SentenceProps {
  readonly pair: PairView
  readonly inContext: boolean
  readonly highlights: readonly Span[] | undefined
}

/** Past this many characters the type is smaller, so that the sentence fits. */
const long = 260

const fixes = [
  { side: 'first', command: 'label.fixFirst' },
  { side: 'second', command: 'label.fixSecond' },
] as const

/** The pair's sentence. Two sentences stand on lines of their own, with a note of what lies between. */
function PairText({ pair, inContext, highlights = [], room }: SentenceProps & { room: number }) {
  const { across, text, first, second } = pair
  if (!across) return <MarkedText excerpt={pair} highlights={highlights} room={room} />
  const { secondStart, between } = across
  const inSecond = (spans: readonly Span[]) =>
    spans.map((span) => shift(span, -secondStart)).filter(({ start }) => start >= 0)
  return (
    <>
      <SpannedText
        text={text.slice(0, secondStart).replace(/ … $/, ' ')}
        first={first.spans}
        room={room / 2}
        highlights={highlights}
      />
      {between.length > 0 && (
        <span className="sentence-between sentence-context" dir="auto">
          {inContext ? between.join(' ') : `… ${plural(between.length, 'sentence')} between …`}
        </span>
      )}
      <SpannedText
        text={text.slice(secondStart)}
        second={inSecond(second.spans)}
        highlights={inSecond(highlights)}
        room={room / 2}
      />
    </>
  )
}

/** Says what a pronoun or a short name stands for. */
function EntityNames({ pair }: { pair: PairView }) {
  const named = fixes.filter(({ side }) => pair.entities?.[side] !== undefined)
  if (named.length === 0) return null
  return (
    <p className="sentence-entities row muted">
      {named.map(({ side }) => (
        <span key={side}>
          <bdi data-argument={side}>{pair[side].text}</bdi> → <bdi>{pair.entities?.[side]}</bdi>
        </span>
      ))}
    </p>
  )
}

/** How many characters of the pair's text fit in the box. The room shrinks before anything is painted. */
function useRoom({ pairId, text }: PairView, inContext: boolean) {
  const box = useRef<HTMLDivElement>(null)
  const [fitted, setFitted] = useState({ pairId, room: Infinity })
  const room = fitted.pairId === pairId && !inContext ? fitted.room : Infinity
  useLayoutEffect(() => {
    const element = box.current
    const shown = Math.min(room, text.length)
    if (!element || inContext || shown <= long) return undefined
    const fit = () => {
      const { scrollHeight, clientHeight } = element
      if (clientHeight > 0 && scrollHeight > clientHeight + 1)
        setFitted({ pairId, room: shown * Math.min(0.9, (1.2 * clientHeight) / scrollHeight) })
    }
    fit()
    const observer = new ResizeObserver(fit)
    observer.observe(element)
    return () => observer.disconnect()
  }, [pairId, text, inContext, room])
  return { box, room }
}

export function Sentence({ pair, inContext, highlights }: SentenceProps) {
  const { before, after, mark } = pair
  const { box, room } = useRoom(pair, inContext)
  return (
    <section className="sentence" aria-label="Sentence">
      <div className="sentence-tools small">
        <Button variant="ghost" icon={FileText} command="label.document" keyless title="Open the document">
          <span className="truncate">{pair.documentName}</span>
        </Button>
        <PageButton {...pair} command="label.page" />
        {mark.skipped && <Badge>Skipped</Badge>}
        {mark.unsure && (
          <Badge tone="warn">
            <Flag />
            Unsure
          </Badge>
        )}
        <span className="grow truncate muted" title={mark.note}>
          {mark.note}
        </span>
        {fixes.map(({ side, command }) => (
          <Button key={side} variant="ghost" command={command} title={`Fix or reject the ${side} entity`}>
            <span className="truncate" data-argument={side}>
              {pair[side].type || pair[side].text}
            </span>
          </Button>
        ))}
        <Button variant="ghost" command="label.context" aria-pressed={inContext}>
          Context
        </Button>
      </div>
      <div key={pair.pairId} ref={box} className="sentence-body scroll" tabIndex={0}>
        {inContext && (
          <p className="sentence-context" dir="auto">
            {before}
          </p>
        )}
        <p
          className="sentence-text"
          data-pair-id={pair.pairId}
          data-long={pair.text.length > long || undefined}
        >
          <PairText pair={pair} inContext={inContext} highlights={highlights} room={room} />
        </p>
        <EntityNames pair={pair} />
        {inContext && (
          <p className="sentence-context" dir="auto">
            {after}
          </p>
        )}
        {inContext && !before && !after && <p className="small muted">The document has no other sentence.</p>}
      </div>
    </section>
  )
}
