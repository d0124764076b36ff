/** brat's standoff format: a folder in which each `.txt` has an `.ann` beside it. */
import { z } from 'zod'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { slice, squeeze, type Span } from '../../../shared/text.ts'
import { filesFor } from '../common/folders.ts'
import { graphFeatures, graphOf, writtenType } from '../common/graph.ts'
import { reportLosses } from '../common/losses.ts'
import { offsetsOf } from '../common/offsets.ts'
import type { Format, WriteOptions } from '../format.ts'
import { ownDatabase, readDocument } from './read.ts'

export const brat: Format = {
  id: 'brat',
  name: 'brat',
  extensions: ['.ann'],
  writesFolder: true,
  holds: [...graphFeatures, 'documentNames', 'entityIds', 'discontinuous'],
  recognises: ({ extension }) => extension === '.ann',
  async *read(path, options) {
    yield await readDocument(path, options)
  },
  async write(items, path, options) {
    reportLosses(items, brat, options)
    for await (const { document, write } of filesFor(items, path, options)) {
      await write('.txt', [document.text])
      await write(
        '.ann',
        linesOf(document, options).map((line) => `${line}\n`),
      )
    }
  },
}

const strings = z.array(z.string()).catch([])

function linesOf(document: DocumentRecord, options: WriteOptions): string[] {
  const { text } = document
  const { mentions, arrows } = graphOf(document, options)
  const { toCodePoints } = offsetsOf(text)
  const kept = strings.parse(document.extra?.brat)
  const ownIds = mentions.map(({ extra }) => (typeof extra?.brat === 'string' ? extra.brat : undefined))
  const ownArrows = arrows.map(({ extra }) => strings.parse(extra?.brat))
  const idFor = idMaker([
    ...ownIds,
    ...ownArrows.map(([id]) => id),
    ...kept.flatMap((line) => line.split(/[\s:]/)),
  ])
  const word = (name: string) => {
    if (/\s/.test(name)) options.lose('spaces in names and ids, written as underscores')
    return name.replace(/\s/g, '_')
  }
  const ids = ownIds.map((own) => idFor('T', own))
  const idAt = (at: number) => ids[at] ?? ''
  const lines = mentions.flatMap((mention, at) => {
    const pieces = mention.spans.flatMap((span) => linesIn(text, span))
    const offsets = pieces.map(({ start, end }) => `${toCodePoints(start)} ${toCodePoints(end)}`).join(';')
    const own = idAt(at)
    const bound = `${own}\t${word(writtenType(mention))} ${offsets}\t${pieces.map((piece) => slice(text, piece)).join(' ')}`
    if (!mention.entity?.id) return [bound]
    const { id, name } = mention.entity
    return [
      bound,
      `${idFor('N')}\tReference ${own} ${id.includes(':') ? '' : ownDatabase}${word(id)}\t${squeeze(name)}`,
    ]
  })
  for (const [at, { head, tail, name }] of arrows.entries()) {
    const [own, first = 'Arg1', second = 'Arg2'] = ownArrows[at] ?? []
    lines.push(`${idFor('R', own)}\t${word(name)} ${first}:${idAt(head)} ${second}:${idAt(tail)}`)
  }
  const anchored = stillAnchored(kept, lines)
  if (anchored.length < kept.length)
    options.lose('brat annotations of things that are gone', kept.length - anchored.length)
  return [...lines, ...anchored]
}

/** Gives a thing the id that it came with, once, and otherwise one that nothing has had. */
function idMaker(reserved: readonly (string | undefined)[]) {
  const [taken, given] = [new Set(reserved), new Set<string>()]
  const counts = new Map<string, number>()
  return (letter: string, own?: string): string => {
    if (own && !given.has(own)) {
      given.add(own)
      return own
    }
    let number = (counts.get(letter) ?? 0) + 1
    while (taken.has(`${letter}${number}`)) number++
    counts.set(letter, number)
    return `${letter}${number}`
  }
}

/** An annotation's line cannot hold a line break, so a span is cut at each. */
const linesIn = (text: string, span: Span): Span[] =>
  Array.from(slice(text, span).matchAll(/\S(?:[^\r\n]*\S)?/g), ({ index, 0: piece }) => ({
    start: span.start + index,
    end: span.start + index + piece.length,
  }))

/** brat refuses a file with a line that cites a missing id, and dropping one line may strand another. */
function stillAnchored(kept: readonly string[], others: readonly string[]): readonly string[] {
  const ids = new Set([...others, ...kept].map((line) => line.split('\t')[0]))
  const citedBy = (line: string) => {
    const words = (line.split('\t')[1] ?? '').trim().split(' ')
    return /^[ER*]/.test(line)
      ? words.slice(line.startsWith('E') ? 0 : 1).map((word) => word.replace(/.*:/, ''))
      : words.slice(1, 2)
  }
  const anchored = kept.filter((line) => citedBy(line).every((id) => ids.has(id)))
  return anchored.length === kept.length ? kept : stillAnchored(anchored, others)
}
