/**
 * A project as files on a disk. Closing any descriptor of a file drops all of a process's locks on it, so nothing
 * here may open a project that this process goes on to write.
 */
import {
  chmodSync,
  closeSync,
  lstatSync,
  fstatSync,
  fsyncSync,
  openSync,
  readSync,
  rmSync,
  statSync,
} from 'node:fs'

/** The project and the journals that SQLite keeps beside it. */
export const filesOf = (path: string) => ['', '-wal', '-shm', '-journal'].map((suffix) => path + suffix)

export function deleteProject(path: string): void {
  for (const file of filesOf(path)) rmSync(file, { force: true })
}

const writable = 0o200

/** Journals take the mode of their project, and stay behind when it is read-only. They would keep it so for good. */
export function unlockJournals(path: string): void {
  const modeOf = (file: string) => lstatSync(file, { throwIfNoEntry: false })?.mode ?? writable
  if (!(modeOf(path) & writable)) return
  for (const file of filesOf(path)) if (!(modeOf(file) & writable)) chmodSync(file, modeOf(file) | writable)
}

export const inodeOf = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino

function withFile<Result>(path: string, flags: string, use: (file: number) => Result): Result {
  const file = openSync(path, flags)
  try {
    return use(file)
  } finally {
    closeSync(file)
  }
}

export const flush = (path: string): void => withFile(path, 'r+', fsyncSync)

function headerOf(file: number): Buffer | undefined {
  const header = Buffer.alloc(64)
  readSync(file, header)
  return header.toString('latin1', 0, 16) === 'SQLite format 3\0' ? header : undefined
}

/** Whether a file is an SQLite database, as a project is. */
export const isProjectFile = (path: string): boolean => withFile(path, 'r', headerOf) !== undefined

/** SQLite's `user_version`, or undefined for a file that is no database. */
export const formatVersionOf = (path: string) => withFile(path, 'r', headerOf)?.readUInt32BE(60)

/** The size of a database, unless it has fewer pages than its header counts. */
export const wholeSizeOf = (path: string): number | undefined =>
  withFile(path, 'r', (file) => {
    const [header, { size }] = [headerOf(file), fstatSync(file)]
    return header && size >= header.readUInt16BE(16) * header.readUInt32BE(28) ? size : undefined
  })
