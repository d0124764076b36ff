/** The task that scores the live model from bare text. It has a process of its own, so that no label waits for it. */
import { hash } from 'node:crypto'
import { noEncoder } from '../../../../shared/encoders.ts'
import { noEntailment } from '../../../../shared/entailment.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { seededRandom } from '../../../../shared/random.ts'
import type { ExtractionReport } from '../../../../shared/views/extraction.ts'
import { saveExtractor } from '../../../models/extractor/file.ts'
import { live } from '../../../models/live/learner.ts'
import { liveSettings } from '../../../models/live/settings.ts'
import { hasRawText } from '../../../store/corpus/analysis.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { readTaggingExamples } from '../../../store/entities/tagging-examples.ts'
import { Store } from '../../../store/store.ts'
import { fitExtractor } from '../../entities/extractor/fit.ts'
import { readExtractor } from '../../entities/extractor/project-extractor.ts'
import { compareWithGold } from '../../evaluation/from-text/compare.ts'
import { markTexts, readExtracted, type RelationModel } from '../../evaluation/from-text/extract.ts'
import { hasKnownFacts, readGoldTexts } from '../../evaluation/from-text/gold.ts'
import { readExamples } from '../../evaluation/scoring.ts'
import { liveEncoder, liveEntailment, liveGold } from './model.ts'

/** Of a larger imported test split, the live score reads a random sample. */
const mostSentences = 2000

/** Fits the live model afresh on the same labels, since copying its weights would hold up the process that has them. */
async function fitLiveModel(store: Store, context: WorkContext): Promise<RelationModel | undefined> {
  const { examples, relations } = store.reading(() => ({
    examples: readExamples(store, liveGold(store).train),
    relations: readRelations(store),
  }))
  const entailment = liveEntailment(store)
  if (examples.length === 0 && entailment === noEntailment) return undefined
  const settings = liveSettings.parse({ encoder: liveEncoder(store), entailment })
  const model = await live.fit(examples, settings, { ...context, relations, random: seededRandom(1) })
  return { model, byEntity: false }
}

export function fromTextTasks() {
  /** Most labels change neither the extractor nor the test text, so the marked text is kept. */
  let marked: { readonly key: string; readonly scratch: Store } | undefined

  return {
    async scoreLiveFromText(
      { project }: { project: string },
      context: WorkContext,
    ): Promise<ExtractionReport | null> {
      using store = new Store(project)
      const { texts, relations } = store.reading(() => ({
        texts: readGoldTexts(store, mostSentences),
        relations: readRelations(store),
      }))
      if (texts.length === 0) return null
      using own = readExtractor(store)
      // A project whose text all came annotated has nothing to mark, and so keeps no tagger. It gets the one of a run.
      const needsFit = !own.tagger && !hasRawText(store)
      const examples = needsFit ? readTaggingExamples(store).map(({ id, mentions }) => [id, mentions]) : []
      const inputs = [hash('sha1', saveExtractor(own)), examples, texts.map(({ text }) => text)]
      const key = hash('sha1', JSON.stringify(inputs))
      if (marked?.key !== key) {
        using fitted = needsFit
          ? await fitExtractor(store, { tagger: noEncoder }, { ...context, random: seededRandom(1) })
          : undefined
        const scratch = await markTexts(texts, fitted ?? own, context)
        marked?.scratch[Symbol.dispose]()
        marked = { key, scratch }
      }
      const model = hasKnownFacts(texts) ? await fitLiveModel(store, context) : undefined
      const report = compareWithGold(
        texts,
        await readExtracted(marked.scratch, model, relations, context),
        relations,
      )
      return model
        ? report
        : { scores: { ...report.scores, fromText: null, strict: null, boundaries: null }, errors: [] }
    },
  }
}
