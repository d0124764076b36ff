/**
 * Annotations: what each annotator said of a pair independently, which is what agreement is measured on.
 * An adjudication is given in sight of the others' labels, so it is no annotation. It keeps the annotation that it
 * replaced, so that settling a disagreement does not raise the agreement.
 */
import { flip, noRelation, type RelationClass } from '../../../shared/relations.ts'
import type { Annotation } from '../../../shared/views/campaigns.ts'
import { readRelations, updateClass } from '../corpus/relations.ts'
import { fromJson, type Json, type Store } from '../store.ts'

interface Row {
  readonly annotator: string
  readonly relation: string | null
  readonly reversed: number
  readonly adjudicated: number
  readonly before_adjudication: Json<RelationClass[]> | null
}

/**
 * Converts relation classes between text order and the order in which the pair's file gave its mentions, either way.
 * `before_adjudication` is stored in the file's order, which stays the same when a moved mention turns the pair round.
 */
export const flipIfSwapped = (store: Store, pairId: number, relationClasses: readonly RelationClass[]) =>
  store.value('SELECT swapped FROM stored_pairs WHERE id = ?', pairId)
    ? relationClasses.map(flip)
    : relationClasses

/** Takes away an adjudication's force. It does not thereby become an annotation, since it was not given independently. */
export function overruleAdjudication(store: Store, labelId: number): void {
  store.run(
    `UPDATE stored_labels SET adjudicated = 0, before_adjudication = coalesce(before_adjudication, '[]') WHERE id = ?`,
    labelId,
  )
}

/**
 * The common table `readers (document_id, annotator)`: who has labelled a whole document, where several have.
 * A file that is labelled throughout, as brat's are, leaves "no relation" unsaid. That counts as an annotation too.
 */
const readers = (condition: string) => `
  readers AS MATERIALIZED (
    SELECT document_id, annotator FROM (
      SELECT p.document_id, l.annotator, count(*) OVER (PARTITION BY p.document_id) AS several
      FROM stored_documents d CROSS JOIN stored_pairs p ON p.document_id = d.id CROSS JOIN labels l ON l.pair_id = p.id
      WHERE d.complete AND l.origin = 'imported' AND ${condition} GROUP BY p.document_id, l.annotator
    ) WHERE several > 1
  )`

/** The annotators whose files label the pair's document throughout, if there are several. */
export const listAnnotators = (store: Store, pairId: number): string[] =>
  store.column<string>(
    `WITH ${readers('d.id = (SELECT document_id FROM stored_pairs WHERE id = ?)')} SELECT annotator FROM readers`,
    pairId,
  )

/** A pair's annotations, sorted by annotator. One that an adjudication replaced may call its relation by a former name. */
export function readAnnotations(
  store: Store,
  pairId: number,
  readers = listAnnotators(store, pairId),
): Annotation[] {
  const given = Map.groupBy(
    store.all<Row>(`SELECT * FROM labels WHERE pair_id = ? AND origin <> 'fact' ORDER BY id`, pairId),
    ({ annotator }) => annotator,
  )
  const said = ({ relation, reversed, adjudicated, ...row }: Row): readonly RelationClass[] => {
    if (row.before_adjudication) return flipIfSwapped(store, pairId, fromJson(row.before_adjudication))
    return adjudicated ? [] : [{ relation, reversed: reversed === 1 }]
  }
  return [...new Set([...given.keys(), ...readers])]
    .sort()
    .map((annotator) => ({ annotator, verdicts: given.get(annotator)?.flatMap(said) ?? [noRelation] }))
    .filter(({ verdicts }) => verdicts.length > 0)
}

/** Gives a function that puts annotations in the relations' present names, and leaves out removed relations. */
export function createAnnotationUpdater(store: Store): (annotations: readonly Annotation[]) => Annotation[] {
  const relations = readRelations(store)
  const removed = new Set<string | null>(relations.flatMap(({ name, removed }) => (removed ? [name] : [])))
  return (annotations) =>
    annotations
      .map(({ annotator, verdicts }) => ({
        annotator,
        verdicts: verdicts
          .map((said) => updateClass(relations, said))
          .filter(({ relation }) => !removed.has(relation)),
      }))
      .filter(({ verdicts }) => verdicts.length > 0)
}

/** The pairs that several annotators have labelled, in the project's random order. */
export function sharedPairs(store: Store): { pairId: number; passageId: number; opinions: Annotation[] }[] {
  const byDocument = Map.groupBy(
    store.all<{ document_id: number; annotator: string }>(`WITH ${readers('1')} SELECT * FROM readers`),
    (row) => row.document_id,
  )
  return store
    .all<{ id: number; document_id: number; passage_id: number }>(
      `SELECT id, document_id, passage_id FROM candidates
       WHERE id IN (SELECT pair_id FROM labels GROUP BY pair_id HAVING count(DISTINCT annotator) > 1)
         OR document_id IN (SELECT value FROM json_each(?))
       ORDER BY shuffle, id`,
      JSON.stringify([...byDocument.keys()]),
    )
    .map((pair) => ({
      pairId: pair.id,
      passageId: pair.passage_id,
      opinions: readAnnotations(
        store,
        pair.id,
        byDocument.get(pair.document_id)?.map((row) => row.annotator) ?? [],
      ),
    }))
}

/** The labels of the same pair as the label `l`, under an alias. */
const ofPair = (name: string) =>
  `labels ${name} WHERE ${name}.pair_id = l.pair_id AND ${name}.origin <> 'fact'`

/** A subquery for the ids of the pairs whose annotators disagree, and that nobody has adjudicated. */
export const disputed = `(
  WITH ${readers('1')}
  SELECT l.pair_id FROM labels l
  WHERE l.origin <> 'fact' AND (
      EXISTS (SELECT 1 FROM ${ofPair('other')} AND other.annotator <> l.annotator AND NOT EXISTS (
        SELECT 1 FROM ${ofPair('same')} AND same.annotator = other.annotator
          AND +same.relation_id IS l.relation_id AND same.reversed = l.reversed))
      OR l.relation_id IS NOT NULL AND EXISTS (
        SELECT 1 FROM stored_pairs q CROSS JOIN readers r ON r.document_id = q.document_id
        WHERE q.id = l.pair_id AND NOT EXISTS (SELECT 1 FROM ${ofPair('own')} AND own.annotator = r.annotator)))
    AND NOT EXISTS (SELECT 1 FROM ${ofPair('settled')} AND settled.adjudicated))`

export const disputedIds = (store: Store): number[] =>
  store.column(`SELECT id FROM pairs WHERE id IN ${disputed} ORDER BY id`)

export const hasLabelsBy = (store: Store, annotator: string): boolean =>
  store.count('label_counts WHERE annotator = ?', annotator) > 0
