/** Writing a share of pairs or of sentences, as a project that holds nobody's annotations. */
import { hash } from 'node:crypto'
import { basename, extname } from 'node:path'
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import type { HandOut } from '../../../shared/views/campaigns.ts'
import { spellAnnotator } from '../../store/campaigns/names.ts'
import { readHeading, writeHeading, type Heading } from '../../store/campaigns/share-file.ts'
import { listShares } from '../../store/campaigns/shares.ts'
import { readSettings, writeSettings } from '../../store/settings.ts'
import { prepareDocument, stageDocument } from '../../store/staging/documents.ts'
import { openFileStage, openStage } from '../../store/staging/stage.ts'
import { Store } from '../../store/store.ts'
import { replaceFile } from '../common/replace-file.ts'
import { planPairShare } from './hand-out-pairs.ts'
import { planSentenceShare } from './sentences/hand-out.ts'
import type { SharePlan } from './share-plan.ts'

export interface HandOutInput {
  readonly project: string
  readonly path: string
  readonly annotator: string
  /** One of these two is given. */
  readonly pairs?: number
  readonly sentences?: number
  readonly overlap?: number
}

export async function handOut(input: HandOutInput, context: WorkContext): Promise<HandOut> {
  const path = extname(input.path).toLowerCase() === '.relata' ? input.path : `${input.path}.relata`
  using store = new Store(input.project)
  if (readHeading(store))
    throw new RelataError('bad-input', 'This is itself a share: hand out from the project that it came from.')
  const annotator = spellAnnotator(store, input.annotator)
  const isOfPairs = input.sentences === undefined
  const request = { annotator, size: input.sentences ?? input.pairs ?? 0, overlap: input.overlap }
  const plan = store.reading(() => (isOfPairs ? planPairShare : planSentenceShare)(store, request))
  const { chosen, keys, relations } = plan
  const id = hash('sha256', JSON.stringify([annotator, listShares(store).length, ...keys.keys()])).slice(0, 8)
  const from = basename(store.path, extname(store.path))
  const heading = { id, annotator, from, relations, at: new Date().toISOString() }
  await replaceFile(path, (draft) => Promise.try(() => writeShare(store, draft, heading, plan, context)))
  store.transaction(() => plan.record({ id, annotator, recalled: false }))
  return {
    id,
    path,
    annotator,
    pairs: isOfPairs ? keys.size : 0,
    sentences: isOfPairs ? 0 : keys.size,
    overlap: chosen.overlap.length,
    overlapToLabel: chosen.fresh.length,
    overlapTests: chosen.overlapTests,
  }
}

function writeShare(
  store: Store,
  path: string,
  heading: Heading,
  plan: SharePlan,
  { progress }: WorkContext,
): void {
  using share = new Store(path, { create: true })
  const stage = openFileStage(openStage(share, 0))
  share.transaction(() => {
    const { negativeLabel, directionSuffix, language } = readSettings(store)
    writeSettings(share, { negativeLabel, directionSuffix, language })
    writeHeading(share, heading)
    plan.writeSchema(stage)
    for (const [index, [key, id]] of [...plan.keys].entries()) {
      progress({ stage: `Writing the share for ${heading.annotator}`, fraction: index / plan.keys.size })
      plan.writeItem(stage, id, key, (document) =>
        stageDocument(stage, prepareDocument(document, language), () => undefined),
      )
    }
  })
}
