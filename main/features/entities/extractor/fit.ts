/** Making the extractor that a run carries. */
import { noEncoder } from '../../../../shared/encoders.ts'
import { RelataError } from '../../../../shared/errors.ts'
import { createExtractor, summariseTraining, type Extractor } from '../../../models/extractor/extractor.ts'
import type { Development } from '../../../models/learner.ts'
import { fitTagger } from '../../../models/taggers/catalogue.ts'
import type { TaggerContext } from '../../../models/taggers/tagger.ts'
import { hasRawText } from '../../../store/corpus/analysis.ts'
import { sentenceRow } from '../../../store/corpus/sentences.ts'
import { hasTypesToLearn } from '../../../store/entities/found-mentions.ts'
import {
  readDevelopmentExamples,
  readTaggingExamples,
  type StoredTaggingExample,
} from '../../../store/entities/tagging-examples.ts'
import { readSettings } from '../../../store/settings.ts'
import type { Store } from '../../../store/store.ts'
import { parseSentence } from '../../corpus/sentence-text.ts'
import { liveEncoder } from '../../labelling/live/model.ts'
import { readDefinition } from './definition.ts'

export const readExamplesToFit = (store: Store): StoredTaggingExample[] =>
  hasTypesToLearn(store) ? readTaggingExamples(store) : []

interface FitOptions {
  /** The encoder to fine-tune, or `none`. */
  readonly tagger: string
  readonly examples?: readonly StoredTaggingExample[]
  readonly noteUse?: Development['noteUse']
}

/** The project's rules and settings, with a tagger fitted to its training text. */
export async function fitExtractor(
  store: Store,
  { tagger, examples = readExamplesToFit(store), noteUse }: FitOptions,
  context: TaggerContext,
): Promise<Extractor> {
  const training = summariseTraining(examples)
  const options = { onlyAnnotated: !hasRawText(store) }
  if (training.types.length === 0) {
    if (tagger === noEncoder) return createExtractor(readDefinition(store, null, options))
    throw new RelataError(
      'bad-input',
      'There are no typed mentions to fine-tune a tagger on: check some sentences, or import an annotated file.',
    )
  }
  const definition = readDefinition(store, training, options)
  // Bare text is parsed before it is tagged, so the examples must be too.
  const parse = (example: StoredTaggingExample, done: number, { length }: readonly unknown[]) => {
    if (done % 500 === 0) context.progress({ stage: 'Reading the mentions', fraction: done / length })
    return {
      ...example,
      sentence: { ...example.sentence, tokens: parseSentence(sentenceRow(store, example.id)) },
    }
  }
  const development = tagger === noEncoder ? [] : readDevelopmentExamples(store).map(parse)
  if (development.length > 0) noteUse?.('tagger')
  const settings = { tagger, encoder: liveEncoder(store), language: readSettings(store).language }
  return createExtractor(
    definition,
    await fitTagger(examples.map(parse), settings, { ...context, development }),
  )
}
