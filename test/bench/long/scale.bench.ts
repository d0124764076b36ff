/**
 * Whether a project of a million sentences feels like one of ten thousand. Each is built through the workspace's API, and
 * then the sizes take turns at every wait, so that changes in the machine's load affect all alike.
 * `quick=1` analyses no more than 100,000 sentences, and repeats them.
 */
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from '../../support/files.ts'
import { percentile, timed, type Options, type Row } from '../bench.ts'
import { build } from './scale/build.ts'
import { describeCost, meteredWorkspace } from './scale/metered.ts'
import { projectOf, sizes, whole } from './scale/sizes.ts'
import { windowOn, type Clock } from './scale/waits.ts'

const turns = 21
/** As few as one pair in five is a test pair, and each turn waits for the live model. */
const labellingTurns = 30
const liveStart = 'From opening until the live model has ranked its queue, once'

function trialOf(size: number) {
  const { workspace, untilLearnt } = meteredWorkspace(join(scratchFolder(), 'preferences.json'))
  const waits: { measure: string; milliseconds: number }[] = []
  const clock: Clock = async (measure, work) => {
    const { result, seconds } = await timed(work)
    waits.push({
      measure: typeof measure === 'string' ? measure : measure(result),
      milliseconds: seconds * 1000,
    })
    return result
  }
  return { path: projectOf(size), workspace, untilLearnt, waits, clock, window: windowOn(workspace, clock) }
}

type Trial = ReturnType<typeof trialOf>

async function takeTurns(trials: readonly Trial[]): Promise<void> {
  async function inTurn(times: number, work: (trial: Trial) => Promise<unknown>) {
    for (let turn = 0; turn < times; turn++) for (const trial of trials) await work(trial)
  }
  await inTurn(turns, ({ window, path, workspace }) => window.open(path).then(() => workspace.close()))
  await inTurn(1, async ({ window, path, clock, untilLearnt }) => {
    await window.open(path)
    await clock(liveStart, untilLearnt)
  })
  await inTurn(turns, ({ window }) => window.search())
  await inTurn(turns, ({ window }) => window.facts())
  await inTurn(turns, ({ window }) => window.entities())
  await inTurn(labellingTurns, async ({ window, untilLearnt }) => {
    await window.label()
    await untilLearnt()
  })
  // A kept project is left as it was found.
  await inTurn(labellingTurns, ({ workspace }) => workspace.invoke('history.undo', {}))
}

export default async function* scale(dataFolder: string, options: Options): AsyncIterable<Row> {
  for (const size of sizes)
    for await (const { stage, cost, isKept } of build(dataFolder, size, Boolean(options.quick)))
      yield {
        measure: `${stage}, ${whole(size)} sentences`,
        value: describeCost(cost) + (isKept ? ', in an earlier run' : ''),
        target: stage === 'Import' || stage === 'Analysis' ? 'linear, under 1,500 MB' : undefined,
      }

  const trials = sizes.map(trialOf)
  try {
    await takeTurns(trials)
    for (const { workspace, path } of trials) {
      const { sentences, mentions, pairs, labels, facts } = await workspace.invoke('corpus.summary', {})
      const counts = Object.entries({ mentions, pairs, labels, facts, MB: statSync(path).size / 2 ** 20 })
      yield {
        measure: `The project of ${whole(sentences)} sentences`,
        value: counts.map(([name, count]) => `${whole(count)} ${name}`).join(', '),
      }
    }
  } finally {
    await Promise.all(trials.map(({ workspace }) => workspace.close()))
  }

  for (const measure of new Set(trials[0].waits.map((wait) => wait.measure))) {
    const medians = trials.map(({ waits }) =>
      percentile(
        waits.flatMap((wait) => (wait.measure === measure ? [wait.milliseconds] : [])),
        0.5,
      ),
    )
    const ratio = medians.at(-1)! / medians[0]
    yield {
      measure,
      value: `${medians.map((median) => median.toFixed(2)).join(', ')} ms: ${ratio.toFixed(2)}×`,
      target: measure === liveStart ? undefined : '≤ 1.5×',
    }
  }
}
