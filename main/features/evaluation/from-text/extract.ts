/** Running an extractor and a relation model on bare texts, in a scratch project, as `predict` does with files. */
import type { CorpusItem } from '../../../../shared/corpus.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import type { Relation } from '../../../../shared/relations.ts'
import type { Extractor } from '../../../models/extractor/extractor.ts'
import { listDocumentIds } from '../../../store/corpus/document-list.ts'
import { readMentionsIn, readPairEnds } from '../../../store/runs/from-text.ts'
import { writeSettings } from '../../../store/settings.ts'
import { beginImport } from '../../../store/staging/imports.ts'
import { stageItems } from '../../../store/staging/items.ts'
import { publishStaged } from '../../../store/staging/publish.ts'
import { openFileStage, openStage } from '../../../store/staging/stage.ts'
import { Store } from '../../../store/store.ts'
import { analyseStore } from '../../corpus/analyse.ts'
import { predictStore, type Predictor } from '../../training/extract.ts'
import { toStatements, toTextMention } from './annotations.ts'
import type { Extracted } from './compare.ts'
import type { GoldText } from './gold.ts'

/** All that the extractor is told of a test text. */
export type BareText = Pick<GoldText, 'text' | 'markup'>

/** Its classes have the project's names of today. */
export type RelationModel = Omit<Predictor, 'relations'>

function* listItems(texts: readonly BareText[]): Generator<CorpusItem> {
  for (const { text, markup } of texts)
    yield {
      kind: 'document',
      document: { text, markup: [...markup], pairing: 'raw', mentions: [], pairs: [] },
    }
}

/** Gives a scratch project with a document for each text, and the mentions and pairs that the extractor finds. */
export async function markTexts(
  texts: readonly BareText[],
  extractor: Extractor,
  context: WorkContext,
): Promise<Store> {
  using cleanUp = new DisposableStack()
  const scratch = cleanUp.use(new Store('', { create: true, bulk: true }))
  writeSettings(scratch, { language: extractor.language })
  const stage = openStage(scratch, beginImport(scratch))
  await stageItems(openFileStage(stage), listItems(texts))
  scratch.transaction(() => publishStaged(scratch, stage.importId, stage.staged))
  await analyseStore(scratch, 'raw', context, extractor)
  cleanUp.move()
  return scratch
}

/** Reads what was found in each text of a scratch project. Without a model, that is only the mentions. */
export async function readExtracted(
  scratch: Store,
  relationModel: RelationModel | undefined,
  relations: readonly Relation[],
  context: WorkContext,
): Promise<Extracted[]> {
  const { predictions = [] } = relationModel
    ? await predictStore(scratch, { ...relationModel, relations }, context)
    : {}
  const related = Map.groupBy(
    predictions
      .filter(({ relationClass }) => relationClass.relation !== null)
      .map(({ pairId, relationClass }) => ({ ...readPairEnds(scratch, pairId), relationClass })),
    ({ documentId }) => documentId,
  )
  return listDocumentIds(scratch).map((documentId) => {
    const rows = readMentionsIn(scratch, documentId, { start: 0, end: Number.MAX_SAFE_INTEGER })
    const mentions = new Map(rows.map((row) => [row.id, toTextMention(row)]))
    const statements = (related.get(documentId) ?? []).flatMap(({ firstId, secondId, relationClass }) => {
      const [first, second] = [mentions.get(firstId), mentions.get(secondId)]
      return first && second ? toStatements(first, second, [relationClass]) : []
    })
    return { mentions: [...mentions.values()], statements }
  })
}
