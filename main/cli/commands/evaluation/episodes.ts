/** The commands for N-way K-shot episodes. */
import { Option } from '@commander-js/extra-typings'
import { episodeCounts, episodeSplit } from '../../../../shared/episodes.ts'
import { formatPercent } from '../../../../shared/metrics/semeval.ts'
import { plural } from '../../../../shared/text.ts'
import {
  describeEpisodes,
  describeNames,
  listOmissions,
  nameDesign,
  type EpisodesView,
} from '../../../../shared/views/episodes.ts'
import { projectArgument, seedOption, setOption, wholeNumber, type Cli } from '../../options.ts'
import { paragraphs, type Printable } from '../../output.ts'
import { modelOption, modelsHelp, openToTrain } from '../training/scoring-options.ts'

function countOption<Name extends keyof typeof episodeCounts>(name: Name, summary: string) {
  const { least, usual, most } = episodeCounts[name]
  return new Option(`--${name} <number>` as const, summary)
    .argParser(wholeNumber(least, most))
    .default<number>(usual)
}

/** `show` prints an experiment that the project keeps. */
export function addEpisodesCommands(
  { workspace, command, print }: Cli,
  show: (id: number) => Promise<void>,
): void {
  command('episodes', "score a model on FewRel's N-way K-shot episodes, or write them for another system")
    .addArgument(projectArgument())
    .addOption(countOption('ways', 'N, the relations in an episode'))
    .addOption(countOption('shots', 'K, the support examples of each relation'))
    .addOption(countOption('queries', 'Q, the queries of each relation'))
    .addOption(countOption('episodes', 'how many episodes'))
    .addOption(
      new Option('--split <split>', 'the split to draw from')
        .choices(episodeSplit.options)
        .default('test' as const),
    )
    .option('--names', "give the relations' names and readings, which FewRel's protocol withholds")
    .addOption(seedOption())
    .addOption(modelOption())
    .addOption(setOption())
    .addOption(
      new Option('--out <path>', "write the episodes in FewRel's test layout, and answer none").conflicts([
        'model',
        'set',
      ]),
    )
    .addHelpText('after', modelsHelp)
    .action(
      async (project, { model, set: settings, out, ways, shots, queries, episodes, split, names, seed }) => {
        const design = { ways, shots, queries, episodes, split, names, seed }
        await openToTrain(workspace, project, settings)
        if (out === undefined) {
          await show((await workspace.invoke('episodes.run', { design, model, settings })).id)
          return
        }
        const written = await workspace.invoke('episodes.write', { design, path: out })
        const text = [
          `Wrote ${describeEpisodes(written)}, to ${out} (episodes ${written.fingerprint}).`,
          ...listOmissions(written),
          `Give score-episodes a JSON list of ${plural(written.questions, 'answer')}, each from 0 to ${ways - 1}.`,
        ]
        print({ json: written, text: text.join('\n') })
      },
    )

  command('score-episodes', "score another system's answers to episodes, and keep them as an experiment")
    .addArgument(projectArgument())
    .argument('<episodes>', 'the file that episodes --out wrote')
    .argument('<answers>', 'a JSON list with the index of a relation for each question')
    .option('--name <name>', "the system's name; the answer file's if left out")
    .action(async (project, episodes, answers, { name }) => {
      await workspace.open(project)
      await show((await workspace.invoke('episodes.score', { episodes, answers, name })).id)
    })
}

export function formatEpisodes({ id, accuracy: { value, low, high }, ...view }: EpisodesView): Printable {
  return {
    json: { experiment: id, accuracy: value, low, high, ...view },
    text: paragraphs(
      `Experiment ${id}: ${view.system ?? view.model}, ${nameDesign(view.design)} (seed ${view.design.seed}, episodes ${view.fingerprint}).\nScored on ${describeEpisodes(view)}.`,
      `Accuracy ${formatPercent(value)}, 95% interval ${formatPercent(low)}–${formatPercent(high)}.`,
      [describeNames(view.design), ...listOmissions(view)].join('\n'),
    ),
  }
}
