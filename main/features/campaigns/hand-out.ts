/** Choosing a share's pairs, and writing them as a project that holds nobody's labels. */
import { hash } from 'node:crypto'
import { basename, extname } from 'node:path'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { hull, shift } from '../../../shared/text.ts'
import type { ArgumentView } from '../../../shared/views/labelling.ts'
import type { HandOut } from '../../../shared/views/campaigns.ts'
import { buildExcerpt, readPairContext, type PairContext } from '../../store/corpus/excerpts.ts'
import { testPool, trainingPool } from '../../store/labels/queues.ts'
import { sentenceRun } from '../../store/corpus/browsing.ts'
import { readRelations } from '../../store/corpus/relations.ts'
import { listTokens } from '../../store/corpus/sentences.ts'
import { readSettings, writeSettings } from '../../store/settings.ts'
import { spellAnnotator } from '../../store/campaigns/names.ts'
import { readHeading, writeHeading, writePairOrigin, type Heading } from '../../store/campaigns/share-file.ts'
import {
  addToOverlap,
  addToShare,
  byKey,
  findLabelledForOverlap,
  findWaitingOverlap,
  listShares,
} from '../../store/campaigns/shares.ts'
import { requireRow } from '../../store/database/errors.ts'
import { prepareDocument, stageDocument } from '../../store/staging/documents.ts'
import { openFileStage, openStage, stageRelation } from '../../store/staging/stage.ts'
import { Store } from '../../store/store.ts'
import { replaceFile } from '../common/replace-file.ts'
import { chooseItems } from './choice.ts'

export interface HandOutInput {
  readonly project: string
  readonly path: string
  readonly annotator: string
  readonly pairs: number
  readonly overlap?: number
}

const contextSentences = 2

export async function handOut(input: HandOutInput, context: WorkContext): Promise<HandOut> {
  const { pairs } = input
  const path = extname(input.path).toLowerCase() === '.relata' ? input.path : `${input.path}.relata`
  using store = new Store(input.project)
  const annotator = spellAnnotator(store, input.annotator)
  if (readHeading(store))
    throw new RelataError('bad-input', 'This is itself a share: hand out from the project that it came from.')
  const relations = readRelations(store).filter(({ removed }) => !removed)
  if (relations.length === 0)
    throw new RelataError('bad-input', 'The project has no relation to label with: define one first.')

  const chosen = store.reading(() => choosePairs(store, annotator, pairs, input.overlap))
  const pairIds = [...chosen.overlap, ...chosen.own]
  if (pairIds.length === 0) {
    throw new RelataError(
      'bad-input',
      `No pair is left for ${annotator}: each is labelled, skipped or handed out. An overlap may take others' pairs.`,
    )
  }
  const keys = byKey(store, pairIds)
  const id = hash('sha256', JSON.stringify([annotator, listShares(store).length, ...keys.keys()])).slice(0, 8)
  const from = basename(store.path, extname(store.path))
  const heading = { id, annotator, from, relations: relations.map(({ id, name }) => ({ id, name })) }
  await replaceFile(path, (draft) => Promise.try(() => writeShare(store, draft, heading, keys, context)))
  store.transaction(() => {
    addToShare(store, { id, annotator, recalled: false }, pairIds)
    addToOverlap(store, chosen.fresh)
  })
  return {
    id,
    path,
    annotator,
    pairs: pairIds.length,
    overlap: chosen.overlap.length,
    overlapToLabel: chosen.fresh.length,
    overlapTests: chosen.overlapTests,
  }
}

function choosePairs(store: Store, annotator: string, size: number, overlap: number | undefined) {
  const listEarlier = (isTest: boolean) => [
    ...findLabelledForOverlap(store, { annotator, size, isTest }),
    ...findWaitingOverlap(store, { annotator, size, isTest }),
  ]
  return chooseItems(size, overlap, {
    test: { earlier: listEarlier(true), free: testPool(store, size) },
    training: { earlier: listEarlier(false), free: trainingPool(store, size) },
  })
}

function writeShare(
  store: Store,
  path: string,
  heading: Heading,
  keys: ReadonlyMap<string, number>,
  { progress }: WorkContext,
): void {
  using share = new Store(path, { create: true })
  const stage = openFileStage(openStage(share, 0))
  share.transaction(() => {
    const { negativeLabel, directionSuffix, language } = readSettings(store)
    writeSettings(share, { negativeLabel, directionSuffix, language })
    writeHeading(share, heading)
    for (const relation of readRelations(store))
      if (heading.relations.some(({ id }) => id === relation.id))
        stageRelation(stage, { ...relation, aliases: [] })
    for (const [index, [key, pairId]] of [...keys].entries()) {
      progress({ stage: `Writing the share for ${heading.annotator}`, fraction: index / keys.size })
      const { document, offset } = getDocument(store, pairId)
      stageDocument(stage, prepareDocument(document, language), () => undefined)
      writePairOrigin(share, requireRow(stage.pairIds.get(pairId), 'pair'), { key, offset })
    }
  })
}

/** An argument's spans, counted from the start of its document. */
export function spansInDocument({ sentences }: PairContext, { spans }: ArgumentView) {
  const sentence = sentences.findLast(({ offset }) => offset <= hull(spans).start) ?? sentences[0]
  return spans.map((span) => shift(span, sentence.start - sentence.offset))
}

/** To the share every pair is a test pair: none gets a suggestion, and nothing tells the overlap from the rest. */
function getDocument(store: Store, pairId: number): { document: DocumentRecord; offset: number } {
  const scene = readPairContext(store, pairId)
  const [first, last = first] = scene.sentences
  const from = Math.max(0, first.position - contextSentences)
  const rows = sentenceRun(store, first.document_id, from, last.position + contextSentences + 1 - from)
  const offset = rows[0]?.start ?? 0
  let text = ''
  for (const row of rows) text = text.padEnd(row.start - offset) + row.text
  const document: DocumentRecord = {
    name: buildExcerpt(store, scene).documentName,
    text,
    pairing: 'given',
    split: 'test',
    sentences: rows.map((row) => ({
      ...shift({ start: 0, end: row.text.length }, row.start - offset),
      tokens: listTokens(row)?.map(({ start, end }) => shift({ start, end }, row.start - offset)),
      // No model reads a share, so its annotator need not wait for a parser.
      analysed: true,
    })),
    mentions: [scene.first, scene.second].map((argument) => ({
      type: argument.type,
      spans: spansInDocument(scene, argument).map((span) => shift(span, -offset)),
    })),
    pairs: [{ e1: 0, e2: 1, labels: [], ref: pairId }],
  }
  return { document, offset }
}
