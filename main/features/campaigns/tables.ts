/** Annotators by items: the tables from which the agreement can be computed again. */
import { getGold } from '../../../shared/gold.ts'
import { listCandidates } from '../../../shared/markings.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import { hasSameSpan, slice } from '../../../shared/text.ts'
import type { WrittenTable } from '../../../shared/views/campaigns.ts'
import { spellLabel } from '../../formats/common/labels.ts'
import { writeDelimited } from '../../formats/tables/delimited.ts'
import { buildExcerpt, readPairContext } from '../../store/corpus/excerpts.ts'
import { sentenceRow } from '../../store/corpus/sentences.ts'
import { listLabels } from '../../store/labels/labels.ts'
import { isTestPair } from '../../store/labels/queues.ts'
import { isTestSentence } from '../../store/labels/sentence-queue.ts'
import { readSettings } from '../../store/settings.ts'
import type { Store } from '../../store/store.ts'
import { replaceFile } from '../common/replace-file.ts'
import { chooseAnnotators, readSharedPairs } from './agreement.ts'
import { readSharedSentences } from './sentences/agreement.ts'

/** A row for each pair that several have labelled, and a column for each annotator. Equal cells are equal labels. */
export async function writePairTable(
  store: Store,
  path: string,
  among?: readonly string[],
): Promise<WrittenTable> {
  const { annotators, pairs } = readSharedPairs(store, chooseAnnotators(store, among))
  const { negativeLabel } = readSettings(store)
  const spell = (relationClasses: readonly RelationClass[] = []) =>
    [...new Set(relationClasses.map((each) => spellLabel(each, { negativeLabel })))].sort().join(' | ')
  const rows = pairs.values().map(({ pairId, passageId, said }) => {
    const { documentName, text, first, second } = buildExcerpt(store, readPairContext(store, pairId))
    const gold = getGold(listLabels(store, pairId))
    return [
      ...[
        pairId,
        passageId,
        isTestPair(store, pairId) ? 'yes' : 'no',
        documentName,
        text,
        first.text,
        second.text,
      ],
      gold === 'disputed' ? '' : spell(gold),
      ...annotators.map((annotator) => spell(said.get(annotator))),
    ]
  })
  const header = ['pair', 'passage', 'test', 'document', 'text', 'e1', 'e2', 'gold', ...annotators]
  await replaceFile(path, (draft) => writeDelimited(draft, header, rows))
  return { path, rows: pairs.length }
}

/** The cell of an annotator who checked the sentence for the span's type, and did not mark the span. */
const unmarked = '(none)'

/** A row for each span that somebody marked in a sentence that several have checked. A cell holds the annotator's type. */
export async function writeSpanTable(
  store: Store,
  path: string,
  among?: readonly string[],
): Promise<WrittenTable> {
  const { annotators, sentences } = readSharedSentences(store, chooseAnnotators(store, among))
  const rows = sentences.flatMap(({ sentenceId, passageId, markings }) => {
    const { text } = sentenceRow(store, sentenceId)
    const isTest = isTestSentence(store, sentenceId) ? 'yes' : 'no'
    const spans = listCandidates(markings).filter(
      (span, index, all) => all.findIndex((other) => hasSameSpan(span, other)) === index,
    )
    return spans.map((span) => [
      ...[sentenceId, passageId, isTest, text, span.start, span.end, slice(text, span)],
      ...annotators.map((name) => {
        const marking = markings.find(({ annotator }) => annotator === name)
        const own = marking?.mentions.find((mention) => hasSameSpan(mention, span))
        return own?.type ?? (marking?.types.includes(span.type) ? unmarked : '')
      }),
    ])
  })
  const header = ['sentence', 'passage', 'test', 'text', 'start', 'end', 'span', ...annotators]
  await replaceFile(path, (draft) => writeDelimited(draft, header, rows))
  return { path, rows: rows.length }
}
