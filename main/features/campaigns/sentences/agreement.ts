/**
 * Agreement on spans, as F1 between each two annotators. κ does not apply, since the spans that nobody marked cannot be
 * counted. With A and B the two annotators' mentions, F1 = 2 |A ∩ B| / (|A| + |B|): the share of all their mentions that
 * the other marked too. The counts are summed over sentences and over each two annotators.
 */
import { hash } from 'node:crypto'
import type { Marking } from '../../../../shared/campaigns.ts'
import { areUnanimous, restrictToCommonTypes } from '../../../../shared/markings.ts'
import { listCouples } from '../../../../shared/metrics/agreement.ts'
import { hasSameSpan } from '../../../../shared/text.ts'
import type { SpanAgreement, SpanScores } from '../../../../shared/views/campaigns.ts'
import {
  createMarkingReader,
  listDisputedSentences,
  listSharedSentences,
} from '../../../store/campaigns/markings.ts'
import type { Store } from '../../../store/store.ts'
import { computeInterval, resamplePassages } from '../resampling.ts'

/** One annotator's mention, held against another's marking. */
interface Comparison {
  readonly type: string
  readonly exact: boolean
  readonly boundaries: boolean
}

/** The sentences that several have marked, with the markings of the annotators `among`. */
export function readSharedSentences(store: Store, among: readonly string[] | undefined) {
  const readMarkings = createMarkingReader(store)
  const sentences = listSharedSentences(store)
    .map((sentence) => ({
      ...sentence,
      markings: readMarkings(sentence.sentenceId)
        .filter(({ annotator }) => among?.includes(annotator) ?? true)
        .map(({ annotator, types, mentions }): Marking => ({ annotator, types, mentions })),
    }))
    .filter(({ markings }) => markings.length > 1)
  const annotators = [
    ...new Set(sentences.flatMap(({ markings }) => markings.map(({ annotator }) => annotator))),
  ].sort()
  return { sentences, annotators }
}

function compare(two: readonly Marking[]): Comparison[] {
  return restrictToCommonTypes(two).flatMap(({ mentions }, index, both) =>
    mentions.map((mention) => {
      const twin = both[1 - index]?.mentions.find((other) => hasSameSpan(mention, other))
      return { type: mention.type, exact: twin?.type === mention.type, boundaries: twin !== undefined }
    }),
  )
}

const toPercentage = (matched: number, mentions: number) =>
  mentions === 0 ? null : (100 * matched) / mentions

const tally = (comparisons: readonly Comparison[]) => ({
  mentions: comparisons.length,
  exact: comparisons.filter(({ exact }) => exact).length,
  boundaries: comparisons.filter(({ boundaries }) => boundaries).length,
})

function score(comparisons: readonly Comparison[]): SpanScores {
  const { mentions, exact, boundaries } = tally(comparisons)
  return { mentions, exact: toPercentage(exact, mentions), boundaries: toPercentage(boundaries, mentions) }
}

/** Null unless some sentence has been marked by several annotators. */
export function measureSpanAgreement(store: Store, among?: readonly string[]): SpanAgreement | null {
  const { sentences, annotators } = readSharedSentences(store, among)
  if (sentences.length === 0) return null
  const couples = listCouples(annotators.length)
    .map((couple) => {
      const [first = '', second = ''] = couple.map((rater) => annotators[rater])
      const shared = sentences.flatMap(({ passageId, markings }) => {
        const two = markings.filter(({ annotator }) => annotator === first || annotator === second)
        return two.length === 2 ? [{ passageId, comparisons: compare(two) }] : []
      })
      return { first, second, shared }
    })
    .filter(({ shared }) => shared.length > 0)
  const compared = couples.flatMap(({ shared }) => shared)
  const listComparisons = (some: typeof compared) => some.flatMap(({ comparisons }) => comparisons)

  const passages = [...Map.groupBy(compared, ({ passageId }) => passageId).values()].map((own) =>
    tally(listComparisons(own)),
  )
  const resamples = resamplePassages(passages, (drawn) => {
    const sum = (key: keyof SpanScores) => drawn.reduce((total, counts) => total + counts[key], 0)
    return {
      exact: toPercentage(sum('exact'), sum('mentions')),
      boundaries: toPercentage(sum('boundaries'), sum('mentions')),
    }
  })
  return {
    annotators,
    sentences: sentences.length,
    agreed: sentences.filter(({ markings }) => areUnanimous(restrictToCommonTypes(markings))).length,
    ...score(listComparisons(compared)),
    intervals: {
      exact: computeInterval(resamples.map(({ exact }) => exact)),
      boundaries: computeInterval(resamples.map(({ boundaries }) => boundaries)),
    },
    types: [...Map.groupBy(listComparisons(compared), ({ type }) => type)]
      .map(([type, own]) => ({ type, ...score(own) }))
      .sort((a, b) => a.type.localeCompare(b.type)),
    couples: couples.map(({ shared, ...names }) => ({
      ...names,
      sentences: shared.length,
      ...score(listComparisons(shared)),
    })),
    disagreements: listDisputedSentences(store).length,
    fingerprint: hash('sha256', JSON.stringify(sentences.map(({ markings }) => markings))).slice(0, 12),
  }
}
