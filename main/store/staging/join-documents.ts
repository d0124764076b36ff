/** Joining a record's mentions, pairs and assertions to a text that the project already has. */
import type { AssertionRecord, DocumentRecord, MentionRecord, PairRecord } from '../../../shared/corpus.ts'
import { flip } from '../../../shared/relations.ts'
import { hull, overlaps, shift, type Span } from '../../../shared/text.ts'
import { countWhile } from '../../formats/common/offsets.ts'
import { hasLabelledPair } from '../entities/dependence.ts'
import { internEntity } from '../entities/entities.ts'
import { requireRow } from '../database/errors.ts'
import { insertMention, mentionRow, mentionText, type MentionRow } from '../entities/mentions.ts'
import { stageFields } from '../corpus/fields.ts'
import { inTextOrder, proposePairs } from '../corpus/pairing.ts'
import { sentenceRow } from '../corpus/sentences.ts'
import { compactOffsets } from '../corpus/text-keys.ts'
import { stageAssertions, stagePair, stagePairDetails } from './annotations.ts'
import { joinChecks } from './joined-checks.ts'
import { inSight } from './imports.ts'
import { sentenceAt } from './layout.ts'
import { spoolLabels, spoolRecord } from './spool.ts'
import { listSilence, stageRelation, type FileStage } from './stage.ts'
import {
  isSameType,
  placeKey,
  readPlacedMentions,
  type PlacedMention,
  type StoredText,
} from './stored-texts.ts'

export interface JoiningRecord {
  readonly record: DocumentRecord
  readonly compact: string
}

export const isFoundByRelata = ({ origin }: Pick<MentionRow, 'origin'>): boolean =>
  origin !== 'hand' && origin !== 'imported'

/** Where each of a record's mentions stands in its compact text. */
export function placesOfMentions({ text, mentions }: DocumentRecord): Span[] {
  const places = compactOffsets(text)
  return mentions
    .map(({ spans }) => hull(spans))
    .map(({ start, end }) => ({ start: places[start] ?? 0, end: places[end] ?? 0 }))
}

export function joinDocument(
  stage: FileStage,
  { record, compact }: JoiningRecord,
  text: StoredText,
  mayPause: () => void,
): void {
  const { store, importId } = stage
  if (record.fields && text.isWhole) stageFields(store, text.documentId, record.fields, importId)
  const stored = readPlacedMentions(stage, text, compact)
  const matches = matchMentions(record, stored)
  const toStored = spanTranslator(record, text)
  const mayRevise = record.pairing === 'all' && stage.annotator === undefined
  let bringsMentions = false
  const mentions = record.mentions.map((mention, index) => {
    mayPause()
    const match = matches[index]
    if (match) keepCorrection(stage, mention, match)
    if (!match || compareType(stage, match, mention.type, mayRevise)) bringsMentions = true
    return match ?? addMention(stage, text, { ...mention, spans: mention.spans.map(toStored) })
  })

  joinChecks(stage, record, text, matches, toStored)

  const labelledPairIds: number[] = []
  for (const pair of record.pairs) {
    const [e1, e2] = [requireRow(mentions[pair.e1], 'mention'), requireRow(mentions[pair.e2], 'mention')]
    const swapped = !inTextOrder(e1, e2)
    const pairId = swapped ? stagePair(stage, e2, e1, pair, swapped) : stagePair(stage, e1, e2, pair, swapped)
    const isRow = record.pairing === 'given'
    joinPair(
      stage,
      pairId,
      swapped ? { ...pair, labels: pair.labels.map(flip) } : pair,
      isRow && record.split !== undefined,
    )
    if (pair.labels.length > 0) labelledPairIds.push(pairId)
    mayPause()
  }

  const entityIds = mentions.map((mention, index) => {
    const { entity: given, linkedBy } = requireRow(record.mentions[index], 'mention')
    // An export repeats the project's own mentions, but its format may not have kept their entities.
    const isNews = linkedBy === 'hand' || (given && bringsMentions && isFoundByRelata(mention))
    if (!isNews || mention.linked_by === 'hand') return mention.entity_id
    const entityId = internEntity(store, given ?? { name: mention.text })
    if (linkedBy === 'hand') stage.staged.revisions.linkedMentionIds.push(mention.id)
    stage.staged.revisions.entities.push([mention.id, entityId])
    return entityId
  })
  joinAssertions(stage, record, text, entityIds, toStored)
  if (record.pairing === 'given' || mentions.length === 0) return

  const mentionIds = new Set(mentions.map(({ id }) => id))
  if (matches.includes(undefined))
    proposePairs(
      store,
      text.sentences.map(({ id }) => sentenceRow(store, id)),
      importId,
      mentionIds,
    )
  if (record.pairing === 'raw') return
  const absent = stored.filter(({ id, rejected }) => !rejected && !mentionIds.has(id))
  // A format may be unable to hold a mention that overlaps another, or one of white space alone.
  const isDeleted = (mention: PlacedMention) =>
    mention.text !== '' && !matches.some((match) => match && overlaps(match.place, mention.place))
  spoolRecord(stage, {
    documentId: text.documentId,
    isWhole: text.isWhole === 1 && text.pairing !== 'given',
    mentionIds: [...mentionIds],
    absentCount: absent.length,
    deletedMentionIds: absent.filter(isDeleted).map(({ id }) => id),
    labelledPairIds,
    annotators: [
      ...new Set(record.pairs.flatMap(({ labels }) => labels.flatMap(({ annotator }) => annotator ?? []))),
    ],
    bringsMentions,
    isComplete: record.complete ?? false,
    // A document that the project has as complete is known to be annotated, even within a long run of records without
    // arrows.
    silencePosition: text.complete && labelledPairIds.length === 0 ? undefined : listSilence(stage, record),
  })
}

