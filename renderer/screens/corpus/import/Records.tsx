import { contains, slice, type Span } from '../../../../shared/text.ts'
import type { PreviewRecord } from '../../../../shared/views/corpus.ts'
import { SpannedText } from '../../../widgets/index.ts'
import { segments } from '../../../widgets/segments.ts'

/** The characters that are kept on each side of a mention, so that a sentence's arcs fit on one line. */
const kept = 14

function shorten(words: string, isFirst: boolean, isLast: boolean): string {
  if (words.length <= 3 * kept) return words
  const [opening, closing] = [
    words.slice(0, kept).replace(/ \S*$/, ''),
    words.slice(-kept).replace(/^\S* /, ''),
  ]
  return `${isFirst ? '' : opening} … ${isLast ? '' : closing}`.toWellFormed()
}

/** Gives each arc the lowest level at which it passes above the shorter ones. */
function stack<T extends Span>(arcs: readonly T[]): (T & { level: number })[] {
  const stacked: (T & { level: number })[] = []
  for (const arc of arcs.toSorted((a, b) => a.end - a.start - (b.end - b.start))) {
    const below = stacked.filter(
      ({ start, end }) => (start < arc.end && arc.start < end) || start === arc.start,
    )
    stacked.push({ ...arc, level: Math.max(0, ...below.map(({ level }) => level)) + 1 })
  }
  return stacked
}

/** The text is a row of a grid, and each piece takes two columns, so that an arc can start from the middle of one. */
function Arcs({ record: { text, mentions, arcs } }: { record: PreviewRecord }) {
  const getSpans = (at = -1) => mentions.filter((_, position) => position === at)
  const pieces = segments(text.length, {
    first: getSpans(arcs[0]?.head),
    second: getSpans(arcs[0]?.tail),
    other: mentions,
  })
  const findLine = (at: number) =>
    2 * pieces.findIndex((piece) => getSpans(at).some((span) => contains(span, piece))) + 2
  const quote = (at: number) =>
    getSpans(at)
      .map((span) => slice(text, span))
      .join()
  const drawn = stack(
    arcs.map(({ head, tail, label }) => {
      const [from, to] = [findLine(head), findLine(tail)]
      const name = label ?? 'unlabelled'
      return {
        start: Math.min(from, to),
        end: Math.max(from + Number(from === to), to),
        isBack: to < from,
        name,
        reading: `${quote(head)}, ${name}, ${quote(tail)}`,
      }
    }),
  )
  const levels = Math.max(...drawn.map(({ level }) => level))
  return (
    <div className="import-arcs marked-text" style={{ gridTemplateRows: `repeat(${levels}, 16px) auto` }}>
      {drawn.map(({ start, end, level, isBack, name, reading }, index) => (
        <span
          key={index}
          role="img"
          aria-label={reading}
          data-arrow={isBack ? 'start' : 'end'}
          style={{ gridArea: `${levels - level + 1} / ${start} / ${levels + 1} / ${end}` }}
        >
          <span>{name}</span>
        </span>
      ))}
      {pieces.map(({ layers, ...piece }, index) => (
        <div key={piece.start} style={{ gridArea: `${levels + 1} / ${2 * index + 1} / auto / span 2` }}>
          {layers.length === 0 ? (
            shorten(slice(text, piece), index === 0, index === pieces.length - 1)
          ) : (
            <mark data-mark={layers.filter((layer) => layer !== 'other').join(' ') || 'highlight'}>
              {slice(text, piece)}
            </mark>
          )}
          <small>{mentions.find(({ start }) => start === piece.start)?.type}</small>
        </div>
      ))}
    </div>
  )
}

export function Records({ records }: { records: readonly PreviewRecord[] }) {
  return (
    <ul className="corpus-box import-records" aria-label="First records">
      {records.map((record, index) =>
        record.arcs.length > 0 ? (
          <li key={index} className="scroll" tabIndex={0} title={record.text}>
            <Arcs record={record} />
          </li>
        ) : (
          <li key={index}>
            <p>
              <SpannedText text={record.text} highlights={record.mentions} />
            </p>
          </li>
        ),
      )}
    </ul>
  )
}
