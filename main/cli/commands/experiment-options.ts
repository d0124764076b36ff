/** What the commands of experiments, seals and suspects share. */
import { InvalidArgumentError, Option } from '@commander-js/extra-typings'
import { metric } from '../../../shared/metrics/types.ts'
import { learners } from '../../models/catalogue.ts'
import { live } from '../../models/live/learner.ts'
import type { Workspace } from '../../services/workspace.ts'
import { wholeNumber } from '../options.ts'

export const modelOption = () =>
  new Option('--model <id>', `one of ${learners.map(({ id }) => id).join(', ')}`).default(live.id)

export const seedOption = () =>
  new Option('--seed <number>', 'the random seed').argParser(wholeNumber(0)).default(1)

export const metricOption = () =>
  new Option('--metric <name>', "such as halfDirected.macro; the project's if left out").argParser((name) => {
    const [, direction, average, other] = /^(\w+)\.(\w+)(\.withOther)?$/.exec(name) ?? []
    const { data } = metric.safeParse({ direction, average, countOther: other !== undefined })
    if (data) return data
    throw new InvalidArgumentError(
      'It should be directed, undirected or halfDirected, then .micro or .macro, and .withOther to count "no relation".',
    )
  })

/** Opens the project, and downloads an encoder that the settings ask for by name. */
export async function openToTrain(
  workspace: Workspace,
  project: string,
  settings: Readonly<Record<string, string>> | undefined,
): Promise<void> {
  await workspace.open(project)
  if (settings?.encoder) await workspace.invoke('encoders.download', { name: settings.encoder })
}
