import type { EntityRecord } from '../../../shared/corpus.ts'
import type { SealEvent } from '../../../shared/experiments.ts'
import { relation as relationSchema, type Relation } from '../../../shared/relations.ts'
import { semevalReadings } from '../../../shared/semeval.ts'
import type { ProjectSettings, Stats } from '../../../shared/views/project.ts'
import { findRelation, freeKey, insertRelation, readRelations, type StoredRelation } from '../relations.ts'
import type { Store } from '../store.ts'
import { isCandidate } from '../views.ts'
import { inSight } from './imports.ts'

/** What an import has staged, and what is left for the action that publishes it. */
export interface Staged {
  readonly added: { -readonly [Key in keyof Stats]: number }
  /** Records that the project already had. */
  repeated: number
  /** Pairs left as they were, because the same annotator had labelled them otherwise. */
  contradicted: number
  readonly settings: Partial<ProjectSettings>
  readonly merges: { entity: EntityRecord; into: EntityRecord }[]
  readonly sealEvents: SealEvent[]
}

/** An import while it is being written. */
export interface Stage {
  readonly store: Store
  readonly importId: number
  readonly at: string
  readonly staged: Staged
  /** The project's relations, and those that this import adds. */
  readonly relations: StoredRelation[]
}

/** What holds for one file of an import. */
export interface FileStage extends Stage {
  /** Overrules the file's own annotators. */
  readonly annotator?: string
  /** Documents that a record of this file has been matched with; those from `firstNewId` on are its own. */
  readonly matched: Set<number>
  firstNewId: number
  /** Row ids, by the `ref` that the file gave. */
  readonly pairIds: Map<number, number>
  readonly patternIds: Map<number, number>
  /** The run whose weights come next, unless the project already had it. */
  runId?: number
}

export const openStage = (store: Store, importId: number): Stage => ({
  store,
  importId,
  at: new Date().toISOString(),
  relations: readRelations(store),
  staged: {
    added: { documents: 0, sentences: 0, mentions: 0, pairs: 0, labels: 0, assertions: 0, facts: 0 },
    repeated: 0,
    contradicted: 0,
    settings: {},
    merges: [],
    sealEvents: [],
  },
})

export const openFileStage = (stage: Stage, annotator?: string): FileStage => ({
  ...stage,
  annotator,
  matched: new Set(),
  firstNewId: Infinity,
  pairIds: new Map(),
  patternIds: new Map(),
})

/** The project's own definition of a relation wins over a file's. */
export function stageRelation(
  { store, importId, relations }: Stage,
  given: Relation | string,
): StoredRelation {
  const known = findRelation(relations, typeof given === 'string' ? given : given.name)
  if (known) return known
  const relation =
    typeof given === 'string'
      ? relationSchema.parse({ name: given, key: freeKey(relations), reading: semevalReadings.get(given) })
      : given
  const key =
    relation.key !== null && relations.some((other) => other.key === relation.key)
      ? freeKey(relations)
      : relation.key
  const stored = { ...relation, key, id: insertRelation(store, { ...relation, key }, importId) }
  relations.push(stored)
  return stored
}

/** How many of an import's pairs will be candidates. */
export const countStagedPairs = (store: Store, importId: number): number =>
  store.count(
    `(SELECT p.id, p.proposed, a.type AS first_type, b.type AS second_type
      FROM stored_pairs p JOIN stored_mentions a ON a.id = p.first_id JOIN stored_mentions b ON b.id = p.second_id
      WHERE p.import_id = :importId AND NOT a.rejected AND NOT b.rejected) p
     WHERE ${isCandidate(`(SELECT * FROM stored_relations WHERE ${inSight})`, 'stored_labels')}`,
    { importId },
  )
