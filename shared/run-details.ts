/** What is recorded of how a model was trained, beside its settings. Runs, experiments and sealed scores share it. */
import { z } from 'zod'
import { plural } from './text.ts'

const count = z.int().nonnegative()

export const trainingDetails = z.object({
  /** How many silver pairs it learned from, beside its labelled pairs. */
  silverPairs: count.default(0),
  /** How many assertions it learned from. Null for a model that was trained and scored on labels alone. */
  assertions: count.nullable().default(null),
  /** False if the solver ran out of passes. */
  converged: z.boolean().default(true),
})
export type TrainingDetails = z.infer<typeof trainingDetails>

/** What was chosen by the development split: a network's epoch, a threshold, or the fine-tuned tagger's epoch. */
const developmentUse = z.enum(['stopping', 'threshold', 'tagger'])
export type DevelopmentUse = z.infer<typeof developmentUse>

/** What a run did with the development split. Its scores are half-directed and leave out "no relation", and are null without pairs. */
export const developmentRecord = z.object({
  pairs: count,
  uses: z.array(developmentUse),
  scores: z
    .object({ precision: z.number(), recall: z.number(), f1: z.number(), macroF1: z.number() })
    .nullable(),
})
export type DevelopmentRecord = z.infer<typeof developmentRecord>

const usePhrases: Record<DevelopmentUse, string> = {
  stopping: 'stopped early on the development split',
  threshold: 'threshold set on the development split',
  tagger: 'tagger stopped early on the development split',
}

export const describeDevelopmentUses = (development: DevelopmentRecord | undefined): string[] =>
  development?.uses.map((use) => usePhrases[use]) ?? []

/** The `model` of a run that holds another system's predictions, and no weights. */
export const outsideModel = 'outside'

export const outsideSystem = z.object({
  name: z.string(),
  /** The name of the file that held its predictions. */
  file: z.string(),
  /** How many test pairs the file did not answer. They count as "no relation". */
  missing: count,
  /** Whether the file gave confidences. */
  confidences: z.boolean(),
  /** The other ways in which the file's answers were not scored as given. */
  warnings: z.array(z.string()).optional(),
})
export type OutsideSystem = z.infer<typeof outsideSystem>

const recordWithSettings = z.looseObject({ model: z.string(), settings: z.record(z.string(), z.unknown()) })

/** Converts a record from an export of an earlier release, which kept these details among the settings. */
export function liftDetailsFromSettings(given: unknown): unknown {
  const record = recordWithSettings.safeParse(given).data
  if (!record) return given
  if (record.model === outsideModel) return { outside: record.settings, ...record, settings: {} }
  const { silver, assertions, solver, ...settings } = record.settings
  return { silverPairs: silver, assertions, converged: solver === undefined, ...record, settings }
}

/** A phrase for each detail that is out of the ordinary, to be listed after the settings. */
export const describeTrainingDetails = ({
  silverPairs = 0,
  assertions = null,
  converged,
  tagger,
  development,
}: Partial<TrainingDetails & { tagger: string | null; development: DevelopmentRecord }> &
  Pick<TrainingDetails, 'converged'>): string[] =>
  [
    silverPairs > 0 && plural(silverPairs, 'silver pair'),
    assertions !== null && plural(assertions, 'assertion'),
    typeof tagger === 'string' && `tagger ${tagger}`,
    ...describeDevelopmentUses(development),
    !converged && 'did not converge',
  ].filter((phrase) => phrase !== false)
