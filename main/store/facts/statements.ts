/**
 * What labels and assertions say of facts. A statement is a pair's gold label, or a document's assertion, that a
 * relation holds between two entities. Statements are read from those rows and never copied, so every edit of a label,
 * a mention, an entity or a relation shows in the facts, and so does undoing it. Sealed ones are left out.
 */
import { getGold } from '../../../shared/gold.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import type { Ends } from '../../bootstrap/method.ts'
import { listLabels } from '../labels/labels.ts'
import { inSealedDocument, inSealedPassage, readSeal } from '../labels/seal.ts'
import type { Store } from '../store.ts'
import { hiddenImports, isLabelled } from '../views.ts'

export interface LabelStatement extends Ends {
  readonly kind: 'label'
  /** The label's id. */
  readonly id: number
  readonly pairId: number
  /** 1 if the head is the pair's first mention. */
  readonly headFirst: number
}

export interface AssertionStatement extends Ends {
  readonly kind: 'assertion'
  /** The assertion's id. */
  readonly id: number
}

export type Statement = LabelStatement | AssertionStatement

/** SQL condition: the label `l` was given with the relation `r` in the schema. An earlier one says nothing of it. */
const knewRelation = `l.origin <> 'fact' AND l.import_id NOT IN ${hiddenImports}
  AND (l.id > r.after_label_id OR l.relation_id = r.id OR l.import_id = r.import_id AND r.import_id <> 0)`

/** As `isLabelled`, but for labels and complete documents that are older than a relation. */
export const isLabelledFor = (relationId: string) => `(
  SELECT EXISTS (SELECT 1 FROM stored_labels l WHERE l.pair_id = p.id AND ${knewRelation})
    OR (SELECT complete FROM stored_documents WHERE id = p.document_id) AND (
      r.import_id <> 0 OR r.after_label_id = 0 OR EXISTS (
        SELECT 1 FROM stored_pairs other CROSS JOIN stored_labels l ON l.pair_id = other.id
        WHERE other.document_id = p.document_id AND ${knewRelation}))
  FROM stored_relations r WHERE r.id = ${relationId})`

/** Gives a test of whether a fact may be proposed from a pair: one that is neither labelled nor sealed. */
export function proposalTest(store: Store, relationId?: number): (pairId: number) => boolean {
  const parameters = { ...readSeal(store), relationId }
  const sql = `SELECT NOT ${relationId === undefined ? isLabelled : isLabelledFor(':relationId')}
    AND NOT ${inSealedPassage('p.passage_id')} FROM stored_pairs p WHERE id = :pairId`
  return (pairId) => store.value(sql, { pairId, ...parameters }) === 1
}

/** A pair's gold. It is empty while the pair is unlabelled, or its annotators disagree. */
export function readPairGold(store: Store, pairId: number): RelationClass[] {
  const isComplete = store.value(
    'SELECT d.complete FROM stored_pairs p JOIN stored_documents d ON d.id = p.document_id WHERE p.id = ?',
    pairId,
  )
  const gold = getGold(listLabels(store, pairId), isComplete === 1)
  return gold === 'disputed' ? [] : gold
}

export interface DirectedRelation {
  readonly id: number
  readonly name: string
  readonly symmetric: boolean
}

const includes = (gold: readonly RelationClass[], { name, symmetric }: DirectedRelation, headFirst: number) =>
  gold.some(({ relation, reversed }) => relation === name && (symmetric || reversed === !headFirst))

/** Whether a pair's gold is something else: "no relation", another relation, or the other direction. */
export function isLabelledOtherwise(
  store: Store,
  relation: DirectedRelation,
  { pairId, headFirst }: { pairId: number; headFirst: number },
): boolean {
  const gold = readPairGold(store, pairId)
  if (gold.length === 0 || includes(gold, relation, headFirst)) return false
  return (
    store.value(`SELECT ${isLabelledFor('?')} FROM stored_pairs p WHERE id = ?`, relation.id, pairId) === 1
  )
}

/** The labels that state a relation, the earliest first. `condition` is SQL on the pair `p`. */
export function listLabelStatements(
  store: Store,
  relation: DirectedRelation,
  { condition = 'TRUE', latest = -1 } = {},
): LabelStatement[] {
  return store
    .all<LabelStatement & { hasOthers: number }>(
      `SELECT 'label' AS kind, l.id, p.id AS pairId, NOT l.reversed AS headFirst,
         iif(l.reversed, p.second_entity_id, p.first_entity_id) AS headId,
         iif(l.reversed, p.first_entity_id, p.second_entity_id) AS tailId,
         EXISTS (SELECT 1 FROM stored_labels WHERE pair_id = p.id AND annotator <> l.annotator) AS hasOthers
       FROM labels l CROSS JOIN pairs p ON p.id = l.pair_id
       WHERE l.relation_id = :relationId AND l.origin <> 'fact' AND p.first_entity_id <> p.second_entity_id
         AND NOT ${inSealedPassage('p.passage_id')} AND ${condition}
       ORDER BY l.id DESC LIMIT :latest`,
      { relationId: relation.id, latest, ...readSeal(store) },
    )
    .filter((row) => !row.hasOthers || includes(readPairGold(store, row.pairId), relation, row.headFirst))
    .reverse()
}

/** `condition` is SQL on the assertion `a`. */
export const listAssertionStatements = (
  store: Store,
  relationId: number,
  condition = 'TRUE',
): AssertionStatement[] =>
  store.all(
    `SELECT 'assertion' AS kind, id, head_id AS headId, tail_id AS tailId FROM assertions a
     WHERE relation_id = :relationId AND head_id <> tail_id AND NOT ${inSealedDocument('a.document_id')}
       AND ${condition} ORDER BY id`,
    { relationId, ...readSeal(store) },
  )
