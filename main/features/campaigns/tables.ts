/** Annotators by items: the tables from which the agreement can be computed again. */
import { getGold } from '../../../shared/gold.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import type { WrittenTable } from '../../../shared/views/campaigns.ts'
import { spellLabel } from '../../formats/common/labels.ts'
import { writeDelimited } from '../../formats/tables/delimited.ts'
import { buildExcerpt, readPairContext } from '../../store/corpus/excerpts.ts'
import { listLabels } from '../../store/labels/labels.ts'
import { isTestPair } from '../../store/labels/queues.ts'
import { readSettings } from '../../store/settings.ts'
import type { Store } from '../../store/store.ts'
import { replaceFile } from '../common/replace-file.ts'
import { readSharedPairs } from './agreement.ts'

/** A row for each pair that several have labelled, and a column for each annotator. Equal cells are equal labels. */
export async function writePairTable(
  store: Store,
  path: string,
  among?: readonly string[],
): Promise<WrittenTable> {
  const { annotators, pairs } = readSharedPairs(store, among)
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
