/** Making a backup, and a project from one. Either gets its name only once it is whole, checked and on disk. */
import { existsSync, globSync, mkdirSync, renameSync, rmSync, statfsSync, statSync } from 'node:fs'
import { copyFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import Database from 'better-sqlite3'
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { damaged, isDamage } from '../errors.ts'
import { deleteProject, filesOf, flush } from '../files.ts'
import { isRunning } from '../owners.ts'
import { revisionOf } from '../revision.ts'
import { Store } from '../store.ts'
import { backupFiles, backupFolder, backupName, listBackups, type StoredBackup } from './folder.ts'
import { survivors } from './rotation.ts'

/** A copy never takes the last of the disk, which the next labels need. */
const spareBytes = 16e6

/** The latest backup, if it holds the project as it is now. An earlier one that does is not what a restore offers. */
export function currentBackup(store: Store): StoredBackup | undefined {
  const [latest] = listBackups(store.path)
  return latest?.revision === revisionOf(store) ? latest : undefined
}

export async function makeBackup(project: string, progress?: WorkContext['progress']): Promise<StoredBackup> {
  using store = new Store(project).freeze()
  const current = currentBackup(store)
  if (current) return current

  const folder = backupFolder(project)
  const about = { at: new Date().toISOString(), labels: store.count('labels'), revision: revisionOf(store) }
  const path = join(folder, backupName(about))
  mkdirSync(folder, { recursive: true })
  await writeChecked(path, store.bytes, damaged(project), (draft) =>
    store.copyTo(draft, (fraction) => progress?.({ stage: 'Backing up', fraction })),
  )
  const made = { ...about, path, bytes: statSync(path).size }
  // The new one goes first even if the clock has been set back.
  const others = backupFiles(project).filter((backup) => backup.path !== path)
  const kept = survivors([made, ...others.filter(({ bytes }) => bytes > 0)])
  for (const backup of others) if (!kept.includes(backup)) deleteProject(backup.path)
  return made
}

/** A journal that an earlier project left under the name would be played into the new one. */
export const takenFile = (path: string) => filesOf(path).find((file) => existsSync(file))

/** Nothing is replaced, so it does not matter what state the project is in, or who has it open. */
export async function restoreBackup({ backup, path }: { backup: string; path: string }): Promise<void> {
  const taken = takenFile(path)
  if (taken) throw new RelataError('conflict', `${taken} already exists: choose another name.`)
  mkdirSync(dirname(path), { recursive: true })
  const unusable = new RelataError('bad-file', `${backup} is damaged: choose another backup.`)
  await writeChecked(path, statSync(backup).size, unusable, (draft) => copyFile(backup, draft))
}

async function writeChecked(
  path: string,
  bytes: number,
  ifDamaged: RelataError,
  write: (draft: string) => Promise<void>,
): Promise<void> {
  const folder = dirname(path)
  for (const name of globSync('.relata-draft-*', { cwd: folder }))
    if (!isRunning(parseInt(name.replace('.relata-draft-', '')))) rmSync(join(folder, name), { force: true })
  const { bavail, bsize } = statfsSync(folder)
  if (bavail * bsize < bytes + spareBytes) {
    const megabytes = Math.ceil((bytes + spareBytes) / 1e6).toLocaleString('en')
    throw new RelataError(
      'storage',
      `The disk is too full for a copy in ${folder}: it needs ${megabytes} MB.`,
    )
  }
  const draft = join(folder, `.relata-draft-${process.pid}`)
  try {
    await write(draft)
    if (!isSound(draft)) throw ifDamaged
    flush(draft)
    renameSync(draft, path)
  } catch (error) {
    throw isDamage(error) ? ifDamaged : error
  } finally {
    deleteProject(draft)
  }
}

function isSound(path: string): boolean {
  const db = new Database(path)
  try {
    db.pragma('trusted_schema = OFF')
    return db.pragma('integrity_check(1)', { simple: true }) === 'ok'
  } finally {
    db.close()
  }
}
