/** A request to train, as a job takes it. */
import { RelataError } from '../../../shared/errors.ts'
import { encoderName, noEncoder } from '../../../shared/encoders.ts'
import { noEntailment } from '../../../shared/entailment.ts'
import { settingFields } from '../common/settings.ts'
import { absoluteEncoder } from '../../language/encoder/checkpoint.ts'
import { getLearner } from '../../models/catalogue.ts'
import { readSettings } from '../../store/settings.ts'
import type { Store } from '../../store/store.ts'

/** Replays the Label queue for so many labels, in this order. */
export interface Replay {
  readonly labels: number
  readonly order: 'random' | 'smart'
}

export interface TrainInput {
  readonly project: string
  readonly model: string
  readonly settings: Record<string, unknown>
  /** Whether the settings' entailment model is the project's, and was not asked for. */
  readonly inheritsEntailment?: boolean
  readonly seed: number
  /** The encoder to fine-tune as the run's tagger. Left out, or `none`, the tagger is a CRF. */
  readonly tagger?: string
  /** Whether to train on silver labels too. */
  readonly silver?: boolean
  /** Whether to train and test on documents' assertions. By default it does so if they outnumber the labelled pairs. */
  readonly assertions?: boolean
  readonly replay?: Replay
}

/**
 * Adds the project's path to a request. A model that is not told which encoder or entailment model to use takes the
 * project's, if the project has one.
 */
export function buildRequest<Input extends { model: string; settings: Record<string, unknown> }>(
  store: Store,
  input: Input,
) {
  const project = readSettings(store)
  const fields = settingFields(getLearner(input.model))
  // Every model takes `tagger` among its settings, although it belongs to the run's extractor.
  const { tagger = noEncoder, ...settings } = input.settings
  function chooseCheckpoint(key: 'encoder' | 'entailment', none: string) {
    const inherits = project[key] !== none && fields.some((field) => field.key === key)
    const name = settings[key] ?? (inherits ? project[key] : undefined)
    return typeof name === 'string' ? { [key]: absoluteEncoder(name) } : {}
  }
  return {
    ...input,
    project: store.path,
    settings: {
      ...settings,
      ...chooseCheckpoint('encoder', noEncoder),
      ...chooseCheckpoint('entailment', noEntailment),
    },
    inheritsEntailment: settings.entailment === undefined,
    tagger: absoluteEncoder(parseTagger(tagger)),
  }
}

function parseTagger(given: unknown): string {
  const name = encoderName.safeParse(given).data
  if (name !== undefined) return name
  throw new RelataError(
    'bad-input',
    `The setting "tagger" takes the name or the folder of an encoder, or "${noEncoder}".`,
  )
}
