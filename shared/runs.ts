/** A run as the `relata` format carries it. */
import { z } from 'zod'
import { unansweredPairs } from './llm.ts'
import { relationClass } from './relations.ts'
import { developmentRecord, liftDetailsFromSettings, outsideSystem, trainingDetails } from './run-details.ts'
import { span } from './text.ts'
import { documentScores } from './views/by-document.ts'
import { extractionScores } from './views/extraction.ts'

const count = z.int().nonnegative()
const typedSpan = span.extend({ type: z.string() })

/** Two spans of test text, in text order, that do not form a test pair. `text` is the sentences that hold them. */
export const unpairedSpans = z.object({ text: z.string(), first: typedSpan, second: typedSpan })
export type UnpairedSpans = z.infer<typeof unpairedSpans>

/** An entity of a document: by its imported id or its name, or else by whatever is mentioned at `span` of the text. */
const entityReference = z.object({ name: z.string(), id: z.string().optional(), span: span.optional() })
export type EntityReference = z.infer<typeof entityReference>

/** Its head is `first` unless it is reversed. */
const predictedFact = relationClass.extend({
  first: entityReference,
  second: entityReference,
  confidence: z.number(),
})
export type PredictedFact = z.infer<typeof predictedFact>

/** What an outside system found in a document's bare text. The mentions of one chain have the same `entity`. */
const foundInText = z.object({
  mentions: z.array(typedSpan.extend({ name: z.string().nullable(), entity: count })),
  /** `head` and `tail` are entities. `mentions` are the places of the two that state the relation, if the file says. */
  relations: z.array(
    z.object({
      head: count,
      relation: z.string(),
      tail: count,
      mentions: z.tuple([count, count]).optional(),
    }),
  ),
})
export type FoundInText = z.infer<typeof foundInText>

const documentPrediction = z.object({
  /** Given for every document that a run by document was tested on. */
  facts: z.array(predictedFact).optional(),
  found: foundInText.optional(),
  /** Set where an outside system gave no answer. */
  unanswered: z.boolean().optional(),
  /** What an outside system calls a document that the project lacks. */
  unknownName: z.string().optional(),
})
export type DocumentPrediction = z.infer<typeof documentPrediction>

/** `hash` is the start of the SHA-256 of the document's text. */
const documentPredictionRecord = documentPrediction.extend({
  document: z.object({ name: z.string(), hash: z.string() }).optional(),
})
export type DocumentPredictionRecord = z.infer<typeof documentPredictionRecord>

const run = z.object({
  model: z.string(),
  settings: z.record(z.string(), z.unknown()),
  seed: z.int(),
  fingerprint: z.string(),
  at: z.string(),
  seconds: z.number(),
  trainPairs: count,
  ...trainingDetails.shape,
  /** Whether its confidences are probabilities. Exports of earlier releases, which did not calibrate, leave it out. */
  calibrated: z.boolean().default(false),
  outside: outsideSystem.nullable().default(null),
  /** The encoder that was fine-tuned as its tagger. */
  tagger: z.string().nullish(),
  unanswered: unansweredPairs.optional(),
  development: developmentRecord.optional(),
  testPairs: count,
  testRelations: count.nullish(),
  skippedTestPairs: count.nullish(),
  scores: z.unknown(),
  extraction: extractionScores.nullish(),
  byDocument: documentScores.optional(),
  documents: z.array(documentPredictionRecord).optional(),
  /**
   * For each name that the run's model and predictions use, the relation of this file that it stands for, and whether
   * the other way round. Exports that were written before runs kept this leave it out.
   */
  relations: z.array(z.object({ name: z.string(), relation: z.string(), reversed: z.boolean() })).optional(),
  /** An outside system may have several predictions for one pair. `unanswered` marks a pair for which it gave none. */
  predictions: z.array(
    relationClass.extend({ pair: count, confidence: z.number(), unanswered: z.boolean().optional() }),
  ),
  /** An outside system's relations between other spans. `sentence` is the first span's, and `document` its document's name. */
  unpaired: z
    .array(unpairedSpans.extend({ ...relationClass.shape, sentence: z.string(), document: z.string() }))
    .optional(),
})

export const runRecord = z.preprocess(liftDetailsFromSettings, run)
export type RunRecord = z.infer<typeof runRecord>
