/** Agreement and disagreements, as text. */
import { plural, slice } from '../../../../shared/text.ts'
import {
  describeInterval,
  formatCoefficient,
  formatPercentage,
  spanScoreNames,
  type Agreement,
  type CountedCoefficients,
  type Disagreement,
  type SentenceDisagreement,
  type SpanAgreement,
  type SpanScores,
} from '../../../../shared/views/campaigns.ts'
import type { ClassNamer } from '../../../../shared/views/scores.ts'
import { spellLabel } from '../../../formats/common/labels.ts'
import { paragraphs, table } from '../../output.ts'

export function describeAgreement(agreement: Agreement, nameClass: ClassNamer): string {
  const { pairs, spans } = agreement
  if (pairs === 0 && !spans)
    return 'No pair has been labelled by two annotators: merge a share that has an overlap, or import with --annotator.'
  return paragraphs(
    pairs > 0 && describePairAgreement(agreement, nameClass),
    spans !== null && describeSpanAgreement(spans),
  )
}

export const leftToSettle = (count: number) =>
  count === 0 ? 'No disagreement is open.' : `${plural(count, 'disagreement is', 'disagreements are')} open.`

function describePairAgreement(agreement: Agreement, nameClass: ClassNamer): string {
  const { annotators, pairs, agreed, intervals, relations, couples } = agreement
  const head = ['Pairs', 'Agreed', 'κ', 'α']
  const cells = (row: CountedCoefficients) => [
    String(row.pairs),
    String(row.agreed),
    ...[row.kappa, row.alpha].map(formatCoefficient),
  ]
  const overall = (['kappa', 'alpha'] as const).map((name) => [
    name === 'kappa' ? 'Cohen’s κ' : 'Krippendorff’s α',
    formatCoefficient(agreement[name]),
    intervals[name] ? describeInterval(intervals[name]) : '',
  ])
  return paragraphs(
    `${new Intl.ListFormat('en-GB').format(annotators)} agree on ${agreed.toLocaleString('en')} of ${plural(pairs, 'pair')}. ${leftToSettle(agreement.disagreements)}`,
    table(overall),
    table(
      relations.map((row) => [nameClass({ relation: row.relation, reversed: false }), ...cells(row)]),
      ['Relation', ...head],
    ),
    couples.length > 1 &&
      table(
        couples.map((row) => [row.first, row.second, ...cells(row)]),
        ['Annotators', '', ...head],
      ),
  )
}

export function describeDisagreement(
  { pairId, text, first, second, opinions }: Disagreement,
  negativeLabel: string,
) {
  const said = opinions.map(
    ({ annotator, verdicts: relationClasses }) =>
      `  ${annotator}: ${relationClasses.map((relationClass) => spellLabel(relationClass, { negativeLabel })).join(', ')}`,
  )
  return [`Pair ${pairId}: e1 "${first.text}", e2 "${second.text}"`, `  ${text}`, ...said].join('\n')
}

function describeSpanAgreement(spans: SpanAgreement): string {
  const { annotators, sentences, agreed, intervals, types, couples } = spans
  const head = ['Mentions', 'With types', 'By boundaries']
  const cells = (row: SpanScores) => [
    String(row.mentions),
    ...[row.exact, row.boundaries].map(formatPercentage),
  ]
  return paragraphs(
    `${new Intl.ListFormat('en-GB').format(annotators)} marked ${agreed.toLocaleString('en')} of ${plural(sentences, 'sentence')} alike. ${leftToSettle(spans.disagreements)}`,
    table(
      (['exact', 'boundaries'] as const).map((name) => [
        spanScoreNames[name],
        formatPercentage(spans[name]),
        intervals[name] ? describeInterval(intervals[name], formatPercentage) : '',
      ]),
    ),
    table(
      types.map((row) => [row.type, ...cells(row)]),
      ['Type', ...head],
    ),
    couples.length > 1 &&
      table(
        couples.map((row) => [row.first, row.second, ...cells(row)]),
        ['Annotators', '', ...head],
      ),
  )
}

export function describeSentenceDisagreement({ sentenceId, text, markings }: SentenceDisagreement): string {
  const said = markings.map(
    ({ annotator, mentions }) =>
      `  ${annotator}: ${mentions.map((mention) => `"${slice(text, mention)}" (${mention.type})`).join(', ') || 'no mention'}`,
  )
  return [`Sentence ${sentenceId}`, `  ${text}`, ...said].join('\n')
}
