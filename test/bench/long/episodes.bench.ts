/** The live model on 5-way episodes of FewRel's `val_wiki`. Options: `episodes=N`, `shots=1,5`, `names=true`, and the model's settings. */
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { relata, type Options, type Row } from '../bench.ts'

export default async function* episodes(dataFolder: string, options: Options): AsyncIterable<Row> {
  const { episodes: count = '1000', shots = '1,5', names, ...settings } = options
  const folder = mkdtempSync(join(tmpdir(), 'relata-episodes-'))
  try {
    const project = join(folder, 'fewrel.relata')
    const files = [join(dataFolder, 'fewrel', 'val_wiki.json'), join(dataFolder, 'fewrel', 'pid2name.json')]
    relata('import', project, ...files, '--split=test')
    for (const each of shots.split(',')) {
      const { accuracy, low, high } = relata<Record<'accuracy' | 'low' | 'high', number>>(
        'episodes',
        project,
        `--shots=${each}`,
        `--episodes=${count}`,
        ...(names === 'true' ? ['--names'] : []),
        ...Object.entries(settings).map(([key, value = '']) => `--set=${key}=${value}`),
      )
      yield {
        measure: `Accuracy, 5-way ${each}-shot, over ${count} episodes`,
        value: `${accuracy.toFixed(1)} (${low.toFixed(1)}–${high.toFixed(1)})`,
      }
    }
  } finally {
    rmSync(folder, { recursive: true })
  }
}
