/** The time and memory of the other jobs that read a whole corpus, on the projects of `scale`. */
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from '../../support/files.ts'
import type { Row } from '../bench.ts'
import { build } from './scale/build.ts'
import { textsOf } from './scale/corpus.ts'
import { describeCost, meteredWorkspace } from './scale/metered.ts'
import { projectOf, sizes, whole } from './scale/sizes.ts'

const asOneFile = {
  'all.txt': (text: string) => `${text}\n\n`,
  'all.jsonl': (text: string) =>
    text
      .split('\n\n')
      .map((paragraph) => `${JSON.stringify({ text: paragraph })}\n`)
      .join(''),
}

export default async function* scaleJobs(dataFolder: string): AsyncIterable<Row> {
  for (const size of sizes) {
    await Array.fromAsync(build(dataFolder, size))
    const folder = scratchFolder()
    const { workspace, costOf } = meteredWorkspace()
    const row = async (measure: string, work: () => Promise<unknown>): Promise<Row> => ({
      measure: `${measure}, ${whole(size)} sentences`,
      value: describeCost(await costOf(work)),
      target: 'under 1,500 MB',
    })
    try {
      await workspace.open(projectOf(size))
      yield await row('Trying a rule', () =>
        workspace.invoke('rules.try', { relation: 'born', source: 'HEAD wrote TAIL' }),
      )
      yield await row('Similar paths', () => workspace.invoke('paths.similar', { like: 'X wrote Y' }))
      yield await row('Lossless export', () =>
        workspace.invoke('export.run', { format: 'relata', path: join(folder, 'export.jsonl') }),
      )
      for (const [name, write] of Object.entries(asOneFile)) {
        const path = join(folder, name)
        for (const text of textsOf(dataFolder, size)) appendFileSync(path, write(text))
        await workspace.invoke('project.create', { path: `${path}.relata` })
        yield await row(`Import of ${name}`, () => workspace.invoke('import.run', { paths: [path] }))
      }
    } finally {
      await workspace.close()
      rmSync(folder, { recursive: true })
    }
  }
}
