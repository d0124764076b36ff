/** An analysed corpus many times over, for a large project that costs no analysis. Each copy has names of its own. */
import { createReadStream, createWriteStream } from 'node:fs'
import { createInterface } from 'node:readline'
import { pipeline } from 'node:stream/promises'
import type { CorpusItem, DocumentRecord } from '../../../../shared/corpus.ts'
import { seededRandom, type Random } from '../../../../shared/random.ts'
import { hull, slice } from '../../../../shared/text.ts'
import { capitalised, renamedShare } from './corpus.ts'

/** Moves each letter along the alphabet, so that offsets stay as they are. */
const shiftLetters = (word: string, by: number) =>
  word.replace(/[a-z]/gi, (letter) => {
    const first = (letter < 'a' ? 'A' : 'a').charCodeAt(0)
    return String.fromCharCode(first + ((letter.charCodeAt(0) - first + by) % 26))
  })

function copyDocument(document: DocumentRecord, copy: number, random: Random): DocumentRecord {
  const { text, mentions, pairs } = document
  const names = new Set(mentions.flatMap(({ spans }) => slice(text, hull(spans)).match(capitalised) ?? []))
  const renamed = new Set([...names].filter(() => random() < renamedShare))
  const rename = (words: string) =>
    words.replace(capitalised, (word) => (renamed.has(word) ? shiftLetters(word, copy) : word))
  return {
    ...document,
    name: `${copy}/${document.name}`,
    text: rename(text),
    mentions: mentions.map(({ entity, ...mention }) => ({
      ...mention,
      entity: entity && { ...entity, name: rename(entity.name) },
    })),
    pairs: pairs.map((pair) => ({ ...pair, ref: undefined })),
  }
}

/** Reads a `relata` export, and writes one that has its documents so many times. */
export async function writeCopies(source: string, target: string, copies: number): Promise<void> {
  const random = seededRandom(1)
  async function* lines() {
    for (let copy = 0; copy < copies; copy++)
      for await (const line of createInterface(createReadStream(source))) {
        const item = JSON.parse(line) as CorpusItem
        if (copy === 0) yield `${line}\n`
        else if (item.kind === 'document')
          yield `${JSON.stringify({ ...item, document: copyDocument(item.document, copy, random) })}\n`
      }
  }
  await pipeline(lines(), createWriteStream(target))
}
