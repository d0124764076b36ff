/** The tasks that re-mark a project's text, and that fit its tagger first. */
import { noEncoder } from '../../../../shared/encoders.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { seededRandom } from '../../../../shared/random.ts'
import { passagesToRemark } from '../../../store/corpus/analysis.ts'
import { Store } from '../../../store/store.ts'
import { fitExtractor, readExamplesToFit } from './fit.ts'
import { markPassages } from './mark-passages.ts'
import { readExtractor, saveProjectTagger } from './project-extractor.ts'

export async function remark({ project, all }: { project: string; all: boolean }, context: WorkContext) {
  using store = new Store(project, { bulk: true })
  using extractor = readExtractor(store)
  const passages = passagesToRemark(store, all ? null : extractor.key)
  return await markPassages(store, passages, extractor, 'Re-marking', context)
}

/** Fits the project's tagger anew, for the command line, where no tagger is being taught in the background. */
export async function fitProjectTagger(
  { project }: { project: string },
  context: WorkContext,
): Promise<void> {
  using store = new Store(project, { bulk: true })
  const examples = readExamplesToFit(store)
  using extractor = await fitExtractor(
    store,
    { tagger: noEncoder, examples },
    { ...context, random: seededRandom(1) },
  )
  saveProjectTagger(store, extractor.tagger?.save() ?? new Uint8Array(), examples)
}
