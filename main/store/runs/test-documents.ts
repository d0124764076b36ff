/** The gold of the scores by document: the test documents with their entities, and the facts of the training split. */
import type { EntityRecord } from '../../../shared/corpus.ts'
import { textKey } from '../corpus/text-keys.ts'
import { readEntityRecord } from '../entities/entities.ts'
import { assertingDocuments, readAsserted, type Asserted } from '../entities/entity-pairs.ts'
import { groupMentionsByEntity, type LocatedMention } from '../entities/whole-document.ts'
import { sealedPassages, type TestPart } from '../labels/seal.ts'
import { testSide } from '../labels/splits.ts'
import { fromJson, type Store } from '../store.ts'
import { readAssertedFacts, readDocumentText, type DocumentText } from './from-text.ts'

export interface TestEntity extends EntityRecord {
  /** In text order. An assertion may be about an entity that has none. */
  readonly mentions: readonly LocatedMention[]
}

export interface TestDocument extends DocumentText, Asserted {
  readonly id: number
  /** By their ids in the project. */
  readonly entities: ReadonlyMap<number, TestEntity>
}

/**
 * Lists the documents that are scored, in a random order. Besides those with assertions, they are the documents of an
 * imported test split that their file gives no relation, where the public scorers count every prediction as false.
 * A document takes the side of its first passage, and is sealed if any of its passages is.
 */
export const listTestDocumentIds = (store: Store, part: TestPart = 'open'): number[] =>
  store.column(
    `SELECT id FROM documents d
     WHERE (id IN (SELECT document_id FROM assertions) OR (
         import_id IN (SELECT import_id FROM assertions) AND split = 'test' AND pairing = 'all'
         AND extra ->> 'docred' IS NOT 'unlabelled'
         AND NOT EXISTS (SELECT 1 FROM stored_pairs p CROSS JOIN labels l ON l.pair_id = p.id WHERE p.document_id = d.id)))
       AND (SELECT side FROM passages WHERE document_id = d.id ORDER BY id LIMIT 1) = ?
       AND (id IN (SELECT document_id FROM passages WHERE id IN (SELECT value FROM json_each(?)))) = ?
     ORDER BY fingerprint, id`,
    testSide(store),
    JSON.stringify([...sealedPassages(store)]),
    Number(part === 'sealed'),
  )

export const readTestDocuments = (store: Store, part: TestPart): TestDocument[] =>
  listTestDocumentIds(store, part).map((id) => readTestDocument(store, id))

export const countTestPairs = (documents: readonly TestDocument[]): number =>
  documents.reduce((sum, { pairs }) => sum + pairs.length, 0)

export function readTestDocument(store: Store, id: number): TestDocument {
  const asserted = readAsserted(store, [id])
  const mentions = groupMentionsByEntity(store, id)
  const entityIds = [...mentions.keys(), ...asserted.unpaired.flatMap(({ head, tail }) => [head, tail])]
  const entities = new Map(
    entityIds.map((each) => [each, { ...readEntityRecord(store, each), mentions: mentions.get(each) ?? [] }]),
  )
  return { id, ...readDocumentText(store, id), ...asserted, entities }
}

type Named = { readonly id: number; readonly name: string; readonly externalId: string | null }
const selectNames = 'SELECT id, name, external_id AS externalId FROM documents'

/** Returns a function that finds the text of a document by its id or name, if it came with a file that has assertions. */
export function indexAssertedTexts(store: Store): (name: string) => string | undefined {
  const ids = new Map(
    store
      .all<Named>(
        `${selectNames} WHERE import_id IN (SELECT import_id FROM assertions) OR id IN (SELECT document_id FROM assertions)
         ORDER BY split IS 'test'`,
      )
      .flatMap(({ id, name, externalId }) => [[name, id] as const, [externalId, id] as const]),
  )
  return (name) => store.value<string>('SELECT text FROM stored_documents WHERE id = ?', ids.get(name) ?? 0)
}

/** Returns a test of whether the project has a document of some id or name, or else of some text. */
export function createDocumentTest(store: Store): (name: string, text?: string) => boolean {
  const names = new Set(store.all<Named>(selectNames).flatMap(({ name, externalId }) => [name, externalId]))
  return (name, text) =>
    names.has(name) || (text !== undefined && store.count('documents WHERE text_key = ?', textKey(text)) > 0)
}

/** The names of an entity's mentions. DocRED gives each mention a name, which may differ from its words. */
export const listNames = (mentions: readonly LocatedMention[]): string[] => [
  ...new Set(
    mentions
      .filter(({ form }) => form === null)
      .map(({ text, extra }) => {
        const given = (fromJson(extra)?.docred as { name?: unknown } | undefined)?.name
        return typeof given === 'string' ? given : text
      }),
  ),
]

/** Lists the assertions of the training split, each with the names of its two entities. */
export const listTrainingFacts = (store: Store): { heads: string[]; relation: string; tails: string[] }[] =>
  assertingDocuments(store).train.flatMap((documentId) => {
    const mentions = groupMentionsByEntity(store, documentId)
    const getNames = (entityId: number) => listNames(mentions.get(entityId) ?? [])
    return readAssertedFacts(store, documentId).map(({ head, relation, tail }) => ({
      heads: getNames(head),
      relation,
      tails: getNames(tail),
    }))
  })
