/** CoNLL-U as it stands in the file: blocks of comments and ten-column rows, one block a sentence. */
import { z } from 'zod'
import type { Problem } from '../../../shared/errors.ts'

const columns = ['id', 'form', 'lemma', 'upos', 'xpos', 'feats', 'head', 'deprel', 'deps', 'misc'] as const

/** Each cell as written, `_` where it is empty. */
export const row = z.record(z.enum(columns), z.string())
export type Row = z.infer<typeof row>

export interface Block {
  /** Whole lines, with their `#`. */
  readonly comments: readonly string[]
  /** Words, multiword ranges (3-4) and empty nodes (8.1), in the file's order. */
  readonly rows: readonly Row[]
}

export const EMPTY = '_'

export const blankRow = (id: string, form: string): Row => rowOf([id, form])

export const isWord = ({ id }: Row): boolean => /^\d+$/.test(id)

export const isRange = ({ id }: Row): boolean => id.includes('-')

/** The value of a `# key = value` comment. */
export function commentValue(comments: readonly string[], key: string): string | undefined {
  for (const comment of comments) {
    const equals = comment.indexOf('=')
    if (equals > 0 && comment.slice(1, equals).trim() === key) return comment.slice(equals + 1).trim()
  }
  return undefined
}

const miscItems = (misc: string) => (misc === EMPTY ? [] : misc.split('|'))

/** The value of `key=value` in a MISC cell. */
export const miscValue = (misc: string, key: string): string | undefined =>
  miscItems(misc)
    .find((item) => item.startsWith(`${key}=`))
    ?.slice(key.length + 1)

/** A MISC cell with one attribute set, in its alphabetical place, or removed where there is no value. */
export function withMisc(misc: string, key: string, value: string | undefined): string {
  const items = miscItems(misc).filter((item) => !item.startsWith(`${key}=`))
  if (value !== undefined) {
    const next = items.findIndex((item) => item > key)
    items.splice(next < 0 ? items.length : next, 0, `${key}=${value}`)
  }
  return items.join('|') || EMPTY
}

export type Fault = Required<Omit<Problem, 'file'>>

/** Gathers lines into blocks. A block with a fault is reported and left with its comments alone. */
export function blockReader(report: (fault: Fault) => void) {
  let comments: string[] = []
  let rows: { readonly cells: readonly string[]; readonly line: number }[] = []

  /** The block so far, if it has rows. */
  function end(): Block | undefined {
    if (rows.length === 0) return undefined
    const fault = findFault(rows)
    if (fault) report(fault)
    const block = { comments, rows: fault ? [] : rows.map(({ cells }) => rowOf(cells)) }
    comments = []
    rows = []
    return block
  }

  /** Takes a line, and gives the block that it ends, if any. */
  function take(text: string, line: number): Block | undefined {
    if (text.trim() === '') return end()
    const isComment = text.startsWith('#')
    const ended = isComment ? end() : undefined
    if (isComment) comments.push(text.trimEnd())
    else rows.push({ cells: text.trim().split('\t'), line })
    return ended
  }

  return { take, end }
}

function rowOf(cells: readonly string[]): Row {
  const cell = (column: number) => cells[column] || EMPTY
  return {
    id: cell(0),
    form: cell(1),
    lemma: cell(2),
    upos: cell(3),
    xpos: cell(4),
    feats: cell(5),
    head: cell(6),
    deprel: cell(7),
    deps: cell(8),
    misc: cell(9),
  }
}

function findFault(rows: readonly { cells: readonly string[]; line: number }[]): Fault | undefined {
  const words = rows.filter(({ cells }) => /^\d+$/.test(cells[0] ?? '')).length
  let seen = 0
  for (const { cells, line } of rows) {
    const [id = '', , , , , , head] = cells
    if (cells.length !== columns.length)
      return { line, cause: `a row needs 10 columns separated by tabs, and this has ${cells.length}.` }
    if (/^\d+[-.]\d+$/.test(id)) continue
    if (id !== String(++seen)) return { line, cause: `word ${seen} was expected, but the id is "${id}".` }
    if (head && head !== EMPTY && !(/^\d+$/.test(head) && Number(head) <= words))
      return { line, cause: `the head "${head}" is not a word of this sentence.` }
  }
  return undefined
}

/** The blocks of a whole file's text. */
export function parseBlocks(text: string, report: (fault: Fault) => void): Block[] {
  const { take, end } = blockReader(report)
  const blocks = text.split(/\r?\n/).map((line, i) => take(line, i + 1))
  return [...blocks, end()].filter((block) => block !== undefined)
}

export function formatBlock({ comments, rows }: Block): string {
  const lines = rows.map((cells) => columns.map((column) => cells[column]).join('\t'))
  return `${[...comments, ...lines].join('\n')}\n\n`
}
