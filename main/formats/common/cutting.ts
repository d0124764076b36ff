/** Cutting sentences out of a document. */
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { hull, shift, slice, type Span } from '../../../shared/text.ts'
import { entityKey } from './assertions.ts'
import { getEntity, listSentences } from './items.ts'
import { countWhile } from './offsets.ts'

const gap = '\n\n'

/**
 * The document with only the sentences at some positions, and what stands in those. A blank line takes the place of each
 * stretch that is cut out. What describes the whole text, such as its markup and its pages, is left out.
 */
export function keepSentences(document: DocumentRecord, positions: ReadonlySet<number>): DocumentRecord {
  const sentences = listSentences(document)
  if (sentences.every((_, position) => positions.has(position))) return document

  const stretches: (Span & { by: number })[] = []
  for (const [position, { start, end }] of sentences.entries()) {
    if (!positions.has(position)) continue
    const last = stretches.at(-1)
    if (last && positions.has(position - 1)) stretches.splice(-1, 1, { ...last, end })
    else stretches.push({ start, end, by: (last ? last.end + last.by + gap.length : 0) - start })
  }
  /** How far a span moves. Undefined if it is cut out. */
  function findShift({ start, end }: Span): number | undefined {
    const stretch = stretches[countWhile(stretches, (each) => each.start <= start) - 1]
    return stretch && end <= stretch.end ? stretch.by : undefined
  }

  const kept = document.mentions.flatMap((mention, index) => {
    const by = findShift(hull(mention.spans))
    return by === undefined ? [] : [{ mention, index, by }]
  })
  const indexes = new Map(kept.map(({ index }, at) => [index, at]))
  const renumbered = new Map([...positions].sort((a, b) => a - b).map((position, at) => [position, at]))
  const mentioned = new Set(kept.map(({ mention }) => entityKey(getEntity(document.text, mention))))
  const { id, name, url, fields, pairing, complete, split } = document
  return {
    ...{ id, name, url, fields, pairing, complete, split },
    text: stretches.map((stretch) => slice(document.text, stretch)).join(gap),
    sentences: sentences.flatMap((sentence, position) => {
      const by = positions.has(position) ? findShift(sentence) : undefined
      if (by === undefined) return []
      return {
        ...sentence,
        ...shift(sentence, by),
        tokens: sentence.tokens?.map((token) => shift(token, by)),
      }
    }),
    mentions: kept.map(({ mention, by }) => ({
      ...mention,
      spans: mention.spans.map((span) => shift(span, by)),
    })),
    pairs: document.pairs.flatMap((pair) => {
      const [e1, e2] = [indexes.get(pair.e1), indexes.get(pair.e2)]
      return e1 === undefined || e2 === undefined ? [] : { ...pair, e1, e2 }
    }),
    assertions: document.assertions
      ?.filter(({ head, tail }) => mentioned.has(entityKey(head)) && mentioned.has(entityKey(tail)))
      .map((assertion) => ({
        ...assertion,
        evidence: assertion.evidence?.flatMap((position) => renumbered.get(position) ?? []),
      })),
  }
}
