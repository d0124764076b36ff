import { spawnSync } from 'node:child_process'
import { appendFileSync, readFileSync, rmSync, statfsSync } from 'node:fs'
import { join } from 'node:path'
import { brotliDecompressSync } from 'node:zlib'
import Database from 'better-sqlite3'
import { root, scratchFile, scratchFolder } from './files.ts'

/** A project of format 1, with 36 labels, 76 facts and a run. */
export const oldProject = () =>
  scratchFile(
    'old.relata',
    brotliDecompressSync(readFileSync(join(root, 'test/fixtures/version-1.relata.br'))),
  )

/** Runs statements on a file as another program would. */
export function tamper(path: string, sql: string): string {
  new Database(path).exec(sql).close()
  return path
}

/** What SQLite's checks of the file, of its references and of the full-text index find wrong. */
export function faultsOf(path: string): string[] {
  const db = new Database(path)
  try {
    const faults = db
      .prepare<[], string>('PRAGMA integrity_check')
      .pluck()
      .all()
      .filter((line) => line !== 'ok')
    db.exec(`INSERT INTO sentence_index (sentence_index, rank) VALUES ('integrity-check', 1)`)
    return [...faults, ...(db.pragma('foreign_key_check') as object[]).map((row) => JSON.stringify(row))]
  } catch (error) {
    return [String(error)]
  } finally {
    db.close()
  }
}

/** A real file system in memory, or undefined where this user may not mount one. */
export function smallDisk(megabytes: number) {
  const folder = scratchFolder()
  const mounting = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder])
  if (mounting.status !== 0) return undefined
  const ballast = join(folder, 'ballast')
  return {
    folder,
    fill(spareBytes = 0) {
      const { bavail, bsize } = statfsSync(folder)
      appendFileSync(ballast, Buffer.alloc(Math.max(0, bavail * bsize - spareBytes)))
    },
    free: () => rmSync(ballast, { force: true }),
    // Lazily, since a project may still be open on it.
    unmount: () => void spawnSync('umount', ['--lazy', folder]),
  }
}

export const cannotMount = 'Mounting a small disk needs root on Linux.'
