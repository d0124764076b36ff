/** What rests on a pair or a mention, so that no finder may remove it. */
import type { Store } from '../store.ts'
import { hiddenImports } from '../views.ts'

const citingTables = [
  'stored_labels',
  'stored_marks',
  'stored_samples',
  'stored_evidence',
  'stored_reviews',
  'stored_share_pairs',
  'stored_overlap_pairs',
  'predictions',
  'held_pairs',
]

/** That something rests on the row `p` of `stored_pairs`. */
export const isPairInUse = `(NOT p.proposed OR p.drawn
  OR ${citingTables.map((table) => `EXISTS (SELECT 1 FROM ${table} WHERE pair_id = p.id)`).join(' OR ')})`

export const hasLabelledPair = (store: Store, mentionId: number): boolean =>
  store.count(
    `stored_pairs p WHERE (first_id = :mentionId OR second_id = :mentionId)
       AND EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id)`,
    { mentionId },
  ) > 0

/** Says which pairs are on the screen. */
export function holdPairs(store: Store, pairIds: readonly number[]): void {
  store.run('DELETE FROM held_pairs')
  store.run('INSERT INTO held_pairs SELECT DISTINCT value FROM json_each(?)', JSON.stringify(pairIds))
}

export interface PairUse {
  readonly id: number
  readonly first_id: number
  readonly second_id: number
  readonly inUse: boolean
}

export interface Dependence {
  /** The pairs that have a mention in the passage. */
  readonly pairs: readonly PairUse[]
  readonly isMentionInUse: (mention: { id: number; entity_id: number }) => boolean
}

/**
 * Returns a function that reads what rests on a passage's pairs and mentions. Undo and redo must find the rows that
 * they put back something on, so those count as in use too.
 */
export function createDependenceReader(store: Store): (passageId: number) => Dependence {
  const cited = { pairs: new Set<number>(), mentions: new Set<number>() }
  let [lastStep, lastUndone] = [0, '']

  function readSteps(condition: string, ...parameters: unknown[]): void {
    const changes = store.all<
      { step: number; table: string; undone: number } & Record<
        'id' | 'pair' | 'first' | 'second',
        number | null
      >
    >(
      `SELECT step, "table", undone, image ->> 'id' AS id, image ->> 'pair_id' AS pair,
         image ->> 'first_id' AS first, image ->> 'second_id' AS second
       FROM (SELECT h.id AS step, h.undone, c.table_name AS "table", coalesce(c.after, c.before) AS image
         FROM history h CROSS JOIN changes c ON c.history_id = h.id WHERE ${condition})
       WHERE json_valid(image)`,
      ...parameters,
    )
    for (const { step, pair } of changes) {
      lastStep = Math.max(lastStep, step)
      if (pair !== null) cited.pairs.add(pair)
    }
    for (const { table, undone, id, first, second } of changes) {
      const isCitedPair = table === 'stored_pairs' && cited.pairs.has(id ?? 0)
      const mentionIds = isCitedPair ? [first, second] : table === 'stored_mentions' && undone ? [id] : []
      for (const mentionId of mentionIds) if (mentionId !== null) cited.mentions.add(mentionId)
    }
  }

  return (passageId) => {
    readSteps('h.id > ?', lastStep)
    const undone = store.value<string | null>('SELECT group_concat(id) FROM history WHERE undone = 1') ?? ''
    if (undone !== lastUndone) readSteps('h.undone = 1')
    lastUndone = undone

    const mentionIds = `SELECT m.id FROM stored_sentences s CROSS JOIN stored_mentions m ON m.sentence_id = s.id
      WHERE s.passage_id = :passageId`
    const pairs = store
      .all<Omit<PairUse, 'inUse'> & { used: number }>(
        `SELECT id, first_id, second_id, import_id IN ${hiddenImports} OR ${isPairInUse} AS used FROM stored_pairs p
         WHERE first_id IN (${mentionIds}) OR second_id IN (${mentionIds})`,
        { passageId },
      )
      .map(({ used, ...pair }) => ({ ...pair, inUse: used === 1 || cited.pairs.has(pair.id) }))
    const used = new Set(pairs.flatMap((pair) => (pair.inUse ? [pair.first_id, pair.second_id] : [])))
    const asserted = new Set(
      store
        .all<{ head_id: number; tail_id: number }>(
          'SELECT head_id, tail_id FROM stored_assertions WHERE document_id = (SELECT document_id FROM passages WHERE id = ?)',
          passageId,
        )
        .flatMap((assertion) => [assertion.head_id, assertion.tail_id]),
    )
    return {
      pairs,
      isMentionInUse: ({ id, entity_id: entityId }) =>
        used.has(id) || cited.mentions.has(id) || asserted.has(entityId),
    }
  }
}
