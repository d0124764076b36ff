/** Lines of `id<TAB>label`: what a system answers, and the key that it is scored against. */
import { fileError } from '../../shared/errors.ts'
import type { Verdict } from '../../shared/relations.ts'
import { readLines, writeText, type TextOptions } from './common/files.ts'
import { spellingOf } from './common/items.ts'
import { isSurelyLabel, parseLabel, spellLabel } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { pairRows } from './common/pairs.ts'
import { BrokenRecord, broken } from './common/records.ts'
import { hasTags } from './common/tags.ts'
import type { Format } from './format.ts'

export interface Answer {
  readonly id: string
  readonly verdict: Verdict
  /** As the file spells it. */
  readonly label: string
  readonly line: number
}

/** Where a tab was typed as spaces, only a number can be told from the label that follows it. */
const answerLine = /^(?:([^\t]+)\t\s*|(\d+) +)([^\t]+)$/

export const answers: Format = {
  id: 'answers',
  name: 'Answers (id and label)',
  extensions: ['.txt', '.tsv'],
  holds: ['relations', 'negatives', 'pairIds'],
  recognises({ text }) {
    const lines = text.trim().split(/\s*[\r\n]\s*/, 20)
    return lines.filter(looksLikeAnswer).length > lines.length / 2
  },
  read(path) {
    const cause =
      'it holds answers but no sentences, so it cannot be imported; compare it with a key using "relata score".'
    throw fileError({ file: path, cause })
  },
  async write(items, path, options) {
    reportLosses(items, answers, options)
    const spelling = spellingOf(items)
    await writeText(
      path,
      pairRows(items).flatMap(({ id, verdict }) =>
        verdict ? [`${id}\t${spellLabel(verdict, spelling)}\n`] : [],
      ),
    )
  },
}

/**
 * A score over part of a file would mislead, so any fault refuses it all. `check` gives the cause if an
 * answer is unacceptable, so that the error names the file's first fault of any kind.
 */
export async function readAnswers(
  path: string,
  options: TextOptions = {},
  check?: (answer: Answer) => string | undefined,
): Promise<Answer[]> {
  const byId = new Map<string, Answer>()
  for await (const { text, line } of readLines(path, options)) {
    if (!text.trim() || (byId.size === 0 && /^id\t/i.test(text))) continue
    try {
      const answer = parseAnswer(text.trim(), line)
      const earlier = byId.get(answer.id)
      if (earlier) broken(`the id ${answer.id} was already given on line ${earlier.line}.`)
      const fault = check?.(answer)
      if (fault) broken(fault)
      byId.set(answer.id, answer)
    } catch (error) {
      throw error instanceof BrokenRecord ? fileError({ file: path, line, cause: error.message }) : error
    }
  }
  if (byId.size === 0) throw fileError({ file: path, cause: 'it holds no answers.' })
  return [...byId.values()]
}

function looksLikeAnswer(line: string): boolean {
  const [, id = '', , label] = answerLine.exec(line) ?? []
  if (!label || hasTags(line)) return false
  return isSurelyLabel(label) || (/^\S*\d\S*$/.test(id) && /^(\S+|[^.!?]{1,60})$/.test(label))
}

function parseAnswer(text: string, line: number): Answer {
  const [, id, number, label] = answerLine.exec(text) ?? []
  if (!label) broken('the line should be an id, a tab and a label.')
  return { id: (id ?? number ?? '').trim(), verdict: parseLabel(label).verdict, label, line }
}
