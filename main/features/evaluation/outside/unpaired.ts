/**
 * Relations that a system predicts between spans that the project does not pair. Such a relation is false where the
 * document is completely annotated, and where its spans overlap a test pair's mentions but have other boundaries.
 * Elsewhere nobody has looked for it, so it is neither right nor wrong.
 */
import { hull, overlaps, shift, slice, type Span } from '../../../../shared/text.ts'
import { listSentences } from '../../../formats/common/items.ts'
import { getContext } from '../../../formats/common/pairs.ts'
import type { UnpairedPrediction } from '../../../store/runs/unpaired-predictions.ts'
import type { ProjectDocument } from './matching.ts'
import { spanFinder, textKey, getWhole, type PlacedPair } from './places.ts'

interface TestText {
  readonly document: ProjectDocument
  readonly span: Span
  findSpan?: ReturnType<typeof spanFinder>
}

/**
 * Sorts the answers into false positives, those in test text that is only partly annotated, and those outside
 * the test text.
 */
export function locateUnpaired(
  answers: readonly PlacedPair[],
  documents: readonly ProjectDocument[],
  ours: readonly PlacedPair[],
) {
  const falsePositives: UnpairedPrediction[] = []
  const unannotated: PlacedPair[] = []
  const untested: PlacedPair[] = []
  const texts = answers.length > 0 ? testTexts(documents) : new Map<string, TestText[]>()
  const pairsIn = Map.groupBy(ours, ({ document }) => document)
  const sources = new Map<string, unknown[]>()

  /**
   * Finds the test text that an answer lies in. Copies of a text are matched in order, and surplus copies in
   * the file match the first.
   */
  function findText({ frames, document }: PlacedPair) {
    for (const { key, offsets } of frames) {
      const copies = texts.get(key)
      if (!copies) continue
      const place = [key, ...offsets].join()
      const earlier = sources.get(place) ?? []
      if (!earlier.includes(document)) sources.set(place, [...earlier, document])
      const text = copies[sources.get(place)?.indexOf(document) ?? 0] ?? copies[0]
      if (text) return { text, offsets }
    }
    return undefined
  }

  for (const answer of answers) {
    const found = findText(answer)
    if (!found) {
      untested.push(answer)
      continue
    }
    const { document, span } = found.text
    const findSpan = (found.text.findSpan ??= spanFinder(document, span))
    const [a = 0, b = 0, c = 0, d = 0] = found.offsets
    const [first, second] = [findSpan(a, b), findSpan(c, d)]
    const { context, sentences } = getContext(document, hull([first, second]))
    const sentence = document.testSentences.find(({ start }) => start === sentences[0]?.start)
    const near = (pairsIn.get(document) ?? []).filter(
      ({ ends }) => overlaps(ends[0], first) && overlaps(ends[1], second),
    )
    const isSame = (one: Span, other: Span) => one.start === other.start && one.end === other.end
    // A pair of the project's that is not tested on, such as a disputed one, has no gold.
    if (!sentence || near.some(({ ends }) => isSame(ends[0], first) && isSame(ends[1], second)))
      untested.push(answer)
    else if (!document.complete && near.every(({ ref }) => ref === undefined)) unannotated.push(answer)
    else
      for (const relationClass of answer.said)
        falsePositives.push({
          sentenceId: sentence.id,
          text: slice(document.text, { start: sentence.start, end: context.end }),
          first: { ...shift(first, -sentence.start), type: answer.ends[0].type },
          second: { ...shift(second, -sentence.start), type: answer.ends[1].type },
          relationClass,
        })
  }
  return { falsePositives, unannotated, untested }
}

/** Indexes by their keys each test sentence, each two in a row (a system may have joined them), and their documents. */
export function testTexts(documents: readonly ProjectDocument[]): Map<string, TestText[]> {
  const texts = documents.flatMap((document) => {
    const starts = new Set(document.testSentences.map(({ start }) => start))
    if (starts.size === 0) return []
    const spans = listSentences(document).flatMap((sentence, index, all) =>
      starts.has(sentence.start)
        ? [sentence, ...all.slice(index + 1, index + 2).map((next) => hull([sentence, next]))]
        : [],
    )
    const keyed = spans.map((span) => ({ document, span, key: textKey(document, span) }))
    const whole = { document, span: getWhole(document), key: textKey(document, getWhole(document)) }
    return keyed.some(({ key }) => key === whole.key) ? keyed : [whole, ...keyed]
  })
  return Map.groupBy(texts, ({ key }) => key)
}
