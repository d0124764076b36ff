/** Loading a run's saved model. */
import { RelataError } from '../../../shared/errors.ts'
import { getLearner } from '../../models/catalogue.ts'
import type { Instance, Model, WholeDocument } from '../../models/learner.ts'
import { createTypeTranslator } from '../../store/entities/type-renamings.ts'
import { runTranslator } from '../../store/runs/run-relations.ts'
import { trainedRun, getWeights } from '../../store/runs/runs.ts'
import type { Store } from '../../store/store.ts'

/** A run's saved model, whose classes have the names and directions that its relations have today. It reads today's entity types. */
export function loadRunModel(store: Store, runId: number): Model {
  const weights = getWeights(store, runId)
  if (weights.length === 0)
    throw new RelataError('bad-input', `Run ${runId} came without its model: train it again here.`)
  const run = trainedRun(store, runId)
  const model = getLearner(run.model).load(weights)
  const retype = createRetyper(createTypeTranslator(store, run.at).toFormer)
  const classes = model.classes.map(runTranslator(store, runId))
  return {
    ...model,
    classes,
    predict: (instances, context) => model.predict(instances.map(retype), context),
    toOnnx:
      model.toOnnx && (() => ({ ...model.toOnnx?.(), 'labels.json': JSON.stringify(classes, null, 2) })),
  }
}

/** Returns a function that translates every type in an instance. The pairs of one document go on sharing it. */
export function createRetyper(translate: (type: string) => string): (instance: Instance) => Instance {
  const rename = <Typed extends { readonly type: string }>(typed: Typed): Typed => ({
    ...typed,
    type: translate(typed.type),
  })
  const documents = new WeakMap<WholeDocument, WholeDocument>()
  function renameIn(document: WholeDocument): WholeDocument {
    const renamed = documents.get(document) ?? {
      ...document,
      entities: document.entities.map(({ mentions }) => ({ mentions: mentions.map(rename) })),
    }
    documents.set(document, renamed)
    return renamed
  }
  return ({ first, second, others, entities, ...instance }) => ({
    ...instance,
    first: rename(first),
    second: rename(second),
    others: others?.map(rename),
    entities: entities && { ...entities, document: renameIn(entities.document) },
  })
}
