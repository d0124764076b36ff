/**
 * Matching a labelled corpus to the test pairs, by their text and the places of their mentions in it.
 * White space is not counted, since formats of tokens put their own between words.
 */
import { hash } from 'node:crypto'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { fileError } from '../../../shared/errors.ts'
import { noRelation } from '../../../shared/relations.ts'
import { byPosition, hull, plural, slice, squeeze, straightened, type Span } from '../../../shared/text.ts'
import { agreedGold, sentencesOf } from '../../formats/common/items.ts'
import { contextOf, livePairs } from '../../formats/common/pairs.ts'
import { inTextOrder, warningOf, type Matched, type Said } from './matching.ts'

type Placed = ReturnType<typeof placedPairs>[number]

export function matchByText(
  file: string,
  predicted: readonly DocumentRecord[],
  documents: readonly DocumentRecord[],
): Matched {
  const answers = predicted.flatMap(placedPairs).filter(({ said }) => said.length > 0)
  if (answers.length === 0 && !predicted.some(({ complete }) => complete))
    throw fileError({ file, cause: 'it labels no pair of mentions, so it holds no predictions.' })
  const answersAt = byPlace(answers)
  // Where a format lists only the relations of a text, it says "no relation" by silence.
  const silent = new Set(
    predicted
      .filter(({ pairing }) => pairing === 'all')
      .flatMap((document) =>
        [wholeOf(document), ...sentencesOf(document)].map((span) => keyOf(document, span)),
      ),
  )

  const ours = documents.flatMap(placedPairs)
  const used = new Set<Placed>()
  const matched = new Map<number, Said>()
  const unanswered: Placed[] = []
  for (const pair of ours) {
    if (pair.ref === undefined) continue
    // Copies of a sentence are told apart by their ids, or else take their answers in order.
    const candidates = pair.places.flatMap((place) => answersAt.get(place) ?? [])
    const answer =
      candidates.find((each) => each.id !== undefined && each.id === pair.id && !used.has(each)) ??
      candidates.find((each) => !used.has(each)) ??
      candidates[0]
    if (answer) used.add(answer)
    const verdict = answer?.said[0] ?? (pair.texts.some((text) => silent.has(text)) ? noRelation : undefined)
    if (verdict) matched.set(pair.ref, { verdict })
    else unanswered.push(pair)
  }
  if (matched.size === 0)
    throw fileError({ file, cause: "none of its pairs has a test pair's sentence and mentions." })

  const unused = answers.filter((answer) => !used.has(answer))
  const several = [...used].filter(({ said }) => said.length > 1).length
  return { answers: matched, warnings: warningsOn(ours, unanswered, unused, several) }
}

function warningsOn(ours: readonly Placed[], unanswered: Placed[], unused: Placed[], several: number) {
  const oursAt = byPlace(ours)
  const {
    repeated = [],
    untested = [],
    unknown = [],
  } = Object.groupBy(unused, ({ places }) => {
    const known = places.flatMap((place) => oursAt.get(place) ?? [])
    if (known.length === 0) return 'unknown'
    return known.some(({ ref }) => ref === undefined) ? 'untested' : 'repeated'
  })
  const claimed = unknown.filter(({ said }) => said.some(({ relation }) => relation !== null)).length
  const further = repeated.length + several
  return [
    unanswered[0] && warningOf.unanswered(unanswered.length, unanswered[0].name),
    unknown[0] &&
      `Passed over ${plural(unknown.length, 'pair')} that the project lacks, such as ${unknown[0].name}${claimed > 0 ? `; the ${plural(claimed, 'relation')} predicted there cannot lower precision` : ''}.`,
    untested.length > 0 && warningOf.untested(untested.length),
    further > 0 && warningOf.surplus(further),
  ].filter((warning) => typeof warning === 'string')
}

/** A pair has a place in its document and one in its sentences, as a file may hold either. */
function placedPairs(document: DocumentRecord) {
  const pairs = livePairs(document)
  if (pairs.length === 0) return []
  const whole = { span: wholeOf(document), key: keyOf(document, wholeOf(document)) }
  const inkBefore = inkCounts(document.text)
  return pairs.map(({ pair, e1, e2 }) => {
    const ends = [hull(e1.spans), hull(e2.spans)].sort(byPosition)
    const { context } = contextOf(document, hull(ends))
    const frames = [whole, { span: context, key: keyOf(document, context) }]
    const places = frames.map(({ span, key }) => {
      const offsets = ends.flatMap(({ start, end }) => [start, end])
      return [key, ...offsets.map((offset) => (inkBefore[offset] ?? 0) - (inkBefore[span.start] ?? 0))].join()
    })
    return {
      ref: pair.ref,
      id: pair.id,
      name: ends.map((span) => `“${squeeze(slice(document.text, span))}”`).join(' and '),
      said: agreedGold(pair, document).map((verdict) => inTextOrder(verdict, { e1, e2 })),
      texts: frames.map(({ key }) => key),
      places: [...new Set(places)],
    }
  })
}

function byPlace(pairs: readonly Placed[]): Map<string, Placed[]> {
  const entries = pairs.flatMap((pair) => pair.places.map((place) => ({ place, pair })))
  const groups = Map.groupBy(entries, ({ place }) => place)
  return new Map(groups.entries().map(([place, own]) => [place, own.map(({ pair }) => pair)]))
}

const wholeOf = ({ text }: DocumentRecord): Span => ({ start: 0, end: text.length })

/** Without white space, and with the quotes straight, as a word processor or a tokeniser may have changed either. */
const keyOf = ({ text }: DocumentRecord, span: Span) =>
  hash('sha1', straightened(slice(text, span).replace(/\s+/g, '')).normalize(), 'base64')

/** For each offset, how many units before it are neither white space nor an accent written apart. */
function inkCounts(text: string): Int32Array {
  let count = 0
  return Int32Array.from({ length: text.length + 1 }, (_, offset) =>
    /[^\s\p{M}]/u.test(text.charAt(offset)) ? count++ : count,
  )
}
