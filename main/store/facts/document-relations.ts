/** What one document says of its entities: by its assertions, by its labels, and by the facts that were found in it. */
import type { FactStatus } from '../../../shared/corpus.ts'
import type {
  DocumentEntity,
  DocumentRelation,
  DocumentRelations,
} from '../../../shared/views/document-relations.ts'
import { readRelations, type StoredRelation } from '../corpus/relations.ts'
import { readEntityRecord } from '../entities/entities.ts'
import { readSeal, inSealedPassage, inSealedDocument } from '../labels/seal.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { guessEvidence } from './fact-evidence.ts'
import { findFact, hasHeadFirst, type Ends } from './facts.ts'
import { isLabelledFor, readPairGold } from './statements.ts'

/** Some of a document's sentences, by position. */
export interface Stretch {
  readonly documentId: number
  readonly from: number
  readonly limit: number
}

/** One assertion, labelled pair or proposed pair. `positions` are those of its sentences. */
export type Claim = Ends & { readonly relation: StoredRelation; readonly positions: readonly number[] } & (
    | { readonly source: 'assertion'; readonly assertionId: number }
    | { readonly source: 'label' | 'proposal'; readonly pairId: number; readonly headFirst: boolean }
  )

const inStretch = 's.document_id = :documentId AND s.position >= :from AND s.position < :from + :limit'

/** The unsealed pairs `p` that start in the stretch. */
const pairsInStretch = `stored_sentences s CROSS JOIN stored_mentions m ON m.sentence_id = s.id
  CROSS JOIN pairs p ON p.first_id = m.id`
const isOpenPair = `${inStretch} AND p.first_entity_id <> p.second_entity_id AND NOT ${inSealedPassage('p.passage_id')}`
const pairColumns = `p.id AS pairId, p.first_entity_id AS firstId, p.second_entity_id AS secondId, s.position AS firstPosition,
  (SELECT position FROM stored_sentences WHERE id = (SELECT sentence_id FROM stored_mentions WHERE id = p.second_id)) AS secondPosition`

type PairRow = Record<'pairId' | 'firstId' | 'secondId' | 'firstPosition' | 'secondPosition', number>

const describePair = (pair: PairRow, headFirst: boolean) => ({
  pairId: pair.pairId,
  headFirst,
  headId: headFirst ? pair.firstId : pair.secondId,
  tailId: headFirst ? pair.secondId : pair.firstId,
  positions: [pair.firstPosition, pair.secondPosition],
})

export const isSealedDocument = (store: Store, documentId: number): boolean =>
  store.value(`SELECT ${inSealedDocument(':documentId')}`, { documentId, ...readSeal(store) }) === 1

/** Assertions come first, then labels, then proposals from the surest down. */
export function listClaims(store: Store, stretch: Stretch): Claim[] {
  const relations = readRelations(store).filter(({ removed }) => !removed)
  const parameters = { ...stretch, ...readSeal(store) }
  const asserted = store
    .all<Ends & { assertionId: number; relationId: number; evidence: Json<number[]> | null }>(
      `SELECT id AS assertionId, head_id AS headId, relation_id AS relationId, tail_id AS tailId, evidence
       FROM assertions WHERE document_id = :documentId AND NOT ${inSealedDocument(':documentId')} ORDER BY id`,
      parameters,
    )
    .flatMap(({ relationId, evidence, ...row }): Claim[] => {
      const relation = relations.find(({ id }) => id === relationId)
      return relation ? [{ source: 'assertion', relation, positions: fromJson(evidence) ?? [], ...row }] : []
    })
  const labelled = store
    .all<PairRow>(
      `SELECT ${pairColumns} FROM ${pairsInStretch}
       WHERE ${isOpenPair} AND EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND relation_id IS NOT NULL)`,
      parameters,
    )
    .flatMap((pair) =>
      readPairGold(store, pair.pairId).flatMap((said): Claim[] => {
        const relation = relations.find(({ name }) => name === said.relation)
        return relation ? [{ source: 'label', relation, ...describePair(pair, !said.reversed) }] : []
      }),
    )
  const proposed = store
    .all<PairRow & { relationId: number; headFirst: number }>(
      `SELECT ${pairColumns}, f.relation_id AS relationId, ${hasHeadFirst('f.head_id', 'f.tail_id')} AS headFirst
       FROM ${pairsInStretch} CROSS JOIN evidence e ON e.pair_id = p.id CROSS JOIN facts f ON f.id = e.fact_id
       WHERE ${isOpenPair} AND +e.role = 'found' AND +f.status <> 'rejected' AND NOT ${isLabelledFor('f.relation_id')}
       GROUP BY p.id, f.id ORDER BY max(coalesce(e.similarity, 1)) DESC, p.id`,
      parameters,
    )
    .flatMap((pair): Claim[] => {
      const relation = relations.find(({ id }) => id === pair.relationId)
      return relation ? [{ source: 'proposal', relation, ...describePair(pair, pair.headFirst === 1) }] : []
    })
  return [...asserted, ...labelled, ...proposed]
}

