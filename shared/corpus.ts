/**
 * A corpus as plain records: what readers produce, writers consume, and the store keeps.
 * Offsets index the document's text; records refer to each other by position in their lists.
 */
import { z } from 'zod'
import { fixRecord, markingRecord } from './campaigns.ts'
import { experimentRecord, sealEvent } from './experiments.ts'
import { mentionRuleRecord, taggerTraining } from './extractor.ts'
import { patternDefinition } from './patterns/index.ts'
import { pathTagRecord } from './patterns/rule.ts'
import { relation, relationClass } from './relations.ts'
import { runRecord } from './runs.ts'
import { checkRecord, entityType, typeRenaming } from './teaching.ts'
import { grounds, termScore } from './terms.ts'
import { extra, span, token } from './text.ts'

const index = z.int().nonnegative()

export const split = z.enum(['train', 'dev', 'test'])
export type Split = z.infer<typeof split>

/** An entity is its imported id (Q42, D003042) where it has one, else its normalised name. */
export const entityRecord = z.object({ name: z.string(), id: z.string().optional() })
export type EntityRecord = z.infer<typeof entityRecord>

/** A share that a project has handed out. Once it is recalled, its unlabelled pairs are back in the project's queues. */
export const shareRecord = z.object({ id: z.string(), annotator: z.string(), recalled: z.boolean() })
export type ShareRecord = z.infer<typeof shareRecord>

export const sentenceRecord = span.extend({
  /** Given tokens win over ours. Left out, the sentence is tokenised when it is needed. */
  tokens: z.array(token).optional(),
  /** Whether Relata's analysis has been through it. */
  analysed: z.boolean().optional(),
  check: checkRecord.optional(),
  /** It was passed over in the Entities queue. */
  skipped: z.boolean().optional(),
  /** The shares in which it was handed out to be checked, and whether as part of their overlap. */
  shares: z.array(shareRecord.extend({ overlap: z.boolean() })).optional(),
  markings: z.array(markingRecord).optional(),
  fixes: z.array(fixRecord).optional(),
  extra: extra.optional(),
})
export type SentenceRecord = z.infer<typeof sentenceRecord>

/** `model` is the project's own tagger, `tagger` the built-in one, and `coreference` finds pronouns and descriptions. */
export const mentionOrigin = z.enum([
  'imported',
  'hand',
  'model',
  'tagger',
  'coreference',
  'markup',
  'headword',
  'terms',
  'pattern',
  'phrase',
])
export type MentionOrigin = z.infer<typeof mentionOrigin>

export const isByPerson = ({ origin }: { readonly origin: MentionOrigin }): boolean =>
  origin === 'hand' || origin === 'imported'

/** Whether a user's term list or expression found a mention. */
export const isByUserRule = ({ origin }: { readonly origin: MentionOrigin }): boolean =>
  origin === 'terms' || origin === 'pattern'

/** How a mention refers to its entity, where not by a name: "she", or "the company". */
export const mentionForm = z.enum(['pronoun', 'description'])
export type MentionForm = z.infer<typeof mentionForm>

/** Who put a mention in its chain. */
export const linker = z.enum(['hand', 'rule'])
export type Linker = z.infer<typeof linker>

export const mentionRecord = z.object({
  /** In text order; more than one where the mention is discontinuous. */
  spans: z.array(span).min(1),
  /** Empty where unknown. */
  type: z.string(),
  /** Left out, the mention refers to the entity named by its own text. */
  entity: entityRecord.optional(),
  origin: mentionOrigin.optional(),
  /** A tagger's probability for it. */
  confidence: z.number().optional(),
  form: mentionForm.optional(),
  /** The normalised value of a date, an amount of money or a quantity. */
  value: z.string().optional(),
  linkedBy: linker.optional(),
  /** A rule that the project keeps found it, so that it goes when the rule does. */
  replaceable: z.boolean().optional(),
  rejected: z.boolean().optional(),
  extra: extra.optional(),
})
export type MentionRecord = z.infer<typeof mentionRecord>

export const labelOrigin = z.enum(['typed', 'suggestion', 'imported', 'fact'])
export type LabelOrigin = z.infer<typeof labelOrigin>

export const labelRecord = relationClass.extend({
  annotator: z.string().optional(),
  origin: labelOrigin.optional(),
  /** ISO 8601. */
  at: z.string().optional(),
  /** Given in sight of the other annotators' labels, which it overrules. */
  adjudicated: z.boolean().optional(),
  /**
   * What the annotator had said independently before this adjudication replaced it. Agreement is measured on that.
   * It is empty for an overruled adjudication that replaced nothing. Its heads are `e1` unless reversed.
   */
  beforeAdjudication: z.array(relationClass).optional(),
  extra: extra.optional(),
})
export type LabelRecord = z.infer<typeof labelRecord>

