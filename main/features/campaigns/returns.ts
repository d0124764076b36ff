/** Reading a share that has come back: what its annotator did with each item. */
import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import type { MarkRecord } from '../../../shared/corpus.ts'
import { fileError } from '../../../shared/errors.ts'
import type { Relation } from '../../../shared/relations.ts'
import { shift } from '../../../shared/text.ts'
import type { MarkedSpan } from '../../../shared/views/teaching.ts'
import { renameTypes } from '../../store/campaigns/markings.ts'
import {
  readHeading,
  readLatestLabelTime,
  readSentenceOrigins,
  readShareFileMentions,
  readShareFilePairs,
  type Heading,
} from '../../store/campaigns/share-file.ts'
import { readRelations } from '../../store/corpus/relations.ts'
import { requireRow } from '../../store/database/errors.ts'
import { getFormatVersion } from '../../store/database/files.ts'
import { createTypeTranslator } from '../../store/entities/type-renamings.ts'
import { listLabels, listMarks, type StoredLabel } from '../../store/labels/labels.ts'
import { migrations } from '../../store/migrations/steps.ts'
import { Store } from '../../store/store.ts'
import { readCheckAsMarking, type DatedMarking } from './sentences/reconcile.ts'

/** A mention, where it stands in the project's document. */
export interface ReturnedMention extends MarkedSpan {
  /** As it was handed out. */
  readonly original: MarkedSpan
  readonly rejected: boolean
}

export interface AnnotatedPair {
  readonly mentions: readonly [ReturnedMention, ReturnedMention]
  /** None if the annotator rejected one of its mentions. */
  readonly labels: readonly StoredLabel[]
  readonly mark: MarkRecord | undefined
}

export interface ReturnedPair extends AnnotatedPair {
  readonly key: string
  /** Whether the annotator's random queue reached it. */
  readonly drawn: boolean
  /** What the annotator added to the text that came with it. */
  readonly addedMentions: readonly MarkedSpan[]
  readonly addedPairs: readonly AnnotatedPair[]
}

export interface Returned extends Omit<Heading, 'relations'> {
  /** As the share has them now, each with what it was in the project, unless the annotator added it. */
  readonly relations: readonly (Relation & { readonly was?: Heading['relations'][number] })[]
  readonly pairs: readonly ReturnedPair[]
  readonly sentences: readonly { readonly key: string; readonly marking: DatedMarking | undefined }[]
  /** Labelled pairs that have no place in the project, as in text that the annotator imported. */
  readonly strays: number
  /** When its latest label or check was given, even if that has since been cleared or undone. */
  readonly latest: string
}

/** A share from an older Relata is read from a copy, since its annotator could not open it once it was upgraded. */
function upgradable(path: string, stack: DisposableStack): string {
  if (!existsSync(path) || (getFormatVersion(path) ?? Infinity) >= migrations.length) return path
  const folder = mkdtempSync(join(tmpdir(), 'relata-'))
  stack.defer(() => rmSync(folder, { recursive: true }))
  const copy = join(folder, basename(path))
  for (const suffix of ['', '-wal']) if (existsSync(path + suffix)) copyFileSync(path + suffix, copy + suffix)
  return copy
}

/** Types get the names that they now have in the project. Either file may have renamed them since the share was handed out. */
export function readReturned(path: string, project: Store): Returned {
  using stack = new DisposableStack()
  const share = stack.use(new Store(upgradable(path, stack))).freeze()
  const heading = readHeading(share)
  if (!heading)
    throw fileError({ file: path, cause: 'it is a whole project, not a share that one handed out.' })
  const { toFormer } = createTypeTranslator(share, '')
  const { toCurrent } = createTypeTranslator(project, heading.at ?? '')
  const rename = (type: string) => toCurrent(toFormer(type))
  const sentences = readSentenceOrigins(share).map(({ sentenceId, key }) => {
    const marking = readCheckAsMarking(share, sentenceId)
    return { key, marking: marking && renameTypes(marking, rename) }
  })
  const relations = readRelations(share).map((each) => ({ ...each, was: heading.relations[each.id - 1] }))
  return { ...heading, relations, sentences, ...readPairs(share, rename), latest: readLatestLabelTime(share) }
}

/** A share is one person's work. If they changed their name while labelling, the labels under the latest name count. */
function listOwnLabels(share: Store, pairId: number): StoredLabel[] {
  const given = listLabels(share, pairId)
  return given.filter(({ annotator }) => annotator === given.at(-1)?.annotator)
}

function readPairs(
  share: Store,
  rename: (type: string) => string | undefined,
): Pick<Returned, 'pairs' | 'strays'> {
  const mentionsByDocument = Map.groupBy(readShareFileMentions(share), ({ documentId }) => documentId)
  const pairs: ReturnedPair[] = []
  let strays = 0
  for (const [documentId, rows] of Map.groupBy(readShareFilePairs(share), ({ documentId }) => documentId)) {
    const given = rows.find(({ origin }) => origin)
    if (!given?.origin) {
      strays += rows.filter(({ pairId }) => listLabels(share, pairId).length > 0).length
      continue
    }
    const { key, offset } = given.origin
    const toProject = <Marked extends MarkedSpan>(span: Marked) => ({
      ...shift(span, offset),
      type: rename(span.type) ?? '',
    })
    const mentions = (mentionsByDocument.get(documentId) ?? []).map((mention) => ({
      ...toProject(mention),
      original: toProject(mention.original),
    }))
    const getMention = (mentionId: number) =>
      requireRow(
        mentions.find(({ id }) => id === mentionId),
        'mention',
      )
    const read = ({ pairId, firstId, secondId }: typeof given): AnnotatedPair => {
      const ends = [getMention(firstId), getMention(secondId)] as const
      const labels = ends.some(({ rejected }) => rejected) ? [] : listOwnLabels(share, pairId)
      return { mentions: ends, labels, mark: listMarks(share, pairId).at(-1) }
    }
    pairs.push({
      ...read(given),
      key,
      drawn: given.drawn,
      addedMentions: mentions.filter(
        ({ id, rejected, isGuess }) => !rejected && !isGuess && id !== given.firstId && id !== given.secondId,
      ),
      addedPairs: rows
        .filter((row) => row !== given)
        .map(read)
        .filter((pair) => !pair.mentions.some(({ rejected }) => rejected)),
    })
  }
  return { pairs, strays }
}
