import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fileError, RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import type { ExportReport } from '../../../shared/views/corpus.ts'
import { formatOf } from '../../formats/catalogue.ts'
import type { Format } from '../../formats/format.ts'
import { dump, setAside } from '../../store/dump/index.ts'
import { isProjectFile, Store } from '../../store/store.ts'

export interface Destination {
  readonly format: string
  readonly path: string
}

export async function exportProject(
  { project, ...destination }: Destination & { project: string },
  context: WorkContext,
) {
  using store = new Store(project).freeze()
  return await writeStore(store, destination, context)
}

export function writerOf(id: string): Format & Required<Pick<Format, 'write'>> {
  const { write, ...format } = formatOf(id)
  if (!write) throw new RelataError('bad-input', `${format.name} can be read but not written.`)
  return { ...format, write }
}

export async function writeStore(
  store: Store,
  { format: id, path }: Destination,
  { progress }: WorkContext,
): Promise<ExportReport> {
  const format = writerOf(id)
  const whole = format.id === 'relata'
  const losses = new Map((whole ? [] : setAside(store)).map(({ what, count }) => [what, count]))
  const lose = (what: string, count = 1) => void losses.set(what, (losses.get(what) ?? 0) + count)
  const items = dump(store, whole, {
    quoted: !whole && format.holds?.includes('evidence'),
    onDocument: (fraction) => progress({ stage: `Writing ${basename(path)}`, fraction }),
  })
  if (format.writesFolder) await format.write(items, path, { lose })
  else await replaceFile(path, (draft) => format.write(items, draft, { lose }))
  return { path, losses: [...losses].map(([what, count]) => ({ what, count })) }
}

/** Writes beside the file and then renames, so that a failure leaves what was there. A project is never replaced. */
export async function replaceFile<Result>(
  path: string,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  const existing = statSync(path, { throwIfNoEntry: false })
  if (existing?.isDirectory())
    throw fileError({ file: path, cause: 'it is a folder; give the name of a file.' })
  if (existing && !existing.isFile()) return write(path)
  if (existing && isProjectFile(path))
    throw fileError({
      file: path,
      cause: 'it is a project, which this would overwrite; choose another name.',
    })

  const target = existsSync(path) ? realpathSync(path) : path
  mkdirSync(dirname(target), { recursive: true })
  const draft = join(dirname(target), `.${process.pid}-${basename(target)}`)
  try {
    const result = await write(draft)
    renameSync(draft, target)
    return result
  } catch (error) {
    throw error instanceof RelataError
      ? new RelataError(error.code, error.message.replace(draft, path))
      : error
  } finally {
    rmSync(draft, { force: true })
  }
}
