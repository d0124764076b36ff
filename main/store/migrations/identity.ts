/** Checks that a database is a Relata project with the schema of its format. Nothing here writes to it. */
import Sqlite, { type Database } from 'better-sqlite3'
import { RelataError } from '../../../shared/errors.ts'
import { damaged, notAProject, restoreAdvice } from '../database/errors.ts'
import { migrations } from './steps.ts'

/** "RELA", in the file's header. */
export const applicationId = 0x52454c41

export const getVersion = (db: Database) => db.pragma('user_version', { simple: true }) as number

/** The statement that made each table, index, view and trigger, by its name. */
const getSchema = (db: Database) =>
  new Map(
    db
      .prepare<[], [string, string]>(
        'SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY rowid',
      )
      .raw()
      .all(),
  )

/**
 * The statements of SQLite's own tables and of the full-text index vary with SQLite's version, so they are not
 * compared.
 */
const isInternal = (name: string) => /^(sqlite|sentence_index|document_index)_/.test(name)

const schemas = new Map<number, ReadonlyMap<string, string>>()

function schemaAt(version: number): ReadonlyMap<string, string> {
  const known = schemas.get(version)
  if (known) return known
  const db = new Sqlite(':memory:')
  for (const { sql } of migrations.slice(0, version)) db.exec(sql)
  const schema = new Map(
    getSchema(db)
      .entries()
      .filter(([name]) => !isInternal(name)),
  )
  db.close()
  schemas.set(version, schema)
  return schema
}

export function checkIdentity(db: Database, mayBeEmpty: boolean): void {
  const { id, version, schema } = db.transaction(() => ({
    id: db.pragma('application_id', { simple: true }),
    version: getVersion(db),
    schema: getSchema(db),
  }))()
  if (mayBeEmpty && version === 0 && schema.size === 0) return
  if (id !== applicationId || version < 1) throw notAProject(db.name)
  if (version > migrations.length)
    throw new RelataError('bad-file', `${db.name} was saved by a newer Relata: update Relata to open it.`)

  // The file may come from anyone. Triggers, views and virtual tables run code, and column names end up in Relata's SQL.
  const expected = schemaAt(version)
  for (const [name, sql] of schema) {
    if (expected.has(name) ? expected.get(name) === sql : /^CREATE (TABLE|INDEX) /.test(sql)) continue
    throw new RelataError(
      'bad-file',
      `${db.name} is not opened, because another program has added or altered "${name.slice(0, 60)}" in it: reverse that, or ${restoreAdvice}.`,
    )
  }
  if (!expected.keys().every((name) => schema.has(name))) throw damaged(db.name)
}
