/** What training a run and an experiment have in common. */
import { noEntailment } from '../../../shared/entailment.ts'
import { RelataError } from '../../../shared/errors.ts'
import { entailment } from '../../models/entailment/learner.ts'
import type { FitContext } from '../../models/learner.ts'
import { live } from '../../models/live/learner.ts'
import { readRelations } from '../../store/corpus/relations.ts'
import { writtenRules } from '../../store/facts/rules.ts'
import type { GoldPair } from '../../store/labels/gold.ts'
import { readSilver } from '../../store/labels/silver.ts'
import type { Store } from '../../store/store.ts'
import { liveEntailment } from '../labelling/live/model.ts'
import type { TrainInput } from './request.ts'
import { getCorpusVectors } from './vectors.ts'

export const nothingToLearn = () =>
  new RelataError(
    'bad-input',
    'The training split has no labelled pair: label some, or import a labelled file for training.',
  )

type Settings = Readonly<Record<string, unknown>>

/** The entailment model that a learner's settings name. */
export const getEntailment = (settings: Settings): string =>
  typeof settings.entailment === 'string' ? settings.entailment : noEntailment

/** The entailment model by which a replay orders the queue: the run's own if it has that setting, and else the project's. */
export const getReplayEntailment = (store: Store, settings: Settings): string =>
  'entailment' in settings ? getEntailment(settings) : liveEntailment(store)

/**
 * The settings for training on documents, where the live model takes no judgements. It does without the project's
 * entailment model, and refuses one that was asked for.
 */
export function adaptToDocuments<Given extends Settings>(
  { model, inheritsEntailment }: Pick<TrainInput, 'model' | 'inheritsEntailment'>,
  settings: Given,
): Given {
  if (model !== live.id || getEntailment(settings) === noEntailment) return settings
  if (inheritsEntailment) return { ...settings, entailment: noEntailment }
  throw new RelataError(
    'bad-input',
    'The live model learns from whole documents here, and then takes no judgements: set its entailment model to none. To judge the documents by the readings alone, train the model “entailment”.',
  )
}

/** Such a run is recorded as trained on no pairs, whatever the training split holds. */
export const readsNoLabels = (model: string, settings: Settings, hasDevelopment = false): boolean =>
  model === entailment.id && (!settings.tune || hasDevelopment)

/** Reads what a learner may use besides its examples: the rules, the relations and the corpus's word vectors. */
export const readFitBackground = (store: Store) =>
  ({
    rules: writtenRules(store),
    relations: readRelations(store),
    corpusVectors: getCorpusVectors(store),
  }) satisfies Partial<FitContext>

/** Reads the silver pairs, and refuses if none of them has a relation. */
export function silverPairs(store: Store): GoldPair[] {
  const { stating, unrelated } = store.reading(() => readSilver(store))
  if (stating.length > 0) return [...stating, ...unrelated]
  throw new RelataError(
    'bad-input',
    'There are no silver labels: no unlabelled training pair holds both entities of a seed or an accepted fact.',
  )
}