/**
 * Where a person has confirmed or rejected one of Relata's guesses, the same guess in this project follows, and so
 * outlasts the next re-marking. One that a label of this project rests on is not rejected.
 */
function keepCorrection({ store, staged }: FileStage, given: MentionRecord, stored: MentionRow): void {
  if (!isFoundByRelata(stored) || stored.rejected) return
  if (!given.rejected) {
    if (given.origin === 'hand') staged.revisions.confirmedMentionIds.push(stored.id)
  } else if (!hasLabelledPair(store, stored.id)) staged.revisions.rejectedMentionIds.push(stored.id)
}

/**
 * Sets a pair's labels aside until the whole import has been read, since its rows may be far apart. Their direction
 * refers to text order.
 */
export function joinPair(stage: FileStage, pairId: number, pair: PairRecord, namesSplit: boolean): void {
  stagePairDetails(stage, pairId, pair)
  if (namesSplit || pair.labels.length === 0) stage.summary.isSheet = true
  if (pair.labels.length === 0) return
  const labels = pair.labels.map((label) => ({ ...label, annotator: stage.annotator ?? label.annotator }))
  for (const { annotator } of labels) if (annotator !== undefined) stage.summary.annotators.add(annotator)
  spoolLabels(stage, pairId, labels)
}

/**
 * Gives a mention the file's type, and returns whether it did. That type wins over one that Relata found, and with
 * `mayRevise` also over an earlier file's.
 */
export function compareType(
  { staged }: FileStage,
  stored: MentionRow,
  type: string,
  mayRevise: boolean,
): boolean {
  if (type === '' || stored.rejected || isSameType(stored.type, type)) return false
  const wins = isFoundByRelata(stored) || (mayRevise && stored.origin === 'imported' && stored.type !== '')
  if (wins) staged.revisions.types.push([stored.id, type])
  else staged.counts.typesKept++
  return wins
}

/**
 * Matches each of a record's mentions with a stored one at the same place, preferring one of the same type. Each stored
 * mention is used once, so mentions that share a span stay apart.
 */
function matchMentions(record: DocumentRecord, stored: readonly PlacedMention[]) {
  const unmatched = Map.groupBy(
    stored.toSorted((a, b) => a.rejected - b.rejected),
    ({ place }) => placeKey(place),
  )
  const places = placesOfMentions(record).map(placeKey)
  const take = (index: number, fits: (mention: PlacedMention) => boolean) => {
    const others = unmatched.get(places[index] ?? '') ?? []
    const at = others.findIndex(fits)
    return at < 0 ? undefined : others.splice(at, 1)[0]
  }
  return record.mentions
    .map(({ type }, index) => take(index, (other) => isSameType(other.type, type)))
    .map((match, index) => match ?? take(index, () => true))
}

