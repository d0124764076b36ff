/** The live model's F1 per label, by the commands that a user would type. */
import { join } from 'node:path'
import { noEncoder, smallEncoder } from '../../../shared/encoders.ts'
import type { Scores } from '../../../shared/metrics/types.ts'
import { scratchFolder } from '../../support/files.ts'
import { mean, relata, type Row } from '../bench.ts'

interface Trained {
  scores: Scores
  curve: { labels: number; scores: Scores }[]
}

const seeds = [1, 2, 3]
const sizes = [100, 250, 500, 1000]
const official = (scores: Scores) => scores.halfDirected.macro.f1
const micro = (scores: Scores) => scores.directed.micro.f1

const train = (project: string, seed: number, ...flags: string[]) =>
  relata<Trained>('train', project, '--model', 'live', '--seed', String(seed), ...flags)

/** The mean over the seeds at each size. */
function curveOf(project: string, f1: (scores: Scores) => number, ...flags: string[]): string {
  const curves = seeds.map((seed) => train(project, seed, '--labels', '1000', ...flags).curve)
  const at = (size: number) => curves.map((curve) => f1(curve.find(({ labels }) => labels === size)!.scores))
  return sizes.map((size) => mean(at(size)).toFixed(1)).join(', ')
}

export default async function* labels(dataFolder: string): AsyncIterable<Row> {
  function projectOf(corpus: string, trainFile: string, testFile: string) {
    const project = join(scratchFolder(), `${corpus}.relata`)
    relata('import', project, join(dataFolder, corpus, trainFile), '--split', 'train')
    relata('import', project, join(dataFolder, corpus, testFile), '--split', 'test')
    return project
  }

  const semeval = projectOf('semeval2010-task8', 'TRAIN_FILE.TXT', 'TEST_FILE_FULL.TXT')
  for (const [encoder, few, all] of [
    [noEncoder, '–, 62, 70, 75', '82.2'],
    [smallEncoder.name, '–, 68, 74, 78', '84.5'],
  ]) {
    const setting = ['--set', `encoder=${encoder}`]
    yield {
      measure: `SemEval, encoder ${encoder}: official F1 with ${sizes.join(', ')} labels`,
      value: curveOf(semeval, official, ...setting),
      target: few,
    }
    const scores = seeds.map((seed) => official(train(semeval, seed, ...setting).scores))
    yield { measure: 'with all 8,000', value: mean(scores).toFixed(1), target: all }
  }

  for (const [name, project] of [
    ['CoNLL04, all pairs', projectOf('conll04', 'conll04_train.json', 'conll04_test.json')],
    ['Wiki80', projectOf('wiki80', 'wiki80_train_sample.jsonl', 'wiki80_val.jsonl')],
  ]) {
    for (const order of ['smart', 'random'])
      yield { measure: `${name}, ${order} order: micro F1`, value: curveOf(project, micro, '--order', order) }
    yield { measure: 'with all labels', value: micro(train(project, 1).scores).toFixed(1) }
  }
}
