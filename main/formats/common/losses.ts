/**
 * What an export leaves out. A format declares the features that it holds, and every other feature
 * that the corpus has is reported. What Relata can derive again (its tokens, parses and proposed
 * pairs), timestamps and settings are no features.
 */
import type { CorpusItem, DocumentRecord, FactRecord, PairRecord } from '../../../shared/corpus.ts'
import { findTitleField, findUrlField } from '../../../shared/fields.ts'
import { getGold } from '../../../shared/gold.ts'
import type { Relation } from '../../../shared/relations.ts'
import { semevalReadings } from '../../../shared/semeval.ts'
import { hull } from '../../../shared/text.ts'
import type { Format, WriteOptions } from '../format.ts'
import { featureNames, type Feature } from './features.ts'
import { agreedGold, listSentences } from './items.ts'
import { getContext, livePairs, listRepeats } from './pairs.ts'

type Counts = Partial<Record<Feature, number>>

/** Calls `lose` once for each feature of the items that the format does not hold. */
export function reportLosses(
  items: Iterable<CorpusItem>,
  { id, holds = [] }: Pick<Format, 'id' | 'holds'>,
  { lose }: WriteOptions,
): void {
  const totals = new Map<Feature, number>()
  for (const item of items) {
    for (const [feature, count] of Object.entries(extractFeatures(item, id, holds)) as [Feature, number][]) {
      if (count > 0 && !holds.includes(feature)) totals.set(feature, (totals.get(feature) ?? 0) + count)
    }
  }
  for (const [feature, total] of totals) lose(featureNames[feature], total)
}

/** The details of a thing that is lost whole are not listed too. */
function extractFeatures(item: CorpusItem, formatId: string, holds: readonly Feature[]): Counts {
  switch (item.kind) {
    case 'document':
      if (holds.includes('documents')) {
        return {
          ...textFeatures(item.document, formatId),
          ...mentionFeatures(item.document, formatId, holds),
          ...pairFeatures(item.document),
        }
      }
      return holds.includes('relations') ? { documents: 1, ...pairFeatures(item.document) } : { documents: 1 }
    case 'fact':
      return factFeatures(item.fact, holds)
    case 'relation':
      return { definitions: Number(isDefined(item.relation)) }
    case 'merge':
      return { merges: 1 }
    case 'pattern':
      return { patterns: 1 }
    case 'pathTag':
      return { pathTags: 1 }
    case 'run':
      return { runs: 1 }
    case 'settings':
      return { typeDefinitions: item.entityTypes?.length ?? 0 }
    case 'spelling':
    case 'weights':
      return {}
  }
}

const count = <T>(things: readonly T[], has: (thing: T) => unknown): number => things.filter(has).length

const isDefined = ({ name, headTypes, tailTypes, symmetric, reading, guideline }: Relation): boolean =>
  symmetric ||
  headTypes.length + tailTypes.length + guideline.length > 0 ||
  (reading !== '' && reading !== semevalReadings.get(name))

/** A name that only repeats a record's id, or its file and its place there, is not its own. */
const hasOwnName = ({ name, id, pairing }: DocumentRecord): boolean =>
  name !== undefined && name !== id && pairing !== 'given' && !/ #\S+$/.test(name)

function textFeatures(document: DocumentRecord, formatId: string): Counts {
  const { mentions, pairs, assertions = [] } = document
  const sentences = document.sentences ?? []
  const paired = new Set(
    livePairs(document).flatMap(({ e1, e2 }) =>
      getContext(document, hull([...e1.spans, ...e2.spans])).sentences.map(({ start }) => start),
    ),
  )
  const imported = sentences.filter(({ analysed }) => !analysed)
  const parts = [
    document,
    ...sentences,
    ...sentences.flatMap(({ tokens = [] }) => tokens),
    ...mentions,
    ...pairs,
    ...pairs.flatMap(({ labels }) => labels),
    ...assertions,
  ]
  return {
    context: count(listSentences(document), ({ start }) => !paired.has(start)),
    documentNames: Number(hasOwnName(document) && document.name !== findTitleField(document.fields)),
    urls: Number(Boolean(document.url) && document.url !== findUrlField(document.fields)),
    fields: Object.keys(document.fields ?? {}).length,
    markup: document.markup?.length ?? 0,
    splits: Number(document.split !== undefined),
    tokens: count(imported, ({ tokens }) => tokens),
    trees: count(imported, ({ tokens }) => tokens?.some(({ head }) => head !== undefined)),
    checks: count(sentences, ({ check }) => check),
    assertions: assertions.length,
    extras: count(
      parts,
      ({ extra }) => extra && Object.keys(extra).some((owner) => owner !== formatId && owner !== 'drawnAs'),
    ),
  }
}

function mentionFeatures(document: DocumentRecord, formatId: string, holds: readonly Feature[]): Counts {
  const mentions = document.mentions.filter(({ rejected }) => !rejected)
  const paired = new Set(livePairs(document).flatMap(({ e1, e2 }) => [e1, e2]))
  const repeats = new Set([...paired].flatMap((mention) => listRepeats(document, mention)))
  return {
    loneMentions: count(mentions, (mention) => !paired.has(mention) && !repeats.has(mention)),
    repeats: holds.includes('loneMentions') ? 0 : repeats.size,
    mentionTypes: count(mentions, ({ type }) => type),
    // An id that the format's own reader made up, as DocRED's does for namesakes, is not lost: the reader makes it
    // again.
    entityIds: count(mentions, ({ entity, extra }) => entity?.id && !extra?.[formatId]),
    discontinuous: count(mentions, ({ spans }) => spans.length > 1),
    rejectedMentions: document.mentions.length - mentions.length,
  }
}

function pairFeatures(document: DocumentRecord): Counts {
  const pairs = livePairs(document).map(({ pair }) => pair)
  const labels = pairs.flatMap((pair) => pair.labels)
  const gold = pairs.flatMap((pair) => agreedGold(pair, document))
  const isGiven = (pair: PairRecord) => document.pairing === 'given' && !pair.proposed
  const isDisputed = (pair: PairRecord) => getGold(pair.labels) === 'disputed'
  return {
    relations: count(gold, ({ relation }) => relation !== null),
    negatives: count(
      pairs,
      (pair) => pair.labels.length > 0 && agreedGold(pair, document)[0]?.relation === null,
    ),
    unlabelled: count(pairs, (pair) => isGiven(pair) && agreedGold(pair, document).length === 0),
    pairIds: count(pairs, ({ id }) => id),
    annotators: count(labels, ({ annotator, origin }) => annotator && origin !== 'fact'),
    disputes: pairs.filter(isDisputed).flatMap((pair) => pair.labels).length,
    silver: count(labels, ({ origin }) => origin === 'fact'),
    marks: count(
      pairs.flatMap(({ marks = [] }) => marks),
      ({ unsure, note }) => unsure || note,
    ),
  }
}

function factFeatures({ status, head, tail, evidence = [] }: FactRecord, holds: readonly Feature[]): Counts {
  const kind = status === 'seed' || status === 'accepted' ? 'facts' : 'otherFacts'
  if (!holds.includes(kind)) return { [kind]: 1 }
  return { factIds: count([head, tail], ({ id }) => id), evidence: Number(evidence.length > 0) }
}
