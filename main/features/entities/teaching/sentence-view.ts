/** A sentence as the Entities queue shows it. */
import { isByPerson, isByUserRule } from '../../../../shared/corpus.ts'
import { byPosition, overlaps } from '../../../../shared/text.ts'
import type { MarkedSpan, SentenceToCheck } from '../../../../shared/views/teaching.ts'
import { citeDocument } from '../../../store/corpus/document-names.ts'
import { findSentencePage } from '../../../store/corpus/pages.ts'
import { sentenceRow, sentencesOfPassage, type SentenceRow } from '../../../store/corpus/sentences.ts'
import { readCheck } from '../../../store/entities/checks.ts'
import { readNames, toTaggerSentence } from '../../../store/entities/tagging-examples.ts'
import { listOwnTypes } from '../../../store/entities/types.ts'
import { isTestSentence } from '../../../store/labels/sentence-queue.ts'
import type { Store } from '../../../store/store.ts'

const contextSentences = 2

/** `guesses` are the learning tagger's. Without them, those of the tagger that last marked the corpus are shown. */
export function viewSentence(
  store: Store,
  sentenceId: number,
  guesses?: readonly MarkedSpan[],
): SentenceToCheck {
  const sentence = sentenceRow(store, sentenceId)
  // Another passage of the document may be test text, or sealed.
  const passage = sentencesOfPassage(store, sentence.passage_id)
  const index = passage.findIndex(({ id }) => id === sentenceId)
  const join = (from: number, to: number) =>
    passage
      .slice(Math.max(0, from), to)
      .map(({ text }) => text)
      .join(' ')
  const blind = isTestSentence(store, sentenceId)
  const checkedTypes = readCheck(store, sentenceId)?.types
  return {
    sentenceId,
    documentId: sentence.document_id,
    documentName: citeDocument(store, sentence.document_id).document,
    page: findSentencePage(store, sentenceId),
    text: sentence.text,
    before: join(index - contextSentences, index),
    after: join(index + 1, index + 1 + contextSentences),
    tokens: toTaggerSentence(sentence).tokens.map(({ start, end }) => ({ start, end })),
    blind,
    checked: checkedTypes !== undefined,
    mentions: chooseMentions(store, sentence, { blind, checkedTypes, guesses }),
  }
}

interface Sources {
  readonly blind: boolean
  readonly checkedTypes: readonly string[] | undefined
  readonly guesses: readonly MarkedSpan[] | undefined
}

/** Of mentions that overlap, the stronger source's is taken, and of one source's the longer. */
function chooseMentions(
  store: Store,
  sentence: SentenceRow,
  { blind, checkedTypes = [], guesses }: Sources,
): MarkedSpan[] {
  const ownTypes = listOwnTypes(store)
  const { stored = [], rejected = [] } = Object.groupBy(
    readNames(store, sentence).sort((a, b) => b.end - b.start - (a.end - a.start)),
    (mention) => (mention.rejected ? 'rejected' : 'stored'),
  )
  const checked = stored.filter(({ type }) => checkedTypes.includes(type))
  // Built-in mentions are stored only until the project's tagger knows their type better, so they come before its guesses.
  const others = [
    ...stored.filter(isByPerson),
    ...stored.filter(isByUserRule),
    ...stored.filter(({ origin }) => origin !== 'model' || !guesses),
    ...(guesses ?? []).filter(
      (guess) => !rejected.some((other) => byPosition(guess, other) === 0 && guess.type === other.type),
    ),
  ].filter(({ type }) => !blind && !checkedTypes.includes(type))

  const chosen: MarkedSpan[] = []
  for (const { start, end, type } of [...checked, ...others]) {
    const mention = { start, end, type }
    if (ownTypes.includes(type) && !chosen.some((other) => overlaps(mention, other))) chosen.push(mention)
  }
  return chosen.sort(byPosition)
}
