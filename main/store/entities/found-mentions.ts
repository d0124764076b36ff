/**
 * Storing what one rule finds, beside the mentions that are there. The stronger source wins: a person or a file, then a user's term list or
 * expression, then the built-in finders. A rejected mention does not return.
 */
import { isByPerson, isByUserRule, type MentionOrigin } from '../../../shared/corpus.ts'
import { contains, hasSameSpan, overlaps } from '../../../shared/text.ts'
import type { ChainMention } from '../../language/coreference/index.ts'
import { readCheck } from './checks.ts'
import { isPairInUse } from './dependence.ts'
import { preferLowerCase, preferSpelling } from './entities.ts'
import { insertMention, mentionsOfSentence, mentionText, type MentionRow } from './mentions.ts'
import type { SentenceRow } from '../corpus/sentences.ts'
import type { Store } from '../store.ts'

/** Whether a rule could have found it. The built-in finder of titles is such a rule too. */
export const isFoundByRule = ({ origin }: { origin: MentionOrigin }): boolean =>
  isByUserRule({ origin }) || origin === 'phrase' || origin === 'markup'

/** `replaceable` says that the extractor, or a rule that it keeps, found the mention. */
export function insertFoundMention(
  store: Store,
  sentence: SentenceRow,
  found: ChainMention,
  { importId, replaceable }: { importId: number; replaceable: boolean },
): void {
  const { start, end, type, origin, name, confidence, form, value, linkedBy } = found
  const spans = [{ start, end }]
  const entity = name === undefined ? undefined : { name }
  const text = mentionText(sentence.text, spans)
  const details = { confidence, form, value, linkedBy, replaceable: replaceable && isFoundByRule(found) }
  insertMention(store, sentence.id, { spans, type, origin, entity, text, ...details }, importId)
  if (origin === 'tagger' || origin === 'model') preferSpelling(store, name ?? text)
  preferLowerCase(store, name ?? text)
}

/** Stores the found mentions that are new, and gives their number. Only a user's rule may overlap stored mentions. */
export function addFoundMentions(
  store: Store,
  sentence: SentenceRow,
  found: readonly ChainMention[],
  options: { importId: number; replaceable: boolean },
): number {
  if (found.length === 0) return 0
  const stored = mentionsOfSentence(store, sentence.id, options.importId)
  const checkedTypes = readCheck(store, sentence.id)?.types ?? []
  const clashes = (mention: ChainMention, other: MentionRow) => {
    const mayOverlap =
      isByUserRule(mention) && !(isByPerson(other) && !other.rejected && other.type === mention.type)
    return (mayOverlap ? hasSameSpan : overlaps)(mention, other)
  }
  const fresh = found.filter(
    (mention) => !checkedTypes.includes(mention.type) && !stored.some((other) => clashes(mention, other)),
  )
  for (const mention of fresh) insertFoundMention(store, sentence, mention, options)
  return fresh.length
}

interface Retyping {
  readonly id: number
  readonly type: string
  readonly origin: MentionOrigin
}

/** The stored mentions that give way to the matches of a user's rule. */
export interface Overruled {
  /** Mentions with the same span as a match, but another type. Of two rules, the later wins. */
  readonly retype: Retyping[]
  /** Mentions of a built-in finder that cover only part of a match. */
  readonly remove: number[]
}

export function findOverruled(
  store: Store,
  sentence: SentenceRow,
  found: readonly ChainMention[],
): Overruled {
  const overruled: Overruled = { retype: [], remove: [] }
  const matches = found.filter(isByUserRule)
  if (matches.length === 0) return overruled
  const stored = mentionsOfSentence(store, sentence.id)
  const checkedTypes = readCheck(store, sentence.id)?.types ?? []
  const standing = matches.filter(
    (match) =>
      !checkedTypes.includes(match.type) &&
      !stored.some((other) => other.rejected && hasSameSpan(match, other)),
  )
  for (const mention of stored) {
    if (mention.rejected || isByPerson(mention) || checkedTypes.includes(mention.type)) continue
    const isHeadword = mention.origin === 'headword'
    const same = standing.find((match) => hasSameSpan(match, mention))
    if (same) {
      if (same.type !== '' && same.type !== mention.type)
        overruled.retype.push({
          id: mention.id,
          type: same.type,
          origin: isHeadword ? 'headword' : same.origin,
        })
    } else if (!isHeadword && !isByUserRule(mention)) {
      if (standing.some((match) => overlaps(match, mention) && !contains(mention, match)))
        overruled.remove.push(mention.id)
    }
  }
  return overruled
}

/** A person may have mended a mention while the rule was being applied. */
const isStillFound = `origin NOT IN ('hand', 'imported')`

/** Gives mentions the types of a rule's matches, and returns the number changed. To be called inside an action. */
export function retypeByRule(store: Store, retypings: readonly Retyping[]): number {
  const update = `UPDATE stored_mentions SET type = :type, origin = :origin,
    replaceable = (replaceable OR origin IN ('tagger', 'model', 'coreference')) WHERE id = :id AND ${isStillFound}`
  return retypings.reduce((count, retyping) => count + store.run(update, retyping), 0)
}

export function deleteMention(store: Store, id: number): void {
  store.run('DELETE FROM stored_pairs WHERE first_id = :id OR second_id = :id', { id })
  store.run('DELETE FROM stored_mentions WHERE id = ?', id)
}

/** Deletes the mentions whose pairs nothing rests on, and returns their number. To be called inside an action. */
export function removeUnusedMentions(store: Store, mentionIds: readonly number[]): number {
  const isInUse = `EXISTS (SELECT 1 FROM stored_pairs p WHERE (first_id = :id OR second_id = :id) AND ${isPairInUse})`
  const unused = mentionIds.filter((id) =>
    store.count(`stored_mentions WHERE id = :id AND ${isStillFound} AND NOT ${isInUse}`, { id }),
  )
  for (const id of unused) deleteMention(store, id)
  return unused.length
}

const selectTypes = (origin: MentionOrigin) => `SELECT type FROM (SELECT DISTINCT type FROM mention_counts) t
  WHERE type <> '' AND EXISTS (SELECT 1 FROM mentions WHERE origin = '${origin}' AND type = t.type)`

/** The types that came with annotated files. */
export const listImportedTypes = (store: Store): string[] => store.column<string>(selectTypes('imported'))

/** Whether a person, a file, a list or an expression has given any mention a type. */
export const hasTypesToLearn = (store: Store): boolean =>
  (['hand', 'imported', 'terms', 'pattern'] as const).some(
    (origin) => store.value(selectTypes(origin)) !== undefined,
  )

/** The candidate pairs that a published import made. */
export const countImportedCandidates = (store: Store, importId: number): number =>
  store.count('candidates WHERE import_id = ?', importId)
