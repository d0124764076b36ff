/** WebAnno TSV 3, as WebAnno and INCEpTION write it: a file for each document, a row for each token. */
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { hull, slice } from '../../../shared/text.ts'
import { filesFor } from '../common/folders.ts'
import { graphFeatures, buildGraph, type Graph } from '../common/graph.ts'
import { listSentences } from '../common/items.ts'
import { reportLosses } from '../common/losses.ts'
import { tokenRange, listTokens } from '../common/tokens.ts'
import { collectVocabulary } from '../common/vocabulary.ts'
import type { Format, WriteOptions } from '../format.ts'
import { startsAsTsv } from '../uima/files.ts'
import { describeLayers, layersName, relationLayer, spanLayer } from '../uima/layers.ts'
import { readDocuments } from '../uima/read.ts'
import { escape, escapeText } from './escapes.ts'

export const webanno: Format = {
  id: 'webanno',
  name: 'WebAnno TSV',
  extensions: ['.tsv'],
  writesFolder: true,
  holds: [...graphFeatures, 'documentNames', 'tokens', 'entityIds', 'unlabelled'],
  recognises: ({ text }) => startsAsTsv(text),
  read: readDocuments,
  async write(items, path, options) {
    reportLosses(items, webanno, options)
    for await (const { document, write } of filesFor(items, path, options))
      await write(
        '.tsv',
        listLines(document, options).map((line) => `${line}\n`),
      )
    options.companion?.(layersName, describeLayers(collectVocabulary(items)))
  },
}

function* listLines(document: DocumentRecord, options: WriteOptions): Generator<string> {
  const { text } = document
  const graph = buildGraph(document, options, { canOmitArrows: true, canOmitLabels: true })
  const hulls = graph.mentions.map(({ spans }) => hull(spans))
  const sentences = listSentences(document)
    .map((sentence) => listTokens(text, sentence, hulls).filter((token) => slice(text, token).trim()))
    .filter(({ length }) => length > 0)
    .map((tokens, at) =>
      tokens.map(({ start, end }, place): Row => ({
        start,
        end,
        id: `${at + 1}-${place + 1}`,
        cells: [[], [], [], []],
      })),
    )
  fillCells(sentences.flat(), graph)

  yield '#FORMAT=WebAnno TSV 3.3'
  yield `#T_SP=${spanLayer}|label|identifier`
  if (graph.isJudged) yield `#T_RL=${relationLayer}|label|BT_${spanLayer}`
  yield ''
  for (const rows of sentences) {
    yield ''
    for (const line of slice(text, hull(rows)).split('\n')) yield `#Text=${escapeText(line)}`
    for (const row of rows) {
      const cells = row.cells.slice(0, graph.isJudged ? 4 : 2).map((entries) => entries.join('|') || '_')
      yield [row.id, `${row.start}-${row.end}`, escape(slice(text, row)), ...cells, ''].join('\t')
    }
  }
}

interface Row {
  readonly id: string
  readonly start: number
  readonly end: number
  readonly cells: [types: string[], ids: string[], labels: string[], sources: string[]]
}

function fillCells(rows: readonly Row[], { mentions, arrows, bare }: Graph): void {
  const covered = mentions.map(({ spans }) => rows.slice(...tokenRange(rows, hull(spans))))
  for (const [at, { type, entity }] of mentions.entries()) {
    for (const { cells } of covered[at] ?? []) {
      cells[0].push(`${escape(type) || '*'}[${at + 1}]`)
      cells[1].push(`${escape(entity?.id ?? '') || '*'}[${at + 1}]`)
    }
  }
  for (const { head, tail, name } of [...arrows, ...bare.map((ends) => ({ ...ends, name: '' }))]) {
    const target = covered[tail]?.[0]
    target?.cells[2].push(escape(name) || '*')
    target?.cells[3].push(`${covered[head]?.[0]?.id ?? ''}[${head + 1}_${tail + 1}]`)
  }
}
