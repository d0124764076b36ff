import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { RelataError } from '../../../shared/errors.ts'
import { learnerOf } from '../../models/catalogue.ts'
import { trainedRun, weightsOf } from '../../store/runs.ts'
import { Store } from '../../store/store.ts'
import { replaceFile } from '../replace-file.ts'

/** Writes a network into a folder as ONNX, with its tokeniser and labels. Gives the files' paths. */
export async function exportRun({ project, runId, path }: { project: string; runId: number; path: string }) {
  using store = new Store(project)
  const learner = learnerOf(trainedRun(store, runId).model)
  const files = learner.load(weightsOf(store, runId)).toOnnx?.()
  if (!files)
    throw new RelataError(
      'bad-input',
      `Run ${runId} is a ${learner.id} model, and only networks export as ONNX.`,
    )
  await mkdir(path, { recursive: true })
  for (const [name, content] of Object.entries(files))
    await replaceFile(join(path, name), (draft) => writeFile(draft, content))
  return Object.keys(files).map((name) => join(path, name))
}
