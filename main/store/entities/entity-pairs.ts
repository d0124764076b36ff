/**
 * A document's pairs of entities, the unit that DocRED and PubTator annotate. Each is represented by its two closest
 * mentions, which may be sentences apart. They are computed on request and never stored, so no count or export shows
 * them.
 */
import type { Split } from '../../../shared/corpus.ts'
import { RelataError } from '../../../shared/errors.ts'
import { getGold } from '../../../shared/gold.ts'
import {
  accepts,
  classKey,
  getUnorderedKey,
  noRelation,
  type Relation,
  type RelationClass,
} from '../../../shared/relations.ts'
import { overlaps, plural } from '../../../shared/text.ts'
import type { Instance } from '../../models/learner.ts'
import { createInstanceBuilder } from '../corpus/excerpts.ts'
import { requireRow } from '../database/errors.ts'
import { listLabels } from '../labels/labels.ts'
import {
  groupMentionsByEntity,
  mentionsOfDocument,
  readWholeDocument,
  type LocatedMention,
} from './whole-document.ts'
import { findPair, insertPair, inTextOrder } from '../corpus/pairing.ts'
import { readRelations, type StoredRelation } from '../corpus/relations.ts'
import { sealedPassages } from '../labels/seal.ts'
import { sentenceRow } from '../corpus/sentences.ts'
import { testSide, toSplit, type Side } from '../labels/splits.ts'
import type { Store } from '../store.ts'
import { isHeldOutText, isTestText } from '../views.ts'

export interface EntityPair {
  readonly documentId: number
  /** In text order. */
  readonly first: LocatedMention
  readonly second: LocatedMention
}

export interface AssertedPair extends EntityPair {
  /** What the document asserts of the two entities: "no relation" if it asserts nothing of them. */
  readonly relationClasses: readonly RelationClass[]
}

export interface Asserted {
  readonly pairs: readonly AssertedPair[]
  /** Assertions that no pair stands for: about an entity with no mention, or about an entity and itself. */
  readonly unpaired: readonly {
    readonly documentId: number
    readonly head: number
    readonly tail: number
    readonly relationClass: RelationClass
  }[]
  /** The pairs whose only relation has been removed. As with labels, they are neither learnt nor tested on. */
  readonly setAside: readonly EntityPair[]
}

/** The number of pairs grows with the square of a document's entities, and training holds them all in memory. */
const mostEntityPairs = 1_000_000

export function refuseTooManyPairs(store: Store, documentIds: readonly number[]): void {
  const pairs = documentIds
    .map((id) => store.value(`SELECT count(DISTINCT entity_id) FROM ${mentionsOfDocument}`, id) ?? 0)
    .reduce((sum, entities) => sum + (entities * (entities - 1)) / 2, 0)
  if (pairs <= mostEntityPairs) return
  throw new RelataError(
    'too-large',
    `These documents have ${plural(pairs, 'pair')} of entities, and the limit is ${mostEntityPairs.toLocaleString('en')}: use fewer or shorter documents.`,
  )
}

/** The distance in sentences, and then in characters. Overlapping mentions count as the farthest in their sentence. */
const computeDistance = ([a, b]: readonly [LocatedMention, LocatedMention]) =>
  [
    b.position - a.position,
    a.position === b.position && overlaps(a, b)
      ? Number.MAX_SAFE_INTEGER
      : b.offset + b.start - a.offset - a.end,
  ] as const

/** The closest two mentions of two entities. They are always neighbours once all the mentions are in text order. */
export function findClosest(ones: readonly LocatedMention[], others: readonly LocatedMention[]) {
  const all = [...ones, ...others].sort((a, b) => (inTextOrder(a, b) ? -1 : 1))
  return all
    .flatMap((second, index) => {
      const first = all[index - 1]
      return first && first.entity_id !== second.entity_id ? [[first, second] as const] : []
    })
    .reduce((best, next) => {
      const [[sentences, characters], [fewest, nearest]] = [computeDistance(next), computeDistance(best)]
      return (sentences - fewest || characters - nearest) < 0 ? next : best
    })
}

/** All of a document's pairs of entities. Pairs that stand in the same sentences are listed together. */
export function listEntityPairs(store: Store, documentId: number): EntityPair[] {
  const entities = [...groupMentionsByEntity(store, documentId).values()]
  return entities
    .flatMap((one, index) => entities.slice(index + 1).map((other) => findClosest(one, other)))
    .sort(([a, b], [c, d]) => a.position - c.position || b.position - d.position)
    .map(([first, second]) => ({ documentId, first, second }))
}

export const canBearRelation = (relations: readonly Relation[], { first, second }: EntityPair): boolean =>
  relations.some(
    (relation) =>
      !relation.removed &&
      (accepts(relation, first.type, second.type) || accepts(relation, second.type, first.type)),
  )

/**
 * Returns a function that makes a pair's instance. Consecutive pairs of the same sentences share their text and tokens,
 * and those of the same document share that.
 */
export function instanceReader(store: Store): (pair: EntityPair) => Instance {
  let latest: { readonly key: string; readonly read: ReturnType<typeof createInstanceBuilder> } | undefined
  let whole: ReturnType<typeof readWholeDocument> | undefined
  return ({ documentId, first, second }) => {
    if (whole?.documentId !== documentId) whole = readWholeDocument(store, documentId)
    const entities = {
      document: whole.document,
      first: requireRow(whole.indexes.get(first.entity_id), 'entity'),
      second: requireRow(whole.indexes.get(second.entity_id), 'entity'),
    }
    const key = `${first.sentence_id} ${second.sentence_id}`
    if (latest?.key !== key) latest = { key, read: createInstanceBuilder(store, first, second) }
    return { ...latest.read(first, second), entities }
  }
}

