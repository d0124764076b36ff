import { existsSync } from 'node:fs'
import Database from 'better-sqlite3'
import { RelataError } from '../../shared/errors.ts'
import { explainStorageError } from './errors.ts'
import { checkIdentity, migrate } from './migrations/index.ts'
import { views } from './views.ts'

export const lockTimeoutMs = 15_000

export interface OpenOptions {
  readonly create?: boolean
  /** Skips the sync after each commit, for writes that a power cut may lose: staging and analysis. */
  readonly bulk?: boolean
}

/** Opens a project and brings it up to date, or refuses the file untouched. */
export function connect(path: string, { create = false, bulk = false }: OpenOptions): Database.Database {
  if (!create && !existsSync(path)) throw new RelataError('not-found', `${path}: there is no such project.`)
  let db: Database.Database | undefined
  try {
    db = new Database(path, { timeout: lockTimeoutMs })
    db.pragma('trusted_schema = OFF')
    checkIdentity(db, create)
    db.pragma('journal_mode = WAL')
    db.pragma(`synchronous = ${bulk ? 'NORMAL' : 'FULL'}`)
    db.pragma('foreign_keys = ON')
    db.pragma('cache_size = -65536')
    migrate(db)
    return db.exec(views)
  } catch (error) {
    db?.close()
    throw explainStorageError(error, path) ?? error
  }
}
