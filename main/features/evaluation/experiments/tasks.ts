/** Experiments that fit many models, and keep only their scores. */
import { RelataError } from '../../../../shared/errors.ts'
import type { ExperimentKind } from '../../../../shared/experiments.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { repeats } from '../../../../shared/views/experiments.ts'
import { insertExperiment } from '../../../store/runs/experiments.ts'
import { classTranslator } from '../../../store/runs/run-relations.ts'
import { Store } from '../../../store/store.ts'
import { lastLabelIds, replaceSuspects } from '../../../store/labels/suspects.ts'
import { askingServers } from '../../common/network/server.ts'
import { crossValidate, traceCurve, trySeeds } from './designs.ts'
import { scoreSealed } from './sealed-scores.ts'
import { setSeal } from './sealing.ts'
import { openStudy, type LearnerChoice } from './study.ts'

interface ExperimentInput extends LearnerChoice {
  readonly project: string
  readonly kind: ExperimentKind
  readonly repeats?: number
  /** Whether the labels that a cross-validation contradicts become the queue of suspects. */
  readonly findsSuspects?: boolean
}

const designs = { folds: crossValidate, seeds: trySeeds, curve: traceCurve }

async function runExperiment(input: ExperimentInput, context: WorkContext): Promise<{ id: number }> {
  const started = Date.now()
  const { least, usual, most, unit } = repeats[input.kind]
  const count = input.repeats ?? usual
  if (count < least || count > most)
    throw new RelataError('bad-input', `The number of ${unit} should be from ${least} to ${most}.`)

  using store = new Store(input.project)
  const labelIdsAtStart = lastLabelIds(store)
  const study = await openStudy(store, input)
  const { result, converged, suspects = [] } = await designs[input.kind](study, count, context)
  return store.transaction(() => {
    const timing = { at: new Date().toISOString(), seconds: (Date.now() - started) / 1000 }
    const id = insertExperiment(store, { ...study.training, converged, ...timing, ...result })
    if (input.findsSuspects) {
      const translate = classTranslator(store, study.bindings)
      const translated = suspects.map((suspect) => ({
        ...suspect,
        relationClass: translate(suspect.relationClass),
      }))
      replaceSuspects(store, id, translated, labelIdsAtStart)
    }
    return { id }
  })
}

export const experimentsTasks = {
  runExperiment: askingServers(runExperiment),
  scoreSealed: askingServers(scoreSealed),
  setSeal,
}
