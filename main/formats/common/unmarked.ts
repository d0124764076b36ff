/**
 * Whether a text without mentions was checked and has none, or was never annotated. Files write both alike, so its
 * neighbours must tell, as they do for a document without arrows.
 */
import type { CorpusItem, DocumentRecord } from '../../../shared/corpus.ts'
import type { ReadOptions } from '../format.ts'
import type { DocumentItem } from './pairs.ts'
import { judgeSilence } from './silence.ts'

/** The documents that are judged together. */
const block = { documents: 2000, characters: 20_000_000 }

/** Says of a text that somebody has annotated that, if it has no mentions, there are none. */
export const markChecked = (document: DocumentRecord): DocumentRecord =>
  document.mentions.length > 0 ? document : { ...document, pairing: 'all', complete: true }

const isUnmarked = (item: CorpusItem): item is DocumentItem =>
  item.kind === 'document' && item.document.pairing === 'all' && item.document.mentions.length === 0

/**
 * A reader gives a text with an empty list of mentions as checked. This makes it raw text again where no document near
 * it has a mention.
 */
export async function* settleUnmarked(
  items: AsyncIterable<CorpusItem>,
  { assume }: Pick<ReadOptions, 'assume'>,
): AsyncGenerator<CorpusItem> {
  let [held, marks, characters] = [[] as CorpusItem[], [] as boolean[], 0]
  function release(): CorpusItem[] {
    const unannotated = new Set(judgeSilence(marks).unlabelled)
    const positions = marks.flatMap((isMarked, at) => (isMarked ? [] : at)).values()
    const settled = held.map((item): CorpusItem => {
      if (!isUnmarked(item)) return item
      if (unannotated.has(positions.next().value ?? -1))
        return { ...item, document: { ...item.document, pairing: 'raw', complete: undefined } }
      assume?.(
        'Texts without mentions, among others that have some, were taken as checked and found to have none.',
      )
      return item
    })
    ;[held, marks, characters] = [[], [], 0]
    return settled
  }
  for await (const item of items) {
    if (item.kind === 'document' && item.document.pairing === 'all') marks.push(!isUnmarked(item))
    if (held.length === 0 && !isUnmarked(item)) yield item
    else {
      held.push(item)
      if (item.kind === 'document') characters += item.document.text.length
      if (held.length >= block.documents || characters >= block.characters) yield* release()
    }
  }
  yield* release()
}
