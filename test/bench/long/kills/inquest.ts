/** What a project holds after a kill. */
import Database from 'better-sqlite3'
import { migrations } from '../../../../main/store/migrations/steps.ts'
import { sweepImports } from '../../../../main/store/staging/imports.ts'
import { Store } from '../../../../main/store/store.ts'
import { faultsOf } from '../../../support/faults.ts'

const counted = [
  ...[
    'documents',
    'sentences',
    'all_pairs',
    'labels',
    'facts',
    'all_patterns',
    'evidence',
    'runs',
    'history',
  ],
  'predictions JOIN runs ON runs.id = run_id',
  'weights JOIN runs ON runs.id = run_id',
]
const staged = [
  'documents',
  'sentences',
  'mentions',
  'pairs',
  'labels',
  'facts',
  'patterns',
  'evidence',
  'runs',
]

const countsOf = (store: Store) => counted.map((from) => store.count(from)).join(' ')

export function examine(path: string) {
  const db = new Database(path)
  const version = db.pragma('user_version', { simple: true }) as number
  db.close()
  const faults = faultsOf(path)

  using store = new Store(path)
  const counts = countsOf(store)
  const wasStaging = store.count('imports WHERE NOT published') > 0
  sweepImports(store)
  if (countsOf(store) !== counts) faults.push('sweeping changed what is in sight')
  for (const table of staged) {
    if (store.count(`stored_${table} WHERE import_id NOT IN (SELECT id FROM imports WHERE published)`) > 0)
      faults.push(`staged ${table} outlived the sweep`)
  }
  if (wasStaging) faults.push(...faultsOf(path))
  return { counts, faults, wasStaging, version, isMigrated: version === migrations.length }
}

/** One label more than was acknowledged may be there, and each has its step of the history. */
export function labelFaults(path: string, printed: string): string[] {
  using store = new Store(path)
  const acknowledged = printed.split('\n').filter(Boolean)
  const stored = new Set(
    store.column<string>(`SELECT json_array(pair_id, relation) FROM labels WHERE origin = 'typed'`),
  )
  const steps = store.count(`history WHERE subject ->> 'kind' = 'pair'`)
  return [
    ...acknowledged.filter((label) => !stored.has(label)).map((label) => `the label ${label} is lost`),
    ...(stored.size > acknowledged.length + 1 ? ['labels were stored that nobody gave'] : []),
    ...(steps === stored.size ? [] : [`${stored.size} labels have ${steps} steps of history`]),
  ]
}
