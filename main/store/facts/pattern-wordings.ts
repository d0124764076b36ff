/** Stored patterns as people read them: in words, and with an example. */
import {
  describePattern,
  distinguishPatterns,
  type Distinction,
  type PatternDefinition,
} from '../../../shared/patterns/index.ts'
import { hull, shift, slice } from '../../../shared/text.ts'
import type { PatternExample } from '../../../shared/views/facts.ts'
import { readPairContext } from '../corpus/excerpts.ts'
import { requireRow } from '../database/errors.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { isTestText } from '../views.ts'

interface Kept {
  readonly key: unknown
  readonly distinctions: Map<number, Distinction>
}

const caches = new WeakMap<Store, Map<number, Kept>>()

/** It takes a pass over the relation's patterns, and is kept until they change. */
function readDistinctions(store: Store, relationId: number): Map<number, Distinction> {
  const cache = caches.get(store) ?? new Map<number, Kept>()
  caches.set(store, cache)
  const key = store.value(
    `SELECT concat_ws(' ', count(*), max(id), total(octet_length(definition))) FROM all_patterns WHERE relation_id = ?`,
    relationId,
  )
  const kept = cache.get(relationId)
  if (kept && kept.key === key) return kept.distinctions
  const distinctions = distinguishPatterns(
    store
      .all<{ id: number; definition: Json<PatternDefinition> }>(
        'SELECT id, definition FROM all_patterns WHERE relation_id = ? ORDER BY id',
        relationId,
      )
      .map(({ id, definition }) => ({ id, definition: fromJson(definition) })),
  )
  cache.set(relationId, { key, distinctions })
  return distinctions
}

const readDefinition = (store: Store, patternId: number) =>
  fromJson(
    requireRow(
      store.value<Json<PatternDefinition>>('SELECT definition FROM stored_patterns WHERE id = ?', patternId),
      'pattern',
    ),
  )

/** Gives a function that words any pattern of the relation, so that no two read the same. */
export function createPatternDescriber(store: Store, relationId: number) {
  const distinctions = readDistinctions(store, relationId)
  return (patternId: number, definition = readDefinition(store, patternId)): string =>
    describePattern(definition, distinctions.get(patternId))
}

/** The characters that an example keeps on each side of an entity. */
const margin = 30
/** A pattern may have found millions of pairs, and its example is the best of so many. */
const pairsTried = 10

/** A sentence that the pattern matched, or else one that it was learned from. Test text is never an example. */
export function findPatternExample(store: Store, patternId: number): PatternExample | null {
  const findPair = (role: string) =>
    store.get<{ pairId: number; headFirst: number }>(
      `SELECT pairId, headFirst FROM (
         SELECT p.id AS pairId, p.first_entity_id = f.head_id OR p.second_entity_id = f.tail_id AS headFirst,
           f.status = 'rejected' AS isRejected, e.similarity, b.start - a.start AS distance
         FROM evidence e CROSS JOIN facts f ON f.id = e.fact_id CROSS JOIN pairs p ON p.id = e.pair_id
           CROSS JOIN stored_mentions a ON a.id = p.first_id CROSS JOIN stored_mentions b ON b.id = p.second_id
         WHERE e.pattern_id = ? AND e.role = ? AND NOT ${isTestText('a.sentence_id', 'b.sentence_id')}
         LIMIT ${pairsTried})
       ORDER BY isRejected, similarity DESC, distance, pairId LIMIT 1`,
      patternId,
      role,
    )
  const pair = findPair('found') ?? findPair('support')
  if (!pair) return null
  const { text, first, second } = readPairContext(store, pair.pairId)
  const [one, other] = [hull(first.spans), hull(second.spans)]
  const between = text.slice(one.end, other.start)
  const before = keepEnd(text.slice(0, one.start), margin)
  const middle =
    between.length <= 3 * margin ? between : keepStart(between, margin) + keepEnd(between, margin).slice(1)
  const opening = before + slice(text, one) + middle
  const spans = [shift(one, before.length - one.start), shift(other, opening.length - other.start)] as const
  const [head, tail] = pair.headFirst === 1 ? spans : [spans[1], spans[0]]
  return { text: opening + slice(text, other) + keepStart(text.slice(other.end), margin), head, tail }
}

const keepStart = (text: string, most: number) =>
  text.length <= most
    ? text
    : `${text
        .slice(0, most)
        .replace(/(?<=\s)\S*$/, '')
        .toWellFormed()}…`

const keepEnd = (text: string, most: number) =>
  text.length <= most
    ? text
    : `…${text
        .slice(-most)
        .replace(/^\S*(?=\s)/, '')
        .toWellFormed()}`
