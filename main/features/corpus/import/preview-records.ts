/** A record as the import dialog shows it: a stretch of its text, with the mentions and arcs that lie there. */
import type { DocumentRecord } from '../../../../shared/corpus.ts'
import { contains, hull, shift, slice, type Span } from '../../../../shared/text.ts'
import type { PreviewRecord } from '../../../../shared/views/corpus.ts'

const atMost = { characters: 400, context: 150, arcs: 6 }

export function previewFact(head: string, relation: string, tail: string): PreviewRecord {
  const text = `${head} … ${tail}`
  const mentions = [
    { start: 0, end: head.length, type: '' },
    { start: text.length - tail.length, end: text.length, type: '' },
  ]
  return { text, mentions, arcs: [{ head: 0, tail: 1, label: relation }] }
}

/**
 * The stretch around the first pair, or else the start of the text. If an encoding was chosen, it is the first place
 * where encodings differ, so that the user can check the choice.
 */
function chooseStretch(text: string, firstPair: Span | undefined, encoding: string | undefined): Span {
  const telling = firstPair?.start ?? text.search(encoding === undefined ? /\S/ : /\P{ASCII}/u)
  const start = telling > atMost.context ? telling - atMost.context : Math.max(0, text.search(/\S/))
  const end = Math.max(start + atMost.characters, (firstPair?.end ?? 0) + atMost.context)
  return { start, end: Math.min(end, start + 5 * atMost.characters) }
}

export function previewDocument({ text, mentions, pairs }: DocumentRecord, encoding?: string): PreviewRecord {
  const all = mentions.map(({ spans, type }) => ({ ...hull(spans), type }))
  const [first] = pairs
  const stretch = chooseStretch(
    text,
    first && hull([first.e1, first.e2].flatMap((at) => all[at] ?? [])),
    encoding,
  )
  const shown = all.filter((mention) => contains(stretch, mention))
  const positions = new Map(shown.map((mention, at) => [mention as Span | undefined, at]))
  const arcs = pairs.flatMap(({ e1, e2, labels }) => {
    const [from, to] = [positions.get(all[e1]), positions.get(all[e2])]
    if (from === undefined || to === undefined) return []
    if (labels.length === 0) return [{ head: from, tail: to, label: null }]
    const adjudications = labels.filter(({ adjudicated }) => adjudicated)
    return (adjudications.length > 0 ? adjudications : labels).map(
      ({ relation, reversed }): PreviewRecord['arcs'][number] => ({
        head: reversed ? to : from,
        tail: reversed ? from : to,
        label: relation ?? 'no relation',
      }),
    )
  })
  const opening = text.slice(0, stretch.start).trim() ? '…' : ''
  return {
    text: `${opening}${slice(text, stretch)}${stretch.end < text.trimEnd().length ? '…' : ''}`,
    mentions: shown.map((mention) => shift(mention, opening.length - stretch.start)),
    arcs: arcs.slice(0, atMost.arcs),
  }
}
