/** Applying a run to a file or a folder: it becomes a scratch project whose labels are the run's, and that is exported. */
import { describeProblem } from '../../../shared/errors.ts'
import type { Mapping } from '../../../shared/mapping.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import type { Relation } from '../../../shared/relations.ts'
import { titleOfRun } from '../../../shared/views/scores.ts'
import { choicesOfMention } from '../../formats/common/assertions.ts'
import { featureNames } from '../../formats/common/features.ts'
import { factFeatures } from '../../formats/knowledge/graph.ts'
import { identifyByFileName, replaceAnnotations } from '../../store/labels/relabelling.ts'
import { readRelations } from '../../store/corpus/relations.ts'
import { runWithId } from '../../store/runs/runs.ts'
import { chosenSettings, readSettings, writeSettings } from '../../store/settings.ts'
import { Store } from '../../store/store.ts'
import { loadRunExtractor } from '../entities/extractor/project-extractor.ts'
import { predictStore } from './extract.ts'
import { refuseToOverwriteInput } from '../common/overwriting.ts'
import { predictedFacts } from './predicted-facts.ts'
import { loadRunModel } from './run-model.ts'
import { analyseStore } from '../corpus/analyse.ts'
import { getWriter, writeItems, writeStore, type Destination } from '../corpus/export/export.ts'
import { openScratch } from '../corpus/import/scratch-project.ts'

export interface PredictInput extends Destination {
  readonly project: string
  readonly runId: number
  readonly file: string
  readonly fileFormat?: string
  readonly encoding?: string
  readonly mapping?: Mapping
}

export async function predictFile(input: PredictInput, context: WorkContext) {
  refuseToOverwriteInput(input.path, input.file)
  const { holds = [] } = getWriter(input.format)
  const relatesEntities = holds.includes('assertions') && !holds.includes('relations')
  using project = new Store(input.project)
  const run = runWithId(project, input.runId)
  const { saved, ofProject } = project.reading(() => ({
    saved: loadRunModel(project, run.id),
    ofProject: readRelations(project),
  }))
  using extractor = loadRunExtractor(project, run.id)
  using scratch = await openScratch(
    {
      paths: [input.file],
      format: input.fileFormat,
      encoding: input.encoding,
      mapping: input.mapping,
      namesByFile: relatesEntities,
    },
    context,
    { language: extractor.language },
  )
  const { store } = scratch
  await analyseStore(store, 'raw', context, extractor)

  const relations = getInSpelling(readRelations(store), ofProject)
  store.transaction(() => writeSettings(store, { ...chosenSettings(project), ...chosenSettings(store) }))
  const spelled = new Map(ofProject.map(({ name }, index) => [name, relations[index]?.name]))
  const classes = saved.classes.map(({ relation, reversed }) => ({
    relation: relation && (spelled.get(relation) ?? relation),
    reversed,
  }))
  const model = { ...saved, classes }
  const { predictions, pairs } = await predictStore(
    store,
    { model, relations, byEntity: run.assertions !== null },
    context,
  )
  // A pair that got no answer has a confidence of 0. It stays unlabelled, and is not written as "no relation".
  const unanswered = model.getUnanswered?.()
  const all = unanswered ? predictions.filter(({ confidence }) => confidence > 0) : predictions
  const holdsOnlyFacts = holds.includes('facts') && holds.every((feature) => factFeatures.includes(feature))
  if (!holdsOnlyFacts) {
    store.transaction(() => {
      replaceAnnotations(store, all, { relatesEntities })
      // PubTator has no place for a document's name.
      if (relatesEntities && !holds.includes('documentNames')) identifyByFileName(store)
    })
  }
  // Nobody has reviewed these facts, but a format of bare triples has no field for the status, and writes only accepted ones.
  const status = holds.includes('evidence') ? 'pending' : 'accepted'
  const facts = holdsOnlyFacts ? predictedFacts(store, all, { status, source: titleOfRun(run) }) : undefined
  const { path, losses } = facts
    ? await writeItems(
        [
          ...relations.map((relation) => ({ kind: 'relation', relation }) as const),
          ...facts.map((fact) => ({ kind: 'fact', fact }) as const),
        ],
        input,
        { baseAddress: readSettings(project).baseAddress, arePredictions: true },
      )
    : await writeStore(store, input, context)
  return {
    path,
    // A format of relations between entities holds every prediction, so the choice of mentions is no loss.
    // With facts, the relations only lend their titles.
    losses: losses.filter(
      ({ what }) => what !== choicesOfMention && !(facts && what === featureNames.definitions),
    ),
    pairs,
    facts: facts?.length,
    unanswered,
    problems: scratch.report.problems.map(describeProblem),
  }
}

/** Returns the project's relations, each under a former name if that is the name that the file uses. */
function getInSpelling(ofFile: readonly Relation[], ofProject: readonly Relation[]): Relation[] {
  const used = new Set(ofFile.map(({ name }) => name))
  const taken = new Set(ofProject.map(({ name }) => name))
  return ofProject.map((relation) => {
    const former = used.has(relation.name)
      ? undefined
      : relation.aliases.find((name) => used.has(name) && !taken.has(name))
    if (former === undefined) return relation
    // Two relations may have had the same former name, and only one can take it.
    taken.add(former)
    return { ...relation, name: former, aliases: [relation.name, ...relation.aliases] }
  })
}
