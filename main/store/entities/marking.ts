/**
 * Bringing a passage's stored mentions and pairs into line with what the extractor finds. A mention whose span is found
 * again keeps its id. What a person made, or something rests on, is fixed.
 */
import { isByUserRule } from '../../../shared/corpus.ts'
import type { PairingRules } from '../../../shared/extractor.ts'
import { byPosition, overlaps } from '../../../shared/text.ts'
import type { RemarkedCounts } from '../../../shared/views/extractor.ts'
import type { ChainMention } from '../../language/coreference/index.ts'
import { isOpenTo, type FixedMentions } from '../../models/extractor/mark.ts'
import { insertPair, planPairs } from '../corpus/pairing.ts'
import type { SentenceRow } from '../corpus/sentences.ts'
import type { Store } from '../store.ts'
import { readCheck } from './checks.ts'
import type { Dependence } from './dependence.ts'
import { internMentionedEntity, isEntityOfName, readEntityRecord } from './entities.ts'
import { deleteMention, insertFoundMention, isFoundByRule } from './found-mentions.ts'
import { mentionsOfSentence, mentionText, type MentionRow } from './mentions.ts'

/** A sentence's stored mentions, parted into those that must stay and those that the extractor may replace. */
export interface MarkingState {
  readonly sentence: SentenceRow
  readonly fixed: FixedMentions
  readonly replaceable: readonly MentionRow[]
}

const isTagged = ({ origin }: MentionRow) =>
  origin === 'model' || origin === 'tagger' || origin === 'coreference'

/** A rule's mention stays the rule's until a person corrects it. */
export const isOfStoredRule = (mention: MentionRow): boolean =>
  mention.replaceable === 1 && isFoundByRule(mention)

/** A link that a rule made is left out, since the rules make it again. */
export function toChainMention(store: Store, mention: MentionRow): ChainMention {
  const { start, end, type, origin, entity_id: entityId, linked_by: linker } = mention
  const isNamed = linker === 'hand' || (linker === null && !isEntityOfName(store, entityId, mention.text))
  // A pronoun means nothing without its link.
  const keepsLink = linker === 'hand' || mention.form !== null
  return {
    start,
    end,
    type,
    origin,
    name: isNamed || keepsLink ? readEntityRecord(store, entityId).name : undefined,
    form: mention.form ?? undefined,
    value: mention.value ?? undefined,
    linkedBy: keepsLink ? 'hand' : undefined,
  }
}

/** `readDependence` is called only if the passage has a mention that might be replaced. */
export function readMarkingStates(
  store: Store,
  sentences: readonly SentenceRow[],
  readDependence: () => Dependence,
): MarkingState[] {
  return sentences.map((sentence) => {
    const completeTypes = readCheck(store, sentence.id)?.types ?? []
    const {
      rejected = [],
      fixed = [],
      replaceable = [],
    } = Object.groupBy(mentionsOfSentence(store, sentence.id), (mention) => {
      if (mention.rejected) return 'rejected'
      const isFound = (isTagged(mention) || isOfStoredRule(mention)) && mention.linked_by !== 'hand'
      const isFree =
        isFound && !completeTypes.includes(mention.type) && !readDependence().isMentionInUse(mention)
      return isFree ? 'replaceable' : 'fixed'
    })
    const mentions = fixed.map((mention) => toChainMention(store, mention))
    return { sentence, replaceable, fixed: { mentions, rejected, completeTypes } }
  })
}

/** `state` is read in the same transaction, since a person may have changed the sentence while it was being marked. */
export function replaceMentions(
  store: Store,
  { sentence, fixed, replaceable }: MarkingState,
  marked: readonly ChainMention[],
): RemarkedCounts {
  const counts = { added: 0, changed: 0, removed: 0 }
  const left = new Set(replaceable)
  for (const found of marked) {
    const clashes = (other: ChainMention) =>
      isByUserRule(found) || isByUserRule(other) ? byPosition(found, other) === 0 : overlaps(found, other)
    if (!isOpenTo(fixed, found) || fixed.mentions.some(clashes)) continue
    const same = left.values().find((mention) => byPosition(mention, found) === 0)
    if (same) {
      left.delete(same)
      counts.changed += Number(updateMention(store, sentence, same, found))
    } else {
      insertFoundMention(store, sentence, found, { importId: sentence.import_id, replaceable: true })
      counts.added++
    }
  }
  for (const mention of left) deleteMention(store, mention.id)
  return { ...counts, removed: left.size }
}

/** Returns whether the mention's type or entity has changed. */
function updateMention(
  store: Store,
  sentence: SentenceRow,
  mention: MentionRow,
  found: ChainMention,
): boolean {
  const columns = {
    type: found.type,
    // A chain's name alone would not find an entity that is known by an imported id.
    entity_id:
      found.name === readEntityRecord(store, mention.entity_id).name
        ? mention.entity_id
        : internMentionedEntity(store, { name: found.name ?? mentionText(sentence.text, [found]) }),
    origin: found.origin,
    confidence: found.confidence ?? null,
    form: found.form ?? null,
    value: found.value ?? null,
    linked_by: found.linkedBy ?? null,
    replaceable: Number(isFoundByRule(found)),
  }
  // Naming a column in an update sets off its triggers, even if the value stays.
  const changed = Object.entries(columns).filter(
    ([name, value]) => mention[name as keyof MentionRow] !== value,
  )
  if (changed.length > 0) store.update('stored_mentions', mention.id, Object.fromEntries(changed))
  return columns.type !== mention.type || columns.entity_id !== mention.entity_id
}

/**
 * Gives a raw passage the pairs that it should have, and removes the others that nothing rests on. `stored` is the
 * pairs that it had. Returns the number of pairs added and removed.
 */
export function replacePairs(
  store: Store,
  sentences: readonly SentenceRow[],
  rules: PairingRules,
  stored: Dependence['pairs'],
): number {
  const mentions = new Map(sentences.map(({ id }) => [id, mentionsOfSentence(store, id)]))
  const standing = new Set(
    [...mentions.values()].flat().flatMap(({ id, rejected }) => (rejected ? [] : [id])),
  )
  const left = new Map(stored.map((pair) => [`${pair.first_id} ${pair.second_id}`, pair]))
  const missing = planPairs(sentences, ({ id }) => mentions.get(id) ?? [], rules).filter(
    ({ first, second }) => !left.delete(`${first.id} ${second.id}`),
  )
  for (const { sentence, first, second } of missing) {
    // Undoing the import of either mention must hide the pair, and the latest import is undone first.
    const importId = Math.max(sentence.import_id, first.import_id, second.import_id)
    insertPair(store, sentence, first, second, { import_id: importId, proposed: true })
  }
  // The pairs of a rejected mention stay, for when the rejection is undone.
  const unwanted = [...left.values()].filter(
    (pair) => !pair.inUse && standing.has(pair.first_id) && standing.has(pair.second_id),
  )
  for (const { id } of unwanted) store.run('DELETE FROM stored_pairs WHERE id = ?', id)
  return missing.length + unwanted.length
}
