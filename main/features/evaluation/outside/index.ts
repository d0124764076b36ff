/** Keeping another system's predictions of the test split as a run, which has no weights. */
import { hash } from 'node:crypto'
import { basename, parse } from 'node:path'
import { fileError } from '../../../../shared/errors.ts'
import { score } from '../../../../shared/metrics/scores.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { outsideModel } from '../../../../shared/run-details.ts'
import type { OutsideRun } from '../../../../shared/views/comparison.ts'
import { describeOwnMentions } from '../../../../shared/views/extraction.ts'
import { describeUnpaired } from '../../../../shared/views/scores.ts'
import { readSealed, readTestGold } from '../../../store/labels/gold.ts'
import { bindRelations } from '../../../store/runs/run-relations.ts'
import { keepRun, runWithId } from '../../../store/runs/runs.ts'
import { indexAssertedTexts, listTestDocumentIds } from '../../../store/runs/test-documents.ts'
import { Store } from '../../../store/store.ts'
import { compareFound } from '../from-text/outside.ts'
import { countRelated, countUnpaired, testPairsAmong, toScoredItem } from '../scoring.ts'
import { listLabels } from './labels.ts'
import { scoreOnDocuments } from './on-documents.ts'
import { scoreOnPairs } from './on-pairs.ts'
import { readPredictions, type PredictionFile, type Predictions } from './read.ts'

export interface OutsideInput extends PredictionFile {
  readonly project: string
  readonly name?: string
}

export async function addOutsideRun(input: OutsideInput, { progress }: WorkContext): Promise<OutsideRun> {
  const { file, name = parse(file).name } = input
  using store = new Store(input.project)
  const { labels, bindings } = store.reading(() => ({
    labels: listLabels(store, file),
    bindings: bindRelations(store),
  }))

  progress({ stage: `Reading ${basename(file)}` })
  const given = await readPredictions(input, {
    checkAnswer: labels.lacksDirection,
    findText: indexAssertedTexts(store),
  })
  progress({ stage: 'Matching the test pairs' })
  const { outcomes, missing, byDocument, extraction, ...scored } = store.reading(() => {
    const scored = (isByDocument(store, file, given) ? scoreOnDocuments : scoreOnPairs)(
      store,
      file,
      given,
      labels,
    )
    return { ...scored, extraction: compareFound(store, scored.documents)?.scores }
  })

  const warnings = [...scored.warnings, ...labels.warnOfUnknownRelations(scored.said)]
  const caveats = [...warnings, describeOwnMentions(extraction, byDocument !== undefined) ?? []].flat()
  const run = {
    model: outsideModel,
    settings: {},
    outside: { name, file: basename(file), missing, confidences: scored.confidences, warnings: caveats },
    seed: 0,
    fingerprint: hash('sha256', scored.digested.join('\n')).slice(0, 12),
    at: new Date().toISOString(),
    seconds: 0,
    trainPairs: 0,
    silverPairs: 0,
    assertions: null,
    converged: true,
    calibrated: false,
    testPairs: testPairsAmong(outcomes).length,
    testRelations: countRelated(outcomes),
    skippedTestPairs: scored.skippedTestPairs,
    scores: score(outcomes.map(toScoredItem), { countOther: false }),
    byDocument,
    extraction,
  }
  const { predictions, unpaired, documents } = scored
  const runId = keepRun(store, run, predictions, new Uint8Array(), { bindings, unpaired, documents })
  // By document, the warnings have already said what each of these is.
  const unpairedWarning = byDocument ? undefined : describeUnpaired(countUnpaired(outcomes))
  return {
    ...runWithId(store, runId),
    missing,
    unpaired: countUnpaired(outcomes),
    sealed: scored.sealed,
    warnings: [scored.unansweredWarning ?? [], unpairedWarning ?? [], ...warnings].flat(),
  }
}

/** A file that relates entities is scored by document. So is one that relates mentions, if the project has no other gold. */
function isByDocument(store: Store, file: string, { answers, documents, results }: Predictions): boolean {
  const hasTestDocuments = listTestDocumentIds(store).length + listTestDocumentIds(store, 'sealed').length > 0
  const relatesEntities = results.length > 0 || documents.some(({ assertions = [] }) => assertions.length > 0)
  if (hasTestDocuments)
    return relatesEntities || (!answers && readTestGold(store).test.length + readSealed(store).length === 0)
  if (!relatesEntities || documents.some(({ pairs }) => pairs.length > 0)) return false
  throw fileError({
    file,
    cause:
      'it relates the entities of whole documents, but no test document has assertions: import a DocRED or PubTator file as the test split.',
  })
}
