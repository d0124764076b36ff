/** The forecast for 500 more labels, against what they then give. All pairs come from SemEval's training set. */
import { join } from 'node:path'
import { seededRandom, shuffled } from '../../../shared/random.ts'
import type { Forecast, SizeSpread } from '../../../shared/views/experiments.ts'
import type { RunView } from '../../../shared/views/scores.ts'
import { scratchFolder } from '../../support/files.ts'
import { mean, relata, type Row } from '../bench.ts'
import { fileOf, trainingRecords, type SemEvalRecord } from '../semeval-records.ts'

const sizes = [200, 500, 1000, 3000]
const seeds = [1, 2, 3, 4, 5]
const testPairs = 1000
const more = 500

function trial(records: readonly SemEvalRecord[], size: number) {
  const project = join(scratchFolder(), 'forecast.relata')
  const add = (from: number, count: number, split: string) =>
    relata('import', project, fileOf(records.slice(from, from + count)), '--split', split)
  add(0, testPairs, 'test')
  add(testPairs, size, 'train')
  const { forecast, points } = relata<{ forecast: Forecast; points: SizeSpread[] }>('curve', project)
  add(testPairs + size, more, 'train')
  const real = relata<RunView>('train', project, '--model', 'live').scores!.halfDirected.micro.f1
  return { ...forecast, real, before: points.at(-1)!.mean }
}

type Trial = ReturnType<typeof trial>

const average = (trials: readonly Trial[], of: (trial: Trial) => number) => mean(trials.map(of)).toFixed(1)

const held = (trials: readonly Trial[]) =>
  `${trials.filter(({ low, real, high }) => low <= real && real <= high).length} of ${trials.length}`

export default async function* forecast(dataFolder: string): AsyncIterable<Row> {
  const records = trainingRecords(dataFolder)
  const all: Trial[] = []
  for (const size of sizes) {
    const trials = seeds.map((seed) => trial(shuffled(records, seededRandom(seed * size)), size))
    all.push(...trials)
    yield {
      measure: `From ${size} labels to ${size + more}, mean of ${seeds.length} draws`,
      value: [
        `F1 ${average(trials, ({ before }) => before)} became ${average(trials, ({ real }) => real)}`,
        `forecast ${average(trials, ({ f1 }) => f1)}`,
        `off by ${average(trials, ({ f1, real }) => Math.abs(f1 - real))}`,
        `range ${average(trials, ({ low, high }) => high - low)} wide, which held ${held(trials)}`,
      ].join(', '),
    }
  }
  yield { measure: 'The 90% range held the real F1', value: held(all), target: 'about 9 in 10' }
}
