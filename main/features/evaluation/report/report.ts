/** Everything that the project has measured, written as one page or as a file for each table or chart. */
import { join, parse } from 'node:path'
import { RelataError } from '../../../../shared/errors.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import type { ReportFormat } from '../../../../shared/views/comparison.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import { writeText } from '../../../formats/common/files.ts'
import { listRuns, runWithId } from '../../../store/runs/runs.ts'
import { Store } from '../../../store/store.ts'
import { listBagSections } from './bags.ts'
import { listEpisodesSections } from './episodes.ts'
import { experimentsSections } from './experiments.ts'
import { replaceFile } from '../../common/replace-file.ts'
import { replaceFolder } from '../../common/replace-folder.ts'
import { teamSections } from './agreement.ts'
import { termSections } from '../../terms/table.ts'
import type { Resampling, RunPair } from '../comparison/compare.ts'
import { documentSections } from './by-document.ts'
import { comparisonSections } from './comparison.ts'
import { fromTextSections, runFromTextSections } from './from-text.ts'
import { pairwiseSections } from './pairwise.ts'
import { runSections } from './run.ts'
import { runsSections } from './runs.ts'
import { sealSections } from './seal.ts'
import { addWarnings, gatherWarnings } from './warnings.ts'

export interface Destination {
  readonly project: string
  readonly format: ReportFormat
  readonly path: string
}

export interface ReportInput
  extends Destination, Resampling, Partial<Omit<RunPair, 'metric'>>, Pick<RunPair, 'metric'> {}

/** Gives the paths of the files that it wrote. */
export async function writeReport(input: ReportInput, context: WorkContext): Promise<string[]> {
  const sections = buildReportSections(input, context)
  if (sections.length === 0)
    throw new RelataError('bad-input', 'There is nothing to report yet: train a model first.')
  return await writeSections(sections, input)
}

export async function writeSections(
  sections: readonly ReportSection[],
  { project, format, path }: Destination,
): Promise<string[]> {
  // The writers are loaded on demand, since their charting library would slow the start of every job.
  if (format === 'html') {
    const { reportPage } = await import('../../../formats/report/html.ts')
    await replaceFile(path, (draft) => writeText(draft, [reportPage(parse(project).name, sections)]))
    return [path]
  }
  const { sectionFiles } = await import('../../../formats/report/index.ts')
  const files = sectionFiles(sections, format)
  if (files.length === 0) throw new RelataError('bad-input', 'There is no chart yet: train a model first.')
  await replaceFolder(path, async (draft) => {
    for (const { name, write } of files) await write(join(draft, name))
  })
  return files.map(({ name }) => join(path, name))
}

function buildReportSections(input: ReportInput, { progress }: WorkContext): ReportSection[] {
  using store = new Store(input.project).freeze()
  const parts = listParts(store, input)
  return parts.flatMap((part, index) => {
    progress({ stage: 'Scoring', fraction: index / parts.length })
    return part()
  })
}

function listParts(
  store: Store,
  { runId, againstId, ...how }: ReportInput,
): (() => readonly ReportSection[])[] {
  const runs = listRuns(store)
  const run = runId === undefined ? runs.find(({ id }) => id !== againstId) : runWithId(store, runId)
  const against =
    againstId === undefined ? runs.find(({ id }) => run && id < run.id) : runWithId(store, againstId)
  const detailed = [run, against].filter((each) => each !== undefined)
  const rest = runs.filter(({ id }) => detailed.every((each) => each.id !== id))
  const warn = gatherWarnings(store, runs)
  const inOrder = runs.toReversed()
  return [
    () => sealSections(store, how.metric),
    () => runsSections(store, inOrder, how.metric, warn.givenEntities(inOrder)),
    () =>
      addWarnings(
        documentSections(store, inOrder),
        warn.givenEntities(inOrder.filter(({ byDocument }) => byDocument)),
      ),
    () => addWarnings(fromTextSections(inOrder), warn.fromText(inOrder)),
    () => addWarnings(pairwiseSections(store, [...detailed, ...rest], how), warn.givenEntities(inOrder)),
    () =>
      run && against
        ? addWarnings(comparisonSections(store, [run, against], how), warn.givenEntities(detailed))
        : [],
    () => (run ? addWarnings(runSections(store, run, how.metric), warn.givenEntities([run])) : []),
    () => (run ? addWarnings(runFromTextSections(run), warn.fromText([run])) : []),
    () => addWarnings(listBagSections(store, [...detailed, ...rest]), warn.givenEntities([])),
    () => experimentsSections(store, how.metric),
    () => listEpisodesSections(store),
    () => teamSections(store),
    () => termSections(store),
  ]
}
