/** Runs, experiments and sealed scores as the command line's JSON has them. */
import type { OutsideSystem, TrainingDetails } from '../../../../shared/run-details.ts'
import type { Prf } from '../../../../shared/metrics/types.ts'
import type { RunView } from '../../../../shared/views/scores.ts'

interface Trained extends Partial<TrainingDetails> {
  readonly settings: Readonly<Record<string, unknown>>
  readonly tagger?: string | null
  readonly outside?: OutsideSystem | null
}

/** The documented JSON gives the details of training among the settings, as in `settings.silver`. */
export const toTrainedJson = <Fitted extends Trained>({
  settings,
  silverPairs = 0,
  assertions = null,
  converged = true,
  tagger,
  outside,
  ...rest
}: Fitted) => ({
  ...rest,
  settings: {
    ...settings,
    ...(tagger && { tagger }),
    ...(silverPairs > 0 && { silver: silverPairs }),
    ...(assertions !== null && { assertions }),
    ...(!converged && { solver: 'did not converge' }),
    ...(outside && { ...outside, warnings: undefined }),
  },
})

const toPrf = (score: Prf | null | undefined): Prf | null =>
  score ? { precision: score.precision, recall: score.recall, f1: score.f1 } : null

/** `extraction` has the intervals and the details of the four scores from text. */
export const toRunJson = <Run extends Omit<RunView, 'id'>>(run: Run) => ({
  ...toTrainedJson(run),
  entities: toPrf(run.extraction?.entities),
  fromText: toPrf(run.extraction?.fromText),
  strict: toPrf(run.extraction?.strict),
  boundaries: toPrf(run.extraction?.boundaries),
})