/** Equal for claims of one fact. */
export const getClaimKey = ({
  headId,
  relation,
  tailId,
}: Pick<Claim, 'headId' | 'relation' | 'tailId'>): string =>
  [relation.id, ...(relation.symmetric && tailId < headId ? [tailId, headId] : [headId, tailId])].join()

/**
 * Training takes a document with an assertion as annotated throughout. So only one that came with its annotations takes
 * more, and in other text a relation is a label.
 */
export const takesAssertions = (store: Store, documentId: number): boolean =>
  store.value(
    `SELECT EXISTS (SELECT 1 FROM assertions WHERE document_id = d.id)
       OR pairing = 'all' AND NOT complete AND EXISTS (SELECT 1 FROM assertion_counts WHERE import_id = d.import_id)
     FROM stored_documents d WHERE id = ?`,
    documentId,
  ) === 1

export function readDocumentRelations(store: Store, stretch: Stretch): DocumentRelations {
  const mentions = store.all<{
    mentionId: number
    position: number
    entity_id: number
    type: string
    name: string | null
  }>(
    `SELECT m.id AS mentionId, s.position, m.entity_id, m.type, iif(m.form IS NULL, m.text, NULL) AS name
     FROM stored_sentences s CROSS JOIN mentions m ON m.sentence_id = s.id WHERE ${inStretch} ORDER BY s.position, m.start, m.end`,
    stretch,
  )
  const relations = [...Map.groupBy(listClaims(store, stretch), getClaimKey).values()].flatMap(
    (claims): DocumentRelation[] => {
      const [first] = claims
      if (!first) return []
      const { headId, relation, tailId, source } = first
      const counted = claims.filter((claim) => source === 'proposal' || claim.source !== 'proposal')
      const cited = [...new Set(counted.flatMap(({ positions }) => positions))].sort((a, b) => a - b)
      const isCited = cited.length > 0
      const evidence = isCited ? cited : guessEvidence(mentions, first)
      const review = describeReview(source, findFact(store, relation, first)?.status)
      return [{ headId, relation: relation.name, tailId, source, evidence, isCited, review }]
    },
  )
  const chains = Map.groupBy(mentions, (mention) => mention.entity_id)
  const entityIds = new Set([
    ...chains.keys(),
    ...relations.flatMap(({ headId, tailId }) => [headId, tailId]),
  ])
  const entities = [...entityIds].map((id): DocumentEntity => {
    const chain = chains.get(id) ?? []
    const entity = readEntityRecord(store, id)
    // An entity with an imported id has many spellings, and its name may be another document's.
    const ownName = entity.id === undefined ? undefined : chain.find(({ name }) => name !== null)?.name
    return {
      id,
      name: ownName ?? entity.name,
      type: chain[0]?.type ?? '',
      mentions: chain.map(({ position, mentionId }) => ({ position, mentionId })),
    }
  })
  const { documentId } = stretch
  return {
    entities,
    relations,
    takesAssertions: takesAssertions(store, documentId),
    isSealed: isSealedDocument(store, documentId),
  }
}

function describeReview(source: Claim['source'], status: FactStatus | undefined): DocumentRelation['review'] {
  if (status === 'rejected') return status
  return source === 'proposal' && (status === 'accepted' || status === 'seed') ? 'accepted' : null
}
