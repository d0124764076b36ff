/** PubTator as BioCreative's CDR scorer takes it: an article's lines may stand anywhere, and its text may be left out. */
import { z } from 'zod'
import type { AssertionRecord, DocumentRecord } from '../../../shared/corpus.ts'
import { readLines, type Line } from '../common/files.ts'
import { collect, convertRecords } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'
import { mentionLine, passageLine, toDocument } from './read.ts'

/** The id of the article that a line of a mention or a relation is about. */
export const findCitedArticle = (line: string): string | undefined =>
  /^([^\t|]+)(\t[^\t]+){3}/.exec(line)?.[1]?.trim()

const confidenceColumn = z.tuple([z.string().trim().min(1).transform(Number).pipe(z.number())], z.string())

/** A number after a relation's ids is its confidence. */
export const getConfidence = ({ extra }: AssertionRecord): number | undefined =>
  confidenceColumn.safeParse(extra?.pubtator).data?.[0]

/**
 * `findText` gives the text of an article that comes without it. Where that is unknown too, the article's id stands in
 * for its text, and its mentions are dropped.
 */
export async function readPubtatorPredictions(
  path: string,
  options: ReadOptions,
  findText: (id: string) => string | undefined,
): Promise<DocumentRecord[]> {
  const lines = (await collect(readLines(path, options))).filter(({ text }) => text.trim())
  const articles = [...Map.groupBy(lines, ({ text }) => /^[^|\t]*/.exec(text)?.[0].trim() ?? '')].map(
    ([id, own]) => ({ value: withText(id, own, findText), line: own[0]?.line }),
  )
  return collect(
    convertRecords(articles, { path, what: 'PubTator article', ...options }, (own) => [
      toDocument(own, path, options),
    ]),
  )
}

function withText(id: string, lines: readonly Line[], findText: (id: string) => string | undefined): Line[] {
  const { passages = [], rows = [] } = Object.groupBy(lines, ({ text }) =>
    passageLine.test(text) ? 'passages' : 'rows',
  )
  // An article that is given twice has its text once.
  if (passages.length > 0) return [...new Map(passages.map((each) => [each.text, each])).values(), ...rows]
  const text = findText(id)
  const title = { text: `${id}|t|${text ?? id}`, line: rows[0]?.line ?? 1 }
  return [title, ...rows.filter((row) => text !== undefined || !mentionLine.test(row.text))]
}