/** What an annotator did with a pair short of labelling it. */
export const markRecord = z.object({
  annotator: z.string(),
  skipped: z.boolean(),
  unsure: z.boolean(),
  note: z.string(),
  /** Somebody else has dealt with the flag. */
  answered: z.boolean().optional(),
})
export type MarkRecord = z.infer<typeof markRecord>

export const pairRecord = z.object({
  /**
   * Two mentions in the order that the file gives them, which need not be text order.
   * A label's head is `e1` unless it is reversed.
   */
  e1: index,
  e2: index,
  /** The file's own id, as answers cite it. */
  id: z.string().optional(),
  /** None means unlabelled, which differs from "no relation". */
  labels: z.array(labelRecord),
  marks: z.array(markRecord).optional(),
  /** Relata proposed it, so it is a candidate only while some relation takes its types. */
  proposed: z.boolean().optional(),
  /** The split that the project uses it in, which may be Relata's own. Only for writers: an import reads the document's. */
  split: split.optional(),
  /** The random test queue reached it. */
  drawn: z.boolean().optional(),
  /** It was shown as a fact's evidence. */
  shown: z.boolean().optional(),
  /** Its label was suspected, and has been kept or changed. */
  reviewed: z.boolean().optional(),
  /** The named samples that it is part of. */
  samples: z.array(z.string()).optional(),
  /** The shares in which it was handed out. */
  shares: z.array(shareRecord).optional(),
  /** It went into a share's overlap unlabelled, so its first two annotators do not see each other's labels. */
  overlap: z.boolean().optional(),
  /** The number by which evidence and predictions later in the same file cite it. */
  ref: index.optional(),
  extra: extra.optional(),
})
export type PairRecord = z.infer<typeof pairRecord>

/** One document's statement of a fact, as in DocRED and PubTator. */
export const assertionRecord = z.object({
  head: entityRecord,
  relation: z.string(),
  tail: entityRecord,
  /** The sentences that support it. */
  evidence: z.array(index).optional(),
  extra: extra.optional(),
})
export type AssertionRecord = z.infer<typeof assertionRecord>

export const markupRecord = span.extend({ kind: z.enum(['italic', 'bold', 'link', 'heading', 'item']) })
export type MarkupRecord = z.infer<typeof markupRecord>

/**
 * Where a document's pairs come from: the file lists the `given` ones (SemEval); it gives mentions,
 * `all` of which are paired (SpERT, brat); or it is `raw` text, in which analysis finds the mentions.
 */
const pairing = z.enum(['given', 'all', 'raw'])
export type Pairing = z.infer<typeof pairing>

/** What a table or a record says of a document besides its text, such as its title, date or source, in the file's order. */
export const documentFields = z.record(z.string(), z.string())
export type DocumentFields = z.infer<typeof documentFields>

/**
 * A printed line: the text that it holds, and its box in points from the top left corner of the page as it is shown.
 * `turns` counts the quarter turns, clockwise, of a line that does not run from left to right.
 */
const printedLine = z.tuple([index, index, z.number(), z.number(), z.number(), z.number(), index.max(3)])
export type PrintedLine = [
  start: number,
  end: number,
  left: number,
  top: number,
  width: number,
  height: number,
  turns: number,
]

/** The text from `start` to the next record's start stands on the page `number`, which counts from 1. */
export const pageRecord = z.object({
  number: index.min(1),
  start: index,
  lines: z.array(printedLine).optional(),
})
export type PageRecord = z.infer<typeof pageRecord>

export const documentRecord = z.object({
  /** The file's own id for it. */
  id: z.string().optional(),
  /** A title or relative path. Left out, it is named after its file. */
  name: z.string().optional(),
  url: z.string().optional(),
  fields: documentFields.optional(),
  text: z.string(),
  /** The HTML or Markdown behind the text, with ascending [text offset, source offset] anchors. */
  source: z.object({ text: z.string(), anchors: z.array(z.tuple([index, index])) }).optional(),
  markup: z.array(markupRecord).optional(),
  /** In text order. A page recurs where its footnotes follow a paragraph that ends on a later page. */
  pages: z.array(pageRecord).optional(),
  /** The PDF behind the text, in base64. */
  original: z.string().optional(),
  pairing,
  /** Its unlabelled pairs are "no relation". */
  complete: z.boolean().optional(),
  split: split.optional(),
  /** In text order. Left out, Relata splits the text itself. */
  sentences: z.array(sentenceRecord).optional(),
  mentions: z.array(mentionRecord),
  pairs: z.array(pairRecord),
  assertions: z.array(assertionRecord).optional(),
  extra: extra.optional(),
})
export type DocumentRecord = z.infer<typeof documentRecord>

export const factStatus = z.enum(['seed', 'pending', 'accepted', 'rejected'])
export type FactStatus = z.infer<typeof factStatus>