/** Returns a function that maps a span of the record's text to the same words in the stored text. */
function spanTranslator(record: DocumentRecord, stored: StoredText): (span: Span) => Span {
  if (record.text === stored.text) return (span) => span
  const [given, places] = [compactOffsets(record.text), Array.from(stored.places)]
  return (span) => {
    const start = countWhile(places, (place) => place <= (given[span.start] ?? 0)) - 1
    return {
      start,
      end: Math.max(
        start,
        countWhile(places, (place) => place < (given[span.end] ?? 0)),
      ),
    }
  }
}

/** The mention's spans count from the start of the stored text. */
function addMention(
  { store, importId, staged }: FileStage,
  text: StoredText,
  mention: MentionRecord,
): MentionRow {
  const sentence = requireRow(sentenceAt(text.sentences, text.offset + hull(mention.spans).start), 'sentence')
  staged.added.mentions += Number(!mention.rejected)
  const fields = {
    ...mention,
    spans: mention.spans.map((span) => shift(span, text.offset - sentence.start)),
    text: mentionText(text.text, mention.spans),
    origin: mention.origin ?? 'imported',
  }
  return mentionRow(store, insertMention(store, sentence.id, fields, importId))
}

/**
 * Stages a record's assertions, with the entities of the stored mentions. An assertion that a label already states was
 * exported from that label, and is skipped.
 */
function joinAssertions(
  stage: FileStage,
  record: DocumentRecord,
  text: StoredText,
  entityIds: readonly number[],
  toStored: (span: Span) => Span,
): void {
  if (!record.assertions?.length) return
  const { store, importId } = stage
  const getKey = ({ id, name }: AssertionRecord['head']) => (id === undefined ? `name ${name}` : `id ${id}`)
  const storedEntities = Map.groupBy(entityIds, (_, index) => {
    const { entity, spans } = requireRow(record.mentions[index], 'mention')
    return getKey(entity ?? { name: mentionText(record.text, spans) })
  })
  const labelled = new Set(
    store.column<string>(
      `SELECT concat_ws(' ', iif(l.reversed, b.entity_id, a.entity_id), l.relation_id, iif(l.reversed, a.entity_id, b.entity_id))
       FROM stored_pairs p CROSS JOIN stored_labels l ON l.pair_id = p.id
         CROSS JOIN stored_mentions a ON a.id = p.first_id CROSS JOIN stored_mentions b ON b.id = p.second_id
       WHERE p.document_id = :documentId AND l.relation_id IS NOT NULL AND l.origin <> 'fact' AND l.${inSight}`,
      { documentId: text.documentId, importId },
    ),
  )
  const listEntities = (entity: AssertionRecord['head']) =>
    storedEntities.get(getKey(entity)) ?? [internEntity(store, entity)]
  const isLabelled = ({ head, relation, tail }: AssertionRecord) => {
    const { id, symmetric } = stageRelation(stage, relation)
    return listEntities(head).some((headId) =>
      listEntities(tail).some(
        (tailId) =>
          labelled.has(`${headId} ${id} ${tailId}`) ||
          (symmetric && labelled.has(`${tailId} ${id} ${headId}`)),
      ),
    )
  }
  const storedPosition = (position: number) => {
    const sentence = record.sentences?.[position]
    if (!sentence) return position
    const offset = text.offset + toStored(sentence).start
    return text.position + Math.max(0, countWhile(text.sentences, ({ start }) => start <= offset) - 1)
  }
  const assertions = record.assertions
    .filter((assertion) => !isLabelled(assertion))
    .map((assertion) => ({ ...assertion, evidence: assertion.evidence?.map(storedPosition) }))
  stageAssertions(stage, text.documentId, assertions, (entity) =>
    requireRow(listEntities(entity)[0], 'entity'),
  )
}
