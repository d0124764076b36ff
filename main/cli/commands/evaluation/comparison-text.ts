/** Comparisons and slices as the text that the command line prints. */
import { formatPercent } from '../../../../shared/metrics/semeval.ts'
import { plural, squeeze } from '../../../../shared/text.ts'
import * as views from '../../../../shared/views/comparison.ts'
import { describeMetric } from '../../../../shared/views/report-sections.ts'
import { describeSkipped, enough, type ClassNamer } from '../../../../shared/views/scores.ts'
import { paragraphs, table } from '../../output.ts'
import { documentScoresText, prfCells } from './score-text.ts'

const tooFew = `A score needs ${enough.testPairs} test pairs, ${enough.testRelations} of them with a relation.`

interface Compared extends views.Comparison, Readonly<Record<'run' | 'against' | 'page' | 'pages', number>> {
  readonly sentences: readonly views.Difference[]
}

export function comparisonText(
  { run, against, test, differing, sentences, ...about }: Compared,
  nameClass: ClassNamer,
): string {
  const names = [`Run ${run}`, `Run ${against}`] as const
  const sentenceText = ({ text, first, second, gold, answers }: views.Difference) =>
    [
      squeeze(text),
      `  Pair: ${squeeze(first.text)}; ${squeeze(second.text)}`,
      `  Labelled: ${gold.map(nameClass).join('; ')}`,
      ...answers.map(
        ({ verdict: relationClass, further, right }, index) =>
          `  ${names[index] ?? ''}: ${[relationClass, ...further].map(nameClass).join('; ')} (${right ? 'right' : 'wrong'})`,
      ),
    ].join('\n')
  return paragraphs(
    `By ${describeMetric(about.metric)}, on ${plural(about.testPairs, 'test pair')} in ${views.describeGroups(about)} (fingerprint ${about.fingerprint}).`,
    about.leftOut > 0 &&
      `Left out: ${plural(about.leftOut, 'test pair')} that only one of the runs predicted.`,
    describeSkipped(about.skippedTestPairs),
    test
      ? paragraphs(
          table(
            [
              [names[0], ...prfCells(test.first)],
              [names[1], ...prfCells(test.second)],
            ],
            ['', 'Precision', 'Recall', 'F1'],
          ),
          `Difference ${views.signed(test.difference, 2)}, 95% interval ${views.signed(test.low, 2)} to ${views.signed(test.high, 2)}, p = ${views.formatP(test.p)} (${plural(about.rounds, 'round')}, seed ${about.seed}).\n${views.getConclusion(test, run, against)}`,
        )
      : tooFew,
    `They differ on ${plural(differing.all, 'pair')}: run ${run} alone is right on ${differing.first.toLocaleString('en')}, and run ${against} alone on ${differing.second.toLocaleString('en')}.`,
    ...sentences.map(sentenceText),
    about.pages > 1 && `Page ${about.page} of ${about.pages}; --page gives another.`,
  )
}

export function slicesText(
  {
    metric,
    testPairs,
    skippedTestPairs,
    fingerprint,
    slices,
    fields,
    seenCaveat,
    curves,
    byDocument,
  }: views.RunSlices,
  nameClass: ClassNamer,
): string {
  const tabulate = (title: string, rows: readonly views.Slice[]) =>
    table(
      rows.map(({ name, estimate, ...slice }) => [
        name,
        String(slice.testPairs),
        String(slice.testRelations),
        ...(estimate
          ? [...prfCells(estimate), `${formatPercent(estimate.low)}–${formatPercent(estimate.high)}`]
          : ['', '', '', 'too few pairs']),
      ]),
      [title, 'Pairs', 'Related', 'Precision', 'Recall', 'F1', '95% interval'],
    )
  const areas = curves.map(({ of, gold, averagePrecision }) => [
    of ? nameClass(of) : 'All relations',
    String(gold),
    formatPercent(averagePrecision),
  ])
  return paragraphs(
    `By ${describeMetric(metric)}, on ${plural(testPairs, 'test pair')} (fingerprint ${fingerprint}). ${tooFew}`,
    describeSkipped(skippedTestPairs),
    byDocument && documentScoresText(byDocument),
    ...views.sliceKinds.map((kind) => tabulate(views.sliceTitles[kind], slices[kind])),
    seenCaveat,
    ...fields.map((field) => tabulate(views.titleFieldSlices(field.name), field.slices)),
    areas.length > 0 && table(areas, ['Precision–recall curve', 'In gold', 'Average precision']),
    areas.length > 0 && 'The points of the curves are in --json.',
  )
}