/** Why a fact was rejected. Only a false one counts against the patterns that found it. */
export const rejection = z.enum(['false', 'boundary', 'unsupported'])
export type Rejection = z.infer<typeof rejection>

/**
 * A pattern either `found` a fact in a pair, or was learned with that pair as its `support`. A fact that a person
 * typed to correct a found one cites that one's pairs as `corrected`.
 */
export const evidenceRole = z.enum(['found', 'support', 'corrected'])
export type EvidenceRole = z.infer<typeof evidenceRole>

/** A fact's place, from 0, in a random sample that was drawn from `population` facts: the pending ones, or those accepted in bulk. */
export const auditPlace = z.object({ place: index, population: index, inBulk: z.boolean().optional() })
export type AuditPlace = z.infer<typeof auditPlace>

/** A sentence that holds a fact's entities, and the patterns that match it, for a format that has no documents. */
const quote = z.object({
  text: z.string(),
  document: z.string(),
  page: index.optional(),
  url: z.string().optional(),
  fields: documentFields.optional(),
  patterns: z.array(z.string()),
})
export type Quote = z.infer<typeof quote>

/** What gave a fact its score. `name` tells one run, or one term-pair method, from another. */
export const factScorer = z.object({
  kind: z.enum(['patterns', 'combined', 'run', 'terms', 'import']),
  name: z.string(),
})
export type FactScorer = z.infer<typeof factScorer>

/** `type` and `value` are the commonest type and the normalised value of the entity's mentions. They are only for writers. */
const factEntity = entityRecord.extend({ type: z.string().optional(), value: z.string().optional() })

export const factRecord = z.object({
  head: factEntity,
  relation: z.string(),
  tail: factEntity,
  status: factStatus,
  reason: rejection.optional(),
  confidence: z.number().optional(),
  /** Given where `confidence` is a scorer's raw score, as in a whole project's export. */
  scorer: factScorer.optional(),
  /** Whether it was accepted or rejected with many others, unread. */
  inBulk: z.boolean().optional(),
  /** The bootstrapping round that first proposed it. */
  round: index.optional(),
  audit: auditPlace.optional(),
  grounds: grounds.optional(),
  /** `pair` and `pattern` are the `ref` of an earlier record. */
  evidence: z
    .array(z.object({ pair: index, pattern: index, role: evidenceRole, similarity: z.number().optional() }))
    .optional(),
  quotes: z.array(quote).optional(),
})
export type FactRecord = z.infer<typeof factRecord>

export const patternRecord = z.object({
  ref: index,
  relation: z.string(),
  method: z.string(),
  round: index,
  definition: patternDefinition,
  specificity: z.number(),
  rejected: z.boolean().optional(),
})
export type PatternRecord = z.infer<typeof patternRecord>

/** How a corpus writes its labels. */
export const spelling = z.object({
  /** The name of "no relation": Other, no_relation, NA. */
  negativeLabel: z.string().optional(),
  /** Whether a direction is written after the name, as in Cause-Effect(e2,e1), rather than by argument order. */
  directionSuffix: z.boolean().optional(),
})
export type Spelling = z.infer<typeof spelling>

/** A corpus is a stream of these. A relation that is used without a `relation` item is created as it comes. */
export const corpusItem = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('spelling'), spelling }),
  /** What belongs to the project as a whole, and cites no other record. */
  z.object({
    kind: z.literal('settings'),
    settings: z.record(z.string(), z.unknown()),
    seal: z.array(sealEvent).optional(),
    experiments: z.array(experimentRecord).optional(),
    termScores: z.array(termScore).optional(),
    entityTypes: z.array(entityType).optional(),
    typeRenamings: z.array(typeRenaming).optional(),
    /** Entities that a person has said are not the same. */
    distinctions: z.array(z.tuple([entityRecord, entityRecord])).optional(),
    mentionRules: z.array(mentionRuleRecord).optional(),
    /** The tagger that the project has been taught. */
    tagger: z.object({ at: z.string(), training: taggerTraining, base64: z.string() }).optional(),
  }),
  z.object({ kind: z.literal('relation'), relation }),
  z.object({ kind: z.literal('merge'), entity: entityRecord, into: entityRecord }),
  z.object({ kind: z.literal('document'), document: documentRecord }),
  z.object({ kind: z.literal('pattern'), pattern: patternRecord }),
  z.object({ kind: z.literal('fact'), fact: factRecord }),
  z.object({ kind: z.literal('pathTag'), tag: pathTagRecord }),
  z.object({ kind: z.literal('run'), run: runRecord }),
  /** The next part of the latest run's saved model, or of its saved extractor. */
  z.object({ kind: z.literal('weights'), of: z.literal('extractor').optional(), base64: z.string() }),
])
export type CorpusItem = z.infer<typeof corpusItem>
