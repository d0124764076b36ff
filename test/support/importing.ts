/** Importing into a project and exporting from it, in this process. */
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { getFormat } from '../../main/formats/catalogue.ts'
import { analyseStore } from '../../main/features/corpus/analyse.ts'
import { writeStore } from '../../main/features/corpus/export/export.ts'
import { stageFiles } from '../../main/features/corpus/import/import.ts'
import { readGold } from '../../main/store/labels/gold.ts'
import { act } from '../../main/store/history/history.ts'
import { beginImport } from '../../main/store/staging/imports.ts'
import { publishStaged } from '../../main/store/staging/publish.ts'
import { Store } from '../../main/store/store.ts'
import type { CorpusItem } from '../../shared/corpus.ts'
import type { ImportRequest } from '../../shared/views/corpus.ts'
import { scratchFile, scratchFolder } from './files.ts'

const context = { signal: new AbortController().signal, progress() {} }

export function emptyStore(): Store {
  const store = new Store(join(scratchFolder(), 'project.relata'), { create: true, bulk: true })
  onTestFinished(() => store[Symbol.dispose]())
  return store
}

/** Stages a file or folder, and gives a function that publishes it as a step of the history. */
export async function stageImport(store: Store, path: string, options: Partial<ImportRequest> = {}) {
  const importId = beginImport(store)
  const { report, staged } = await stageFiles(
    store,
    { importId, request: { paths: [path], ...options } },
    context,
  )
  return () => {
    act(store, { title: 'import', subject: { kind: 'import', importId } }, () =>
      publishStaged(store, importId, staged),
    )
    return report
  }
}

export const importInto = async (store: Store, path: string, options?: Partial<ImportRequest>) =>
  (await stageImport(store, path, options))()

export const relataFile = (items: readonly CorpusItem[]) =>
  scratchFile(
    'project.jsonl',
    [{ format: 'relata', version: 2 }, ...items].map((item) => JSON.stringify(item)).join('\n'),
  )

export const analyseRawText = (store: Store) => analyseStore(store, 'raw', context)

export async function exportFrom(store: Store, format: string): Promise<string> {
  const { writesFolder, extensions } = getFormat(format)
  const path = join(scratchFolder(), writesFolder ? 'export' : `export${extensions[0]}`)
  await writeStore(store, { format, path }, context)
  return path
}

/** Each pair that is trained or tested on, with its gold. */
export function goldLines(store: Store) {
  const { train, test } = readGold(store)
  const lines = (pairs: typeof train) =>
    pairs.map(
      ({ pairId, relationClasses }) =>
        `${pairId}: ${relationClasses
          .map((each) => JSON.stringify(each))
          .sort()
          .join()}`,
    )
  return { train: lines(train), test: lines(test) }
}
