/**
 * The task that divides a project's text anew in another language. What a file gave stays. It is told from Relata's own
 * work by doing that work again and comparing, so the task may be stopped and repeated.
 */
import { english, isEnglish } from '../../../shared/languages.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import type { Span, Token } from '../../../shared/text.ts'
import { listTitleSpans } from '../../formats/html/page.ts'
import { segmentWords } from '../../language/segmenter.ts'
import { splitSentences } from '../../language/sentences.ts'
import { parse } from '../../language/syntax/index.ts'
import { annotateShallowly, isShallow } from '../../language/syntax/shallow.ts'
import { tokenise } from '../../language/tokens.ts'
import { listPassagesOfDocument } from '../../store/corpus/analysis.ts'
import { listDocumentIds } from '../../store/corpus/document-list.ts'
import {
  createFreedomTest,
  readDividedDocument,
  replacePassages,
  replaceTokens,
  type DividedDocument,
} from '../../store/corpus/redivision.ts'
import { listTokens, sentencesOfPassage, type SentenceRow } from '../../store/corpus/sentences.ts'
import { splitIntoPassages } from '../../store/staging/layout.ts'
import { Store } from '../../store/store.ts'
import { workInBatches } from './batches.ts'

const haveSameSpans = (some: readonly Span[], others: readonly Span[]) =>
  some.length === others.length &&
  some.every(({ start, end }, index) => start === others[index]?.start && end === others[index].end)

/** Returns the number of documents that keep the old language's sentences, since something rests on those. */
export async function changeLanguage(
  { project, former, language }: Record<'project' | 'former' | 'language', string>,
  context: WorkContext,
): Promise<{ keptDocuments: number }> {
  using store = new Store(project, { bulk: true })
  const isFree = createFreedomTest(store)
  let keptDocuments = 0

  await workInBatches(store, listDocumentIds(store), 'Dividing the text', context, (id) => {
    const document = readDividedDocument(store, id)
    const rows = listPassagesOfDocument(store, id).flatMap((passageId) =>
      sentencesOfPassage(store, passageId),
    )
    const changes = rows.map((row) => ({ id: row.id, ...retokenise(row, former, language) }))
    const passages =
      document?.isRaw && changes.every(({ isOurs }) => isOurs) && redivide(document, rows, former, language)
    return (mayPause) => {
      if (passages && isFree(id)) return replacePassages(store, document, passages)
      if (passages) keptDocuments++
      for (const { id, isChanged, tokens } of changes) {
        if (isChanged) replaceTokens(store, id, tokens)
        mayPause()
      }
    }
  })
  return { keptDocuments }
}

/** The document's new passages. Undefined if its sentences are a file's own, or are the same in both languages. */
function redivide(document: DividedDocument, rows: readonly SentenceRow[], former: string, language: string) {
  const { text, markup, isPage } = document
  const titles = isPage ? listTitleSpans(text, markup) : []
  const stored = rows.map((row) => ({ start: row.start, end: row.start + row.text.length }))
  const sentences = splitSentences(text, titles, language)
  if (sentences.length === 0 || haveSameSpans(stored, sentences)) return undefined
  if (![former, english].some((old) => haveSameSpans(stored, splitSentences(text, titles, old))))
    return undefined
  return splitIntoPassages({ text, markup, sentences, mentions: [], pairing: 'raw' }, language)
}

/** `isOurs` says that no file gave the sentence's tokens. */
function retokenise(row: SentenceRow, former: string, language: string) {
  const { text } = row
  const stored = listTokens(row)
  const isOurs =
    !stored || haveSameSpans(stored, isShallow(stored[0]) ? segmentWords(text, former) : tokenise(text))
  const isChanged = !isEnglish(language) || isShallow(stored?.[0])
  if (!isChanged) return { isOurs, isChanged, tokens: stored }
  if (stored && hasGivenAnnotation(row, stored))
    return { isOurs: false, isChanged: !row.analysed, tokens: annotateShallowly(text, stored) }
  const given = isOurs ? undefined : stored.map(({ start, end, extra }) => ({ start, end, extra }))
  const tokens = isEnglish(language) ? given : annotateShallowly(text, given ?? segmentWords(text, language))
  return { isOurs, isChanged, tokens }
}

function hasGivenAnnotation({ text, analysed }: SentenceRow, stored: readonly Token[]): boolean {
  const describe = (tokens: readonly Token[]) =>
    JSON.stringify(tokens.map(({ lemma, upos, xpos, head, deprel }) => [lemma, upos, xpos, head, deprel]))
  const bare = stored.map(({ start, end }) => ({ start, end }))
  const ours = isShallow(stored[0]) ? annotateShallowly(text, bare) : analysed ? parse(text, bare) : bare
  return describe(stored) !== describe(ours)
}
