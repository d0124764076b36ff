import { copyFileSync, existsSync, readFileSync, truncateSync } from 'node:fs'
import Database from 'better-sqlite3'
import { describe, expect, it } from 'vitest'
import { migrate } from '../../../main/store/migrations/index.ts'
import { migrations } from '../../../main/store/migrations/steps.ts'
import { readSettings, writeSettings } from '../../../main/store/settings.ts'
import { Store } from '../../../main/store/store.ts'
import { scratchFile } from '../../support/files.ts'
import { newProjectPath } from '../../support/workspace.ts'

function savedProject(): string {
  const path = newProjectPath()
  using store = new Store(path, { create: true })
  writeSettings(store, { negativeLabel: 'NA' })
  return path
}

function withDatabase<Result>(path: string, work: (db: Database.Database) => Result): Result {
  const db = new Database(path)
  try {
    return work(db)
  } finally {
    db.close()
  }
}

const versionAt = (path: string) => withDatabase(path, (db) => db.pragma('user_version', { simple: true }))

describe('migrations', () => {
  const next = migrations.length + 1

  it('back a project up before changing its rows', () => {
    const path = savedProject()
    withDatabase(path, (db) => migrate(db, [...migrations, `UPDATE settings SET value = '"none"'`]))
    expect(versionAt(path)).toBe(next)
    expect(withDatabase(path, (db) => db.prepare('SELECT value FROM settings').pluck().get())).toBe('"none"')
    using backup = new Store(`${path}.before-v${next}`)
    expect(readSettings(backup).negativeLabel).toBe('NA')
  })

  it('leave the project as it was when a step fails', () => {
    const path = savedProject()
    const failing = [...migrations, 'DELETE FROM settings; SELECT * FROM missing']
    expect(() => withDatabase(path, (db) => migrate(db, failing))).toThrow('missing')
    using store = new Store(path)
    expect(readSettings(store).negativeLabel).toBe('NA')
  })
})

describe('opening a file', () => {
  function changed(path: string, sql: string): string {
    withDatabase(path, (db) => db.exec(sql))
    return path
  }

  it.each([
    ['a newer project', () => changed(savedProject(), 'PRAGMA user_version = 999'), 'a newer Relata'],
    ['another database', () => changed(newProjectPath(), 'CREATE TABLE t (x)'), 'not a Relata project'],
    ['text', () => scratchFile('notes.relata', 'Some notes.\n'.repeat(20)), 'not a Relata project'],
    ['an empty file', () => scratchFile('empty.relata', ''), 'not a Relata project'],
  ])('refuses %s, and leaves it untouched', (_what, make, cause) => {
    const path = make()
    const bytes = readFileSync(path)
    expect(() => new Store(path)).toThrow(cause)
    expect(readFileSync(path).equals(bytes)).toBe(true)
  })

  it('names a project that was cut short', () => {
    const path = savedProject()
    truncateSync(path, 10_000)
    expect(() => new Store(path)).toThrow(`${path} is damaged or cut short`)
  })

  it('does not make a project that is missing', () => {
    const path = newProjectPath()
    expect(() => new Store(path)).toThrow('no such project')
    expect(existsSync(path)).toBe(false)
  })

  it('opens a copy of the one file, made while the project was open', () => {
    using store = new Store(savedProject())
    writeSettings(store, { negativeLabel: 'none' })
    store.checkpoint()
    const path = newProjectPath()
    copyFileSync(store.path, path)
    using copy = new Store(path)
    expect(readSettings(copy).negativeLabel).toBe('none')
  })
})

describe('a query', () => {
  it('binds parameters, and leaves what looks like one inside a string', () => {
    using store = new Store('', { create: true })
    expect(store.value(`SELECT 'why? :not it''s?' || ? || :name LIMIT ?`, 'a', 1, { name: 'b' })).toBe(
      "why? :not it's?ab",
    )
  })
})
