/**
 * The live model as an ordinary learner: a linear classifier on hashed features, fitted once on a whole training set.
 * trainer.ts updates the same model incrementally during labelling. Given whole documents, it fits the model in
 * ../documents instead.
 */
import { noEntailment } from '../../../shared/entailment.ts'
import { firstEncoderOptions, openEncoder, type Encoder } from '../../language/encoder/encoder.ts'
import { mapPaced, pause, solve } from '../../math/pacing.ts'
import { decodeDocumentModel, isDocumentModel } from '../documents/file.ts'
import { fitDocuments } from '../documents/fit.ts'
import { tuneThreshold } from '../documents/tuning.ts'
import { buildDocumentModel } from '../documents/model.ts'
import { getSharedJudge } from '../entailment/judge.ts'
import { freezeReadings, listRelationClasses } from '../entailment/judgements.ts'
import { chooseShortlist } from '../entailment/shortlist.ts'
import type { Example, FitContext, Instance, Learner, Model } from '../learner.ts'
import { decode, encode, formats, computeProbabilities, mapScores, type Saved } from './classifier.ts'
import { extractFeatures } from './features.ts'
import { buildPrototypes } from './prototypes.ts'
import { liveSettings, type LiveSettings } from './settings.ts'
import { addClasses, applyStacking } from './stacking.ts'
import { LiveTrainer } from './trainer.ts'
import { liveVectors } from './vectors.ts'
import { listParsedWords, listWords, type Wording } from './words.ts'

function readAsTrained({ format, readsWholeSentence }: Saved, instance: Instance): Wording {
  if (format === formats.unparsed) return listWords(instance)
  const wording = listParsedWords(instance)
  if (readsWholeSentence) return wording
  return {
    ...wording,
    otherMentions: undefined,
    links: wording.links && { ...wording.links, doubts: [] },
  }
}

function buildModel(classifier: Saved): Model {
  let encoder: Encoder | undefined
  const { entailment } = classifier
  const classes = addClasses(classifier.classes, entailment ? listRelationClasses(entailment.relations) : [])
  return {
    classes,
    async predict(instances, context) {
      encoder ??= openEncoder(classifier.encoder, classifier.encoderOptions ?? firstEncoderOptions)
      const encoded = await encoder?.pairs(instances)
      const readVector = (instance: Instance, index: number) =>
        extractFeatures(readAsTrained(classifier, instance), encoded?.[index], classifier.table)
      if (!entailment)
        return mapPaced(instances, (instance, index) =>
          computeProbabilities(classifier, readVector(instance, index)),
        )
      const { name, relations, weights, labels } = entailment
      const scores = await mapPaced(instances, (instance, index) =>
        mapScores(classifier, readVector(instance, index)),
      )
      const judged = await getSharedJudge(name).judge(instances, relations, context, (index) =>
        chooseShortlist(instances[index]!, relations, { labels, scores: scores[index]! }),
      )
      return judged.map((judgements, index) =>
        applyStacking(weights, classes, { scores: scores[index]!, judgements }),
      )
    },
    save: () => encode(classifier),
  }
}

/** Judges the pairs that the trainer held out, to learn how far the judgements can be trusted. */
async function weighJudgements(
  trainer: LiveTrainer,
  examples: readonly Example[],
  name: string,
  context: FitContext,
) {
  const relations = freezeReadings(context.relations ?? [])
  const ids = trainer.heldOut
  const instances = ids.map((id) => examples[id]!.instance)
  const judged = await getSharedJudge(name).judge(instances, relations, context, (index) =>
    chooseShortlist(instances[index]!, relations, trainer.getHint(ids[index]!)),
  )
  for (const [index, id] of ids.entries()) trainer.setJudgements(id, judged[index])
  return { name, relations, weights: trainer.stacking, labels: examples.length }
}

export const live: Learner<LiveSettings> = {
  id: 'live',
  name: 'Live',
  summary:
    'A linear model on words, syntax, types and WordNet, which needs few labels and trains in seconds.',
  settings: liveSettings,

  async fit(examples, settings, context) {
    const { random, relations = [] } = context
    using encoder = openEncoder(settings.encoder)
    const table = await liveVectors(examples, settings, context)
    if (examples.some(({ instance }) => instance.entities)) {
      const classifier = await fitDocuments(examples, settings, { encoder, table }, context)
      const saved = { ...classifier, encoder: settings.encoder, encoderOptions: encoder?.options, table }
      const threshold = await tuneThreshold(buildDocumentModel(saved), context)
      return buildDocumentModel({ ...saved, threshold: threshold ?? saved.threshold })
    }
    const encoded = await encoder?.pairs(
      examples.map(({ instance }) => instance),
      context,
    )
    const trainer = new LiveTrainer(settings, random, table)
    const pacing = { context, stage: 'Reading the pairs' }
    await mapPaced(examples, ({ instance }, id) => trainer.add(id, instance, encoded?.[id]), pacing)
    await pause(context, { stage: 'Fitting the weights' })
    const sweeps = trainer.learning(
      new Map(examples.map(({ relationClass }, id) => [id, [relationClass]])),
      buildPrototypes(relations),
    )
    await solve(sweeps, context)
    const fitted = {
      ...trainer.classifier,
      encoder: settings.encoder,
      encoderOptions: encoder?.options,
      readsWholeSentence: true,
      table,
    }
    if (settings.entailment === noEntailment)
      return buildModel({ format: table ? formats.withVectors : formats.parsed, ...fitted })
    const entailment = await weighJudgements(trainer, examples, settings.entailment, context)
    return buildModel({ format: formats.withJudgements, ...fitted, entailment })
  },

  load: (saved) =>
    isDocumentModel(saved) ? buildDocumentModel(decodeDocumentModel(saved)) : buildModel(decode(saved)),
}
