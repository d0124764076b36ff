/** Training runs, using them, and the encoders that they read text with. */
import { z } from 'zod'
import { mapping } from '../mapping.ts'
import { encoderName } from '../encoders.ts'
import type { UnansweredPairs } from '../llm.ts'
import type * as corpus from '../views/corpus.ts'
import type * as scores from '../views/scores.ts'
import { action, id, nothing, path, query } from './method.ts'

const trainingRequest = z.object({
  model: z.string(),
  settings: z.record(z.string(), z.unknown()).default({}),
  /** Whether to train on silver labels too. */
  silver: z.boolean().default(false),
  /** Whether to train and test on documents' assertions. Left out, it does where they outnumber the labels. */
  assertions: z.boolean().optional(),
  /** Replays the Label queue for so many labels, with the stored ones as the annotator. */
  replay: z.object({ labels: z.int().positive(), order: z.enum(['random', 'smart']) }).optional(),
})
const unfinished = z.object({ id: z.hex().min(1) })
const encoder = z.object({ name: encoderName })

export const training = {
  'models.list': query<scores.ModelInfo[]>()(nothing),
  /** Asks a language model's server for its models' names. It is an action, so that it is never repeated unasked. */
  'models.listServed': action<string[]>()(z.object({ endpoint: z.string() })),
  'encoders.describe': query<scores.EncoderInfo>('encoders')(encoder),
  'encoders.download': action('encoders')(encoder),
  /** Downloads the encoder if need be, encodes the project's pairs with it, and makes it the project's encoder. */
  'encoders.use': action('encoders', 'project')(encoder),
  'runs.list': query<scores.RunView[]>('runs')(nothing),
  /** Fails as training would, where a setting is wrong or the memory is too small. Null with no labels. */
  'runs.estimate': query<scores.TrainingEstimate | null>('encoders', 'labels')(trainingRequest),
  'runs.train': action<scores.TrainResult>()(trainingRequest.extend({ seed: z.int().default(1) })),
  /** Lists the training that has a checkpoint, including any that is still under way. */
  'runs.unfinished': query<scores.UnfinishedRun[]>('runs')(nothing),
  'runs.resume': action<scores.TrainResult>()(unfinished),
  'runs.discard': action('runs')(unfinished),
  /** Cannot be undone: a run's weights are too large to keep in the history. */
  'runs.delete': action('runs')(z.object({ runId: id })),
  /** Exports a network as ONNX into the folder `path`, and returns the files' paths. */
  'runs.export': action<string[]>()(path.extend({ runId: id })),
  /** `facts` is given where the format is a table of facts. */
  'runs.predict': action<
    corpus.ExportReport & { pairs: number; facts?: number; problems: string[]; unanswered?: UnansweredPairs }
  >()(
    z.object({
      runId: id,
      file: z.string(),
      fileFormat: z.string().optional(),
      encoding: z.string().optional(),
      mapping: mapping.optional(),
      format: z.string(),
      path: z.string(),
    }),
  ),
}
