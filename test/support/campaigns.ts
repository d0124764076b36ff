/** Projects that hand out and merge shares. */
import { join } from 'node:path'
import { handOut } from '../../main/features/campaigns/hand-out.ts'
import { mergeShare } from '../../main/features/campaigns/merge.ts'
import { stageFiles } from '../../main/features/corpus/import/import.ts'
import type { Workspace } from '../../main/features/workspace.ts'
import { beginImport } from '../../main/store/staging/imports.ts'
import { publishStaged } from '../../main/store/staging/publish.ts'
import type { Store } from '../../main/store/store.ts'
import type { ImportRequest } from '../../shared/views/corpus.ts'
import { scratchFile, scratchFolder } from './files.ts'
import { labelNext } from './team.ts'
import { contentsOf, corpusOf, openWorkspace, semevalFile, unlabelled } from './workspace.ts'

// The jobs run in this process, which saves starting one for each. The command line's test starts them.
export const context = { signal: new AbortController().signal, progress: () => undefined }

export async function importInto({ session: { store } }: Workspace, request: ImportRequest) {
  const importId = beginImport(store)
  const { staged } = await stageFiles(store, { importId, request }, context)
  store.transaction(() => publishStaged(store, importId, staged))
}

export async function imported(...requests: ImportRequest[]) {
  const workspace = await openWorkspace()
  for (const request of requests) await importInto(workspace, request)
  const { store } = workspace.session
  return {
    workspace,
    store,
    share: (pairs: number, overlap: number, annotator = 'second') =>
      handOut(
        { project: store.path, path: join(scratchFolder(), 'share'), annotator, pairs, overlap },
        context,
      ),
    merge: (path: string) => mergeShare({ project: store.path, path }),
  }
}

/** 120 pairs, of which the owner has labelled so many. */
export async function study(labelled: number) {
  const project = await imported({ paths: [semevalFile(unlabelled(corpusOf(120)))] })
  for (const name of ['wrote', 'founded'])
    await project.workspace.invoke('relations.add', { name, guideline: `When somebody ${name} it.` })
  labelNext(project.store.path, labelled)
  return project
}

export async function opened(path: string) {
  const workspace = await openWorkspace()
  await workspace.invoke('project.open', { path })
  return workspace
}

/** A new project, from the `relata` export of another. */
export function copyProject(store: Store) {
  const records = [{ format: 'relata', version: 2 }, ...contentsOf(store)]
  return imported({
    paths: [scratchFile('all.jsonl', records.map((record) => JSON.stringify(record)).join('\n'))],
  })
}
