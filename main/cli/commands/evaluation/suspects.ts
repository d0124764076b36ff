/** The command that ranks likely wrong labels. */
import { Option } from '@commander-js/extra-typings'
import { createRelationNamer, type RelationClass } from '../../../../shared/relations.ts'
import { plural, squeeze } from '../../../../shared/text.ts'
import { repeats, type SuspectView } from '../../../../shared/views/experiments.ts'
import {
  projectArgument,
  repeatedOption,
  seedOption,
  setOption,
  wholeNumber,
  type Cli,
} from '../../options.ts'
import { paragraphs } from '../../output.ts'
import { modelOption, modelsHelp, openToTrain } from '../training/scoring-options.ts'

const pageSize = 1000
const searching = ['model', 'set', 'seed', 'folds']

const keepOption = () =>
  repeatedOption(
    '--keep <pair...>',
    'keep the labels of these pairs, and list the rest',
    wholeNumber(1),
  ).conflicts(searching)

export function addSuspectCommands({ workspace, command, print }: Cli): void {
  /** The first suspects of the queue, which the API gives a page at a time. */
  async function firstSuspects(limit: number) {
    const page = (offset: number) =>
      workspace.invoke('suspects.list', { offset, limit: Math.min(pageSize, limit - offset) })
    const queue = await page(0)
    const suspects = [...queue.suspects]
    for (let offset = pageSize; offset < Math.min(limit, queue.left); offset += pageSize)
      suspects.push(...(await page(offset)).suspects)
    return { ...queue, suspects }
  }

  command('suspects', 'rank the training labels that are likely to be wrong, by cross-validation')
    .addArgument(projectArgument())
    .addOption(modelOption())
    .addOption(setOption())
    .addOption(seedOption())
    .option('--folds <number>', 'how many folds', wholeNumber(0), repeats.folds.usual)
    .option('--limit <number>', 'how many to list', wholeNumber(1), 20)
    .addOption(
      new Option('--list', 'list the remaining suspects of the last search instead').conflicts(searching),
    )
    .addOption(keepOption())
    .addHelpText('after', modelsHelp)
    .action(async (project, { model, set: settings, seed, folds, limit, list, keep }) => {
      await openToTrain(workspace, project, settings)
      if (keep) await workspace.invoke('suspects.keep', { pairIds: keep })
      else if (!list) await workspace.invoke('suspects.find', { model, settings, seed, repeats: folds })
      const queue = await firstSuspects(limit)
      const nameRelation = createRelationNamer(await workspace.invoke('relations.list', {}))
      const counts = `${plural(queue.left, 'suspect label')} to review; ${queue.reviewed.toLocaleString('en')} reviewed.`
      print({
        json: queue,
        text: paragraphs(
          ...queue.suspects.map((suspect, index) => describe(suspect, index, nameRelation)),
          counts,
        ),
      })
    })
}

function describe(suspect: SuspectView, index: number, nameRelation: (name: string) => string): string {
  const { pairId, id, documentName, text, first, second, labelled, proposed, confidence, support } = suspect
  const spell = ({ relation, reversed }: RelationClass) => {
    const [head, tail] = reversed ? [second, first] : [first, second]
    return `${relation === null ? 'no relation' : nameRelation(relation)}(${squeeze(head.text)}, ${squeeze(tail.text)})`
  }
  // The model's confidences ignore that a person disagreed, so they are printed as scores and not as percentages.
  return [
    `${index + 1}. Pair ${pairId}, ${id === null ? `in ${documentName}` : `id ${id} in its file`}: ${squeeze(text)}`,
    `   Labelled ${support.toFixed(2)}  ${labelled.map(spell).join(' and ')}`,
    `   Model    ${confidence.toFixed(2)}  ${spell(proposed)}`,
  ].join('\n')
}
