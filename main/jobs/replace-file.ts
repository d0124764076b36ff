import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fileError, RelataError } from '../../shared/errors.ts'
import { isProjectFile } from '../store/files.ts'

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
