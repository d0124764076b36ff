/** The state of an import while it is being written, and the relations that it adds. */
import type { DocumentRecord, EntityRecord } from '../../../shared/corpus.ts'
import type { SealEvent } from '../../../shared/experiments.ts'
import { relation as relationSchema, relationSpellingKey, type Relation } from '../../../shared/relations.ts'
import { semevalReadings } from '../../../shared/semeval.ts'
import type { Span } from '../../../shared/text.ts'
import type { ProjectSettings, Stats } from '../../../shared/views/project.ts'
import { hasArrow } from '../../formats/common/silence.ts'
import { createProjectSpeller } from '../campaigns/names.ts'
import type { MentionRow } from '../entities/mentions.ts'
import {
  findRelation,
  freeKey,
  insertRelation,
  readRelations,
  type StoredRelation,
} from '../corpus/relations.ts'
import { testSide, type Side } from '../labels/splits.ts'
import { chosenSettings, readSettings } from '../settings.ts'
import { hasDocuments } from '../status.ts'
import type { Store } from '../store.ts'
import { tallied } from '../corpus/tallies.ts'
import { isCandidate } from '../views.ts'
import { inSight } from './imports.ts'
import { noRevisions, type Revisions } from './revisions.ts'

const noCounts = () => ({
  /** Pairs whose annotator gave a new label; and pairs whose label a file with no annotator corrected. */
  labelsReplaced: 0,
  labelsOverruled: 0,
  /** Pairs left as they were, because the same annotator's other label is no older. */
  labelsKept: 0,
  /** Pairs left as they were, because the file has a label that was since changed in Relata. */
  labelsOutdated: 0,
  /** Pairs with a relation that the file does not mark, by what became of them. */
  relationsWithdrawn: 0,
  relationsKept: 0,
  conflicts: 0,
  /** Unlabelled pairs that stayed so, although an unchanged export shows them as "no relation". */
  silencesIgnored: 0,
  typesKept: 0,
  /** The project's test pairs that get their first label, and those that still have none. */
  testPairsFromSheet: 0,
  testPairsFromDataSet: 0,
  testPairsNotDrawn: 0,
  testPairsWaiting: 0,
  /** Records that name a split, by what became of them. */
  keptInTest: 0,
  joinedReserved: 0,
  newTestDocuments: 0,
  addedToReserved: 0,
})

/** What an import has staged, and what is left for the action that publishes it. */
export interface Staged {
  readonly added: { -readonly [Key in keyof Stats]: number }
  /** Records that the project already had. */
  repeated: number
  readonly counts: ReturnType<typeof noCounts>
  readonly revisions: Revisions
  /** The imports that were published when this one began. */
  readonly earlierImportIds: readonly number[]
  readonly settings: Partial<ProjectSettings>
  readonly merges: { entity: EntityRecord; into: EntityRecord }[]
  readonly sealEvents: SealEvent[]
  readonly relationTitles: { id: number; title: string }[]
}

/** What is kept of a file until the end of its import. */
export interface FileSummary {
  /** The last sentence that the project had before the file. */
  readonly lastSentenceId: number
  /** The annotators whose labels the file gives to the project's own pairs. */
  readonly annotators: Set<string>
  /**
   * Whether the file is a sheet of the project's own pairs for somebody to label. Blank labels or Relata's split show
   * that.
   */
  isSheet: boolean
}

/** An import while it is being written. */
export interface Stage {
  readonly store: Store
  readonly importId: number
  readonly at: string
  readonly staged: Staged
  /** The project's relations, and those that this import adds. */
  readonly relations: StoredRelation[]
  /** Labels that are other spellings of a relation's name. */
  readonly spellings: Map<string, StoredRelation>
  /** Gives an annotator's name the project's spelling. */
  readonly spellAnnotator: (name: string) => string
  /** The side that will be tested on once the import is published, as far as is known. */
  readonly plan: { testedSide: Side }
  /** The language in which text is divided. It is settled if the project has text, or the user has chosen it. */
  readonly language: { tag: string; readonly isSettled: boolean }
  /** Whether bare text is stored again although the project has it. */
  readonly keepsCopies: boolean
  readonly files: FileSummary[]
  /**
   * For each stored text that a record has joined, the latest file to join it. The key is the id of the text's first
   * sentence.
   */
  readonly joinedTexts: Map<number, number>
  /** In order, the records whose silence may mean "no relation", and the new document that each became. */
  readonly silence: { readonly arrows: boolean[]; readonly documentIds: (number | undefined)[] }
}

/** One of the project's pairs, as a row may join it. */
export interface StoredPair {
  readonly id: number
  readonly side: Side
  readonly externalId: string | null
  readonly first: MentionRow & { readonly place: Span }
  readonly second: MentionRow & { readonly place: Span }
  /** Its document, if the row's text is all of that. */
  readonly wholeDocumentId: number | undefined
  /** The keys of its gold labels. */
  readonly gold: readonly string[]
  /** The id of the row that has joined it; empty for a row with none. */
  takenBy: string | undefined
}

