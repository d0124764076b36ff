/** An entity's names and mentions. Those in sealed passages are neither shown nor counted. */
import type { Page } from '../../../shared/views/corpus.ts'
import type { EntityMention, EntityPage } from '../../../shared/views/graph.ts'
import { findSentencePage } from '../corpus/pages.ts'
import { findSurvivor, readEntityRecord } from '../entities/entities.ts'
import { listSpans, type MentionRow } from '../entities/mentions.ts'
import { findTypeInId } from '../facts/fact-entities.ts'
import { readSeal, inSealedPassage } from '../labels/seal.ts'
import type { Store } from '../store.ts'

const namesShown = 50

const ownMentions = `mentions m CROSS JOIN sentences s ON s.id = m.sentence_id
  WHERE m.entity_id = :id AND NOT ${inSealedPassage('s.passage_id')}`

/** It reads all the entity's mentions, so it is for jobs. */
export function readEntityPage(store: Store, entityId: number): EntityPage {
  const id = findSurvivor(store, entityId)
  const parameters = { id, ...readSeal(store) }
  const countBy = (column: string, condition: string) =>
    store.all<{ name: string; mentions: number }>(
      `SELECT ${column} AS name, count(*) AS mentions FROM ${ownMentions} AND ${condition}
       GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${namesShown}`,
      parameters,
    )
  const { mentions = 0, documents = 0 } =
    store.get<{ mentions: number; documents: number }>(
      `SELECT count(*) AS mentions, count(DISTINCT s.document_id) AS documents FROM ${ownMentions}`,
      parameters,
    ) ?? {}
  const { name, id: externalId = null } = readEntityRecord(store, id)
  const types = countBy('m.type', `m.type <> ''`)
  const names = countBy('m.text', 'm.form IS NULL')
  const type = types[0]?.name ?? findTypeInId(externalId ?? '') ?? ''
  return { id, name, type, externalId, names, types, mentions, documents }
}

export function listEntityMentions(
  store: Store,
  { entityId, after = 0, limit }: { entityId: number; after?: number; limit: number },
): Page<EntityMention> {
  const rows = store.all<
    MentionRow & Pick<EntityMention, 'documentId' | 'documentName'> & { sentence: string }
  >(
    `SELECT m.*, s.text AS sentence, s.document_id AS documentId,
       (SELECT name FROM stored_documents WHERE id = s.document_id) AS documentName
     FROM ${ownMentions} AND m.id > :after ORDER BY m.id LIMIT :limit`,
    { id: findSurvivor(store, entityId), after, limit: limit + 1, ...readSeal(store) },
  )
  const items = rows.slice(0, limit).map((row) => ({
    id: row.id,
    documentId: row.documentId,
    documentName: row.documentName,
    page: findSentencePage(store, row.sentence_id),
    sentenceId: row.sentence_id,
    text: row.sentence,
    spans: listSpans(row),
  }))
  return { items, next: rows.length > limit ? (items.at(-1)?.id ?? null) : null }
}
