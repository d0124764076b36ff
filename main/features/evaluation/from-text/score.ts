/** Scoring a run's whole way from bare text to facts, on the checked test sentences. */
import { RelataError } from '../../../../shared/errors.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import type { ExtractionReport, ExtractionScores } from '../../../../shared/views/extraction.ts'
import type { Extractor } from '../../../models/extractor/extractor.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { listCheckedTestSentences } from '../../../store/entities/tagging-examples.ts'
import type { TestPart } from '../../../store/labels/seal.ts'
import { runWithId } from '../../../store/runs/runs.ts'
import { Store } from '../../../store/store.ts'
import { loadRunExtractor } from '../../entities/extractor/project-extractor.ts'
import { loadRunModel } from '../../training/run-model.ts'
import { compareWithGold } from './compare.ts'
import { markTexts, readExtracted, type RelationModel } from './extract.ts'
import { hasKnownFacts, readGoldTexts } from './gold.ts'
import { reportOutsideRun } from './outside.ts'

async function reportFromText(
  store: Store,
  extractor: Extractor,
  model: RelationModel,
  context: WorkContext,
  part: TestPart = 'open',
) {
  const { texts, relations } = store.reading(() => ({
    texts: readGoldTexts(store, undefined, part),
    relations: readRelations(store),
  }))
  if (texts.length === 0) return null
  const scoring: WorkContext = {
    ...context,
    progress: ({ fraction }) => context.progress({ stage: 'Scoring from text', fraction }),
  }
  using scratch = await markTexts(texts, extractor, scoring)
  const extracted = await readExtracted(scratch, hasKnownFacts(texts) ? model : undefined, relations, scoring)
  return compareWithGold(texts, extracted, relations)
}

/** Null if the project has no checked test sentence, or they have too many entities to pair, which must not cost a run. */
export const scoreFromText = (
  store: Store,
  extractor: Extractor,
  model: RelationModel,
  context: WorkContext,
): Promise<ExtractionScores | null> => keepScores(reportFromText(store, extractor, model, context))

/** Only for a score that is recorded as a use of the seal. The errors are dropped. */
export async function scoreSealedFromText(
  store: Store,
  runId: number,
  context: WorkContext,
): Promise<ExtractionScores | undefined> {
  if (listCheckedTestSentences(store, 1, 'sealed').length === 0) return undefined
  return (await keepScores(reportRun(store, runId, context, 'sealed'))) ?? undefined
}

async function keepScores(report: Promise<ExtractionReport | null>): Promise<ExtractionScores | null> {
  try {
    return (await report)?.scores ?? null
  } catch (error) {
    if (error instanceof RelataError && error.code === 'too-large') return null
    throw error
  }
}

/** Scores a saved run on today's checked test sentences, and lists its errors. */
export async function reportRunFromText(
  { project, runId }: { project: string; runId: number },
  context: WorkContext,
): Promise<ExtractionReport | null> {
  using store = new Store(project)
  return await reportRun(store, runId, context, 'open')
}

async function reportRun(
  store: Store,
  runId: number,
  context: WorkContext,
  part: TestPart,
): Promise<ExtractionReport | null> {
  const run = runWithId(store, runId)
  if (run.outside) return store.reading(() => reportOutsideRun(store, runId, part))
  using extractor = loadRunExtractor(store, runId)
  const model = { model: loadRunModel(store, runId), byEntity: run.assertions !== null }
  return await reportFromText(store, extractor, model, context, part)
}
