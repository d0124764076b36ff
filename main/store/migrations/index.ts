import { rmSync } from 'node:fs'
import Sqlite, { type Database } from 'better-sqlite3'
import { RelataError } from '../../../shared/errors.ts'
import { migrations } from './steps.ts'

/** "RELA", in the file's header. */
const applicationId = 0x52454c41

const isEmpty = (db: Database) => db.prepare('SELECT 1 FROM sqlite_schema').get() === undefined
const versionOf = (db: Database) => db.pragma('user_version', { simple: true }) as number

/** Refuses what is not ours to change. It writes nothing. */
export function checkIdentity(db: Database, mayBeEmpty: boolean): void {
  if (!(mayBeEmpty && isEmpty(db)) && db.pragma('application_id', { simple: true }) !== applicationId) {
    throw new RelataError('bad-file', `${db.name} is not a Relata project.`)
  }
  if (versionOf(db) > migrations.length) {
    throw new RelataError('bad-file', `${db.name} was saved by a newer Relata: update Relata to open it.`)
  }
}

/** Brings a project up to date, a transaction a step, after copying it to `NAME.before-vN`. */
export function migrate(db: Database, steps = migrations): void {
  const found = versionOf(db)
  for (let version = found; version < steps.length; version++) {
    db.transaction(() => {
      // Another process may have taken this step while we waited for the lock.
      if (versionOf(db) !== version) return
      if (found > 0 && !db.memory) backUp(db.name, `${db.name}.before-v${version + 1}`)
      db.exec(steps[version] ?? '')
      db.pragma(`application_id = ${applicationId}`)
      db.pragma(`user_version = ${version + 1}`)
    }).immediate()
  }
}

/** Through a connection of its own, so that the caller keeps the lock, and no other process writes the same copy. */
function backUp(project: string, path: string): void {
  const reader = new Sqlite(project, { readonly: true })
  try {
    rmSync(path, { force: true })
    reader.prepare('VACUUM INTO ?').run(path)
  } finally {
    reader.close()
  }
}
