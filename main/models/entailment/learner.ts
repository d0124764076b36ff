/** The relations' readings as a model: a pair bears the relation whose reading its text entails most surely, if any. */
import { z } from 'zod'
import { entailmentName, noEntailment, smallEntailment } from '../../../shared/entailment.ts'
import { RelataError } from '../../../shared/errors.ts'
import { shuffled } from '../../../shared/random.ts'
import { relation } from '../../../shared/relations.ts'
import { pause } from '../../math/pacing.ts'
import { sigmoid } from '../../math/simplex.ts'
import { heldOutF1 } from '../examples.ts'
import type { Example, FitContext, Learner, Model } from '../learner.ts'
import { orDamaged } from '../loading.ts'
import { getSharedJudge } from './judge.ts'
import { defaultThreshold, freezeReadings, listRelationClasses, toDistribution } from './judgements.ts'

const threshold = z.number().min(0.001).max(0.999)

export const entailmentSettings = z.strictObject({
  entailment: entailmentName
    .refine(
      (name) => name !== noEntailment,
      'This model needs the name or the folder of an entailment model.',
    )
    .default(smallEntailment.name)
    .describe('The entailment model that judges whether a text says a reading.'),
  threshold: threshold
    .default(defaultThreshold)
    .describe(
      'How sure a judgement must be for a relation to be predicted. Lower values favour recall, and higher values precision.',
    ),
  tune: z
    .boolean()
    .default(false)
    .describe(
      'Choose the threshold on up to 300 labels, of the development split if there is one. Otherwise no label is read.',
    ),
})
type Settings = z.output<typeof entailmentSettings>

const format = 'relata-entailment-1'
const savedModel = z.object({
  format: z.literal(format),
  entailment: entailmentName,
  threshold,
  relations: z.array(relation),
})
type Saved = z.output<typeof savedModel>

const mostTuningExamples = 300
const thresholds = Array.from({ length: 25 }, (_, step) => sigmoid(step / 2 - 6))

function buildModel(saved: Saved): Model {
  const classes = listRelationClasses(saved.relations)
  return {
    classes,
    async predict(instances, context) {
      const judged = await getSharedJudge(saved.entailment).judge(instances, saved.relations, context)
      return judged.map((judgements) => toDistribution(classes, judgements, saved.threshold))
    },
    save: () => Buffer.from(JSON.stringify(saved)),
  }
}

/** The threshold of the highest micro F1. Of equals, it is the nearest to the one given. */
async function tuneThreshold(
  examples: readonly Example[],
  saved: Saved,
  context: FitContext,
): Promise<number> {
  context.development?.noteUse('threshold')
  const sample = shuffled(context.development?.examples ?? examples, context.random).slice(
    0,
    mostTuningExamples,
  )
  const instances = sample.map(({ instance }) => instance)
  const judged = await getSharedJudge(saved.entailment).judge(instances, saved.relations, context)
  const classes = listRelationClasses(saved.relations)
  const trials = [saved.threshold, ...thresholds].map((value) => ({
    value,
    f1: heldOutF1(
      sample,
      classes,
      judged.map((judgements) => toDistribution(classes, judgements, value)),
    ),
    distance: Math.abs(value - saved.threshold),
  }))
  return trials.sort((one, other) => other.f1 - one.f1 || one.distance - other.distance)[0]!.value
}

export const entailment: Learner<Settings> = {
  id: 'entailment',
  name: 'Entailment',
  summary: 'Judges whether each sentence says a relation’s reading. It needs no labels, but a download.',
  settings: entailmentSettings,
  written: true,

  async fit(examples, { tune, ...settings }, context) {
    const relations = freezeReadings(context.relations ?? [])
    if (relations.length === 0)
      throw new RelataError(
        'bad-input',
        'The project has no relations: add one, with a reading such as “{head} wrote {tail}”.',
      )
    await pause(context, { stage: 'Opening the entailment model' })
    // A checkpoint that cannot be used is refused now, even if there is nothing to test on.
    getSharedJudge(settings.entailment)
    const saved = { format, ...settings, relations } as const
    return buildModel(tune ? { ...saved, threshold: await tuneThreshold(examples, saved, context) } : saved)
  },

  load: (saved) => orDamaged(() => buildModel(savedModel.parse(JSON.parse(new TextDecoder().decode(saved))))),
}