export type PairsByPlace = ReadonlyMap<string, readonly StoredPair[]>

/** The state of one file of an import. */
export interface FileStage extends Stage {
  /** The file's position in `files`. `summary` is its entry there. */
  readonly file: number
  readonly summary: FileSummary
  /** Overrules the file's own annotators. */
  readonly annotator?: string
  /** Whether the format states which documents are complete, so that nothing need be inferred from missing arrows. */
  readonly statesCompleteness: boolean
  /** A record joins only what came before its file. */
  readonly lastDocumentId: number
  readonly lastSentenceId: number
  readonly hasLongDocuments: boolean
  /** By pair, the id of the row that has joined it. Only for pairs that were one of several matches. */
  readonly rowIds: Map<number, string>
  /** The pairs of the latest row's text, and of texts with many copies. */
  latestText?: { readonly compact: string; readonly pairs: PairsByPlace }
  readonly commonTexts: Map<string, PairsByPlace>
  /** Row ids, by the `ref` that the file gave. */
  readonly pairIds: Map<number, number>
  readonly patternIds: Map<number, number>
  /** The run whose weights come next, unless the project already had it. */
  runId?: number
}

export const openStage = (store: Store, importId: number, { keepsCopies = false } = {}): Stage => ({
  store,
  importId,
  at: new Date().toISOString(),
  relations: readRelations(store),
  spellings: new Map(),
  spellAnnotator: createProjectSpeller(store),
  plan: { testedSide: testSide(store) },
  language: {
    tag: readSettings(store).language,
    isSettled: chosenSettings(store).language !== undefined || hasDocuments(store),
  },
  keepsCopies,
  files: [],
  joinedTexts: new Map(),
  silence: { arrows: [], documentIds: [] },
  staged: {
    added: {
      documents: 0,
      sentences: 0,
      mentions: 0,
      pairs: 0,
      labels: 0,
      impliedNegatives: 0,
      assertions: 0,
      facts: 0,
    },
    repeated: 0,
    counts: noCounts(),
    revisions: noRevisions(),
    earlierImportIds: store.column('SELECT id FROM imports WHERE published'),
    settings: {},
    merges: [],
    sealEvents: [],
    relationTitles: [],
  },
})

export function openFileStage(stage: Stage, name?: string, statesCompleteness = true): FileStage {
  const { store, files } = stage
  const annotator = name === undefined ? undefined : stage.spellAnnotator(name)
  const lastId = (table: string) => store.value(`SELECT coalesce(max(id), 0) FROM ${table}`) ?? 0
  const lastSentenceId = lastId('stored_sentences')
  const summary = {
    lastSentenceId,
    annotators: new Set(annotator === undefined ? [] : [annotator]),
    isSheet: false,
  }
  return {
    ...stage,
    file: files.push(summary) - 1,
    summary,
    annotator,
    statesCompleteness,
    lastDocumentId: lastId('stored_documents'),
    lastSentenceId,
    hasLongDocuments: tallied(store, 'sentence_tallies') > tallied(store, 'document_tallies'),
    rowIds: new Map(),
    commonTexts: new Map(),
    pairIds: new Map(),
    patternIds: new Map(),
  }
}

/**
 * Adds a record to those whose missing arrows are interpreted at the end of the import, and returns its position there.
 */
export function listSilence(
  { silence, statesCompleteness }: FileStage,
  record: DocumentRecord,
): number | undefined {
  const arrow = statesCompleteness ? undefined : hasArrow(record)
  return arrow === undefined ? undefined : silence.arrows.push(arrow) - 1
}

/** A label such as "born_in" means the relation "Born in", where there is none of its own spelling. */
function findBySpelling({ relations, spellings }: Stage, label: string): StoredRelation | undefined {
  const known = spellings.get(label)
  if (known) return known
  const key = relationSpellingKey(label)
  const relation = relations.find(({ name, removed }) => !removed && relationSpellingKey(name) === key)
  if (relation) spellings.set(label, relation)
  return relation
}

/** The project's own definition of a relation wins over a file's. */
export function stageRelation(stage: Stage, given: Relation | string): StoredRelation {
  const { store, importId, relations } = stage
  const known =
    typeof given === 'string'
      ? (findRelation(relations, given) ?? findBySpelling(stage, given))
      : findRelation(relations, given.name)
  // A file may define one relation under a name that another of its relations once had.
  const isRedefined =
    typeof given !== 'string' &&
    known?.name !== given.name &&
    store.count('stored_relations WHERE id = ? AND import_id = ?', known?.id ?? 0, importId) > 0
  if (known && !isRedefined) return known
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
