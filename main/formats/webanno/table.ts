/** The layers, text and token rows of a WebAnno TSV 3 file. */
import type { SentenceRecord } from '../../../shared/corpus.ts'
import { fileError } from '../../../shared/errors.ts'
import { hull, type Span } from '../../../shared/text.ts'
import { lineBreak, type Line } from '../common/files.ts'
import { broken, readPart } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'
import { unescape } from './escapes.ts'

/** A layer as the file's header declares it. */
export interface Columns {
  /** SP for spans, CH for chains, RL for relations. */
  readonly kind: string
  readonly name: string
  readonly features: readonly string[]
  /** The column of the layer's first feature, among a row's cells. */
  readonly column: number
}

export interface Row {
  /** Sentence and token, as in 2-14, or 2-14.1 for a part of a token. */
  readonly id: string
  readonly span: Span
  readonly cells: readonly string[]
  readonly line: number
}

interface Table {
  readonly layers: readonly Columns[]
  readonly text: string
  readonly sentences: readonly SentenceRecord[]
  readonly rows: readonly Row[]
}

/**
 * The gaps between sentences are not in the file, and are filled in. This limit keeps a wrong offset from filling the
 * memory.
 */
const widestGap = 1000
const rowLine = /^((\d+)-\d+(\.\d+)?)\t(\d+)-(\d+)\t([^\t]*)/

export function parseTable(tsv: string, file: string, options: ReadOptions): Table {
  const { layers, blocks } = listBlocks(tsv)
  const [rows, sentences]: [Row[], SentenceRecord[]] = [[], []]
  let text = ''
  for (const block of blocks) {
    const words = block.texts.join('\n')
    const given =
      Number(rowLine.exec(block.lines[0]?.text ?? '')?.[4] ?? 0) - (words.length - words.trimStart().length)
    const gap = given < text.length ? Math.min(text.length, 1) : Math.min(given - text.length, widestGap)
    text += gap > 0 ? '\n'.padStart(gap) : ''
    const base = text.length
    text += words
    const tokens: Span[] = []
    // Tokens are sought in the sentence, since scripts that write this format count offsets in many ways.
    let [cursor, drift] = [0, 0]
    for (const { text: content, line } of block.lines) {
      readPart({ file, line }, options, () => {
        const [, id = '', , part, from, to, form = ''] =
          rowLine.exec(content) ?? broken('the line is not a token.')
        const cells = content.split('\t').slice(3)
        if (part)
          return void rows.push({
            id,
            span: { start: Number(from) + drift, end: Math.min(Number(to) + drift, text.length) },
            cells,
            line,
          })
        const word =
          [unescape(form), form].find((each) => each && words.includes(each, cursor)) ??
          broken(`the token "${form}" is not in its sentence.`)
        const start = base + words.indexOf(word, cursor)
        const span = { start, end: start + word.length }
        cursor = span.end - base
        drift = start - Number(from)
        tokens.push(span)
        rows.push({ id, span, cells, line })
      })
    }
    if (tokens.length > 0) sentences.push({ ...hull(tokens), tokens })
  }
  if (sentences.length === 0) throw fileError({ file, cause: 'it holds no WebAnno TSV 3 sentence.' })
  return { layers, text, sentences, rows }
}

function listBlocks(tsv: string) {
  const layers: Columns[] = []
  const blocks: { texts: string[]; lines: Line[] }[] = []
  let column = 0
  for (const line of tsv.split(lineBreak).map((text, at) => ({ text, line: at + 1 }))) {
    const [, kind, declaration = ''] = /^#T_(SP|CH|RL)=(.*)/.exec(line.text) ?? []
    if (kind) {
      const [name = '', ...features] = declaration.trim().split('|')
      layers.push({ kind, name, features: features.filter(Boolean), column })
      column += Math.max(features.filter(Boolean).length, 1)
    } else if (line.text.startsWith('#Text=')) {
      // A spreadsheet pads the line with tabs; the text's own are escaped.
      if (blocks.at(-1)?.lines.length !== 0) blocks.push({ texts: [], lines: [] })
      blocks.at(-1)?.texts.push(unescape(line.text.slice('#Text='.length).replace(/\t+$/, '')))
    } else if (line.text.trim() && !line.text.startsWith('#')) blocks.at(-1)?.lines.push(line)
  }
  return { layers, blocks }
}