/** The stored pair of the two mentions, which is made if need be. For scratch projects. */
export const findOrInsertPair = (store: Store, { first, second }: EntityPair): number =>
  findPair(store, first, second) ??
  insertPair(store, sentenceRow(store, first.sentence_id), first, second, { proposed: true })

/**
 * The documents that have assertions, in a random order. One without any may simply not have been annotated. A whole
 * document takes the side of its first passage, and is left out if any of its passages is sealed.
 */
export function assertingDocuments(store: Store): Record<Split, number[]> {
  const documents = store.all<{ id: number; side: Side }>(
    `SELECT id, (SELECT side FROM passages WHERE document_id = d.id ORDER BY id LIMIT 1) AS side
     FROM documents d WHERE id IN (SELECT document_id FROM assertions)
       AND id NOT IN (SELECT document_id FROM passages WHERE id IN (SELECT value FROM json_each(?)))
     ORDER BY fingerprint, id`,
    JSON.stringify([...sealedPassages(store)]),
  )
  const tested = testSide(store)
  const ids = (split: Split) =>
    documents.filter(({ side }) => toSplit(side, tested) === split).map(({ id }) => id)
  return { train: ids('train'), dev: ids('dev'), test: ids('test') }
}

export function readAsserted(store: Store, documentIds: readonly number[]): Asserted {
  const relations = readRelations(store)
  const documents = documentIds.map((documentId) => assertedIn(store, documentId, relations))
  return {
    pairs: documents.flatMap(({ pairs }) => pairs),
    unpaired: documents.flatMap(({ unpaired }) => unpaired),
    setAside: documents.flatMap(({ setAside }) => setAside),
  }
}

/** The pairs to train on. A pair is left out if the sentence of either mention also occurs in another split. */
export const readAssertedForTraining = (store: Store, documentIds: readonly number[]): AssertedPair[] =>
  readAsserted(store, documentIds).pairs.filter(
    ({ first, second }) =>
      !store.value(`SELECT ${isHeldOutText('?', '?')}`, first.sentence_id, second.sentence_id),
  )

/** The development split's pairs. A pair is left out if the sentence of either mention also occurs in the test split. */
export function readAssertedForDevelopment(store: Store, documentIds: readonly number[]): Asserted {
  const { pairs, ...rest } = readAsserted(store, documentIds)
  const holdsTestText = ({ first, second }: EntityPair) =>
    store.value(`SELECT ${isTestText('?', '?')}`, first.sentence_id, second.sentence_id) === 1
  return { pairs: pairs.filter((pair) => !holdsTestText(pair)), ...rest }
}

/** The relations that a document's labels give its entities. They count as its assertions do. */
function listLabelledFacts(store: Store, documentId: number, relations: readonly StoredRelation[]) {
  const pairs = store.all<{ id: number; first: number; second: number }>(
    `SELECT id, first_entity_id AS first, second_entity_id AS second FROM pairs p
     WHERE document_id = ? AND first_entity_id <> second_entity_id
       AND EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND relation_id IS NOT NULL)`,
    documentId,
  )
  return pairs.flatMap(({ id, first, second }) => {
    const gold = getGold(listLabels(store, id))
    return (gold === 'disputed' ? [] : gold).flatMap(({ relation, reversed }) => {
      if (relation === null) return []
      const symmetric = relations.some((each) => each.name === relation && each.symmetric)
      return [
        {
          head: reversed ? second : first,
          tail: reversed ? first : second,
          relation,
          symmetric,
          removed: false,
        },
      ]
    })
  })
}

function assertedIn(store: Store, documentId: number, relations: readonly StoredRelation[]): Asserted {
  const rows = store.all<{
    head: number
    tail: number
    relation: string
    symmetric: number
    removed: number
  }>(
    `SELECT DISTINCT head_id AS head, tail_id AS tail, r.name AS relation, r.symmetric, r.removed
     FROM assertions a JOIN stored_relations r ON r.id = a.relation_id WHERE document_id = ? ORDER BY a.id`,
    documentId,
  )
  const stated = [...rows, ...listLabelledFacts(store, documentId, relations)]
  const unclaimed = Map.groupBy(stated, ({ head, tail }) => getUnorderedKey(head, tail))
  const pairs = listEntityPairs(store, documentId).flatMap((pair) => {
    const key = getUnorderedKey(pair.first.entity_id, pair.second.entity_id)
    const own = unclaimed.get(key)
    unclaimed.delete(key)
    if (!own) return canBearRelation(relations, pair) ? [{ ...pair, relationClasses: [noRelation] }] : []
    const said = own
      .filter(({ removed }) => !removed)
      .map(({ head, relation, symmetric }) => ({
        relation,
        reversed: !symmetric && head !== pair.first.entity_id,
      }))
    const relationClasses = [
      ...new Map(said.map((relationClass) => [classKey(relationClass), relationClass])).values(),
    ]
    return [{ ...pair, relationClasses }]
  })
  const unpaired = [...unclaimed.values()]
    .flat()
    .filter(({ removed }) => !removed)
    .map(({ head, relation, tail }) => ({
      documentId,
      head,
      tail,
      relationClass: { relation, reversed: false },
    }))
  const hasGold = ({ relationClasses }: AssertedPair) => relationClasses.length > 0
  return { pairs: pairs.filter(hasGold), unpaired, setAside: pairs.filter((pair) => !hasGold(pair)) }
}
