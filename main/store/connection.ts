import { existsSync, statSync } from 'node:fs'
import Database from 'better-sqlite3'
import { RelataError } from '../../shared/errors.ts'
import { damaged, explainStorageError, notAProject } from './errors.ts'
import { unlockJournals } from './files.ts'
import { checkIdentity } from './migrations/identity.ts'
import { migrate } from './migrations/index.ts'
import { views } from './views.ts'

export const lockTimeoutMs = 15_000

export interface OpenOptions {
  readonly create?: boolean
  /** Skips the sync after each commit, for writes that a power cut may lose: staging and analysis. */
  readonly bulk?: boolean
}

const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0

/** Opens a project and brings it up to date, or refuses the file untouched. */
export function connect(path: string, { create = false, bulk = false }: OpenOptions): Database.Database {
  if (!create && !existsSync(path)) throw new RelataError('not-found', `${path}: there is no such project.`)
  // SQLite would delete the journal of an empty file.
  if (!create && sizeOf(path) === 0) throw notAProject(path)
  let db: Database.Database | undefined
  try {
    unlockJournals(path)
    // A connection that may write plays a journal into the file as it closes, even into one that it has refused.
    const hasJournal = sizeOf(path) > 0 && sizeOf(`${path}-wal`) > 0
    db = new Database(path, { timeout: lockTimeoutMs, readonly: hasJournal })
    checkIdentity(db, create)
    if (hasJournal) {
      db.close()
      db = new Database(path, { timeout: lockTimeoutMs })
    } else if (endsInMidPage(db)) throw damaged(path)
    db.pragma('trusted_schema = OFF')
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

/** SQLite misses whole pages at once, but reads the lost part of the last one as zeros. */
const endsInMidPage = (db: Database.Database) =>
  sizeOf(db.name) % (db.pragma('page_size', { simple: true }) as number) !== 0
