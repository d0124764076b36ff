/** The command that scores a run by bag. */
import { Option } from '@commander-js/extra-typings'
import type { Proportion } from '../../../../shared/metrics/proportion.ts'
import { formatPercent } from '../../../../shared/metrics/semeval.ts'
import { plural } from '../../../../shared/text.ts'
import {
  describeBags,
  describePooling,
  pooling,
  rankingLimit,
  usualRanks,
  type BagScores,
} from '../../../../shared/views/bags.ts'
import { projectArgument, runOption, wholeNumber, type Cli } from '../../options.ts'
import { paragraphs, table, warn } from '../../output.ts'

export function addBagsCommand({ workspace, command, print }: Cli): void {
  command('bags', 'score a run by pairs of entities: precision at N, and the precision–recall curve')
    .addArgument(projectArgument())
    .addOption(runOption())
    .option('--triples <file>', 'take this file of facts as the knowledge base, instead of the test gold')
    .addOption(
      new Option('--facts', "take the project's imported and labelled facts as the knowledge base").conflicts(
        'triples',
      ),
    )
    .addOption(
      new Option('--pool <how>', "how a bag's sentences give its score")
        .choices(pooling.options)
        .default('max' as const),
    )
    .option(
      '--at <numbers>',
      'the values of N, between commas',
      (text) => text.split(',').map((each) => wholeNumber(1)(each.trim())),
      usualRanks,
    )
    .option('--points <number>', 'the most points of the curve to give in JSON', wholeNumber(2), 200)
    .action(async (project, { run, triples, facts, pool, at, points }) => {
      await workspace.open(project)
      const knowledge = triples === undefined ? (facts ? 'project' : 'gold') : { file: triples }
      const scores = await workspace.invoke('scores.bags', {
        runId: run,
        knowledge,
        pooling: pool,
        ranks: at,
        points,
      })
      for (const warning of scores.warnings) warn(warning)
      print({ json: { run, ...scores }, text: formatBagScores(run, scores) })
    })
}

const listCells = ({ value, low, high }: Proportion) => [
  formatPercent(value),
  `${formatPercent(low)}–${formatPercent(high)}`,
]

function formatBagScores(run: number, scores: BagScores): string {
  const { all, ranking, predictedFacts } = scores
  const rows = ranking && [
    ...ranking.precisionAt.map(({ rank, precision }) => [
      `Precision at ${rank}`,
      ...(precision ? listCells(precision) : ['', 'too few facts']),
    ]),
    ['Area under the curve', ...listCells(ranking.area)],
    ['Best F1', formatPercent(ranking.best?.f1 ?? 0), ''],
  ]
  return paragraphs(
    `Run ${run}, by bag: ${describeBags(scores)}`,
    rows && table(rows, ['', 'Score', '95% interval']),
    `All ${plural(predictedFacts, 'predicted fact')}: precision ${formatPercent(all.precision)}, recall ${formatPercent(all.recall)}, F1 ${formatPercent(all.f1)}.`,
    ranking && `${describePooling(scores.pooling)}\n${rankingLimit}`,
  )
}
