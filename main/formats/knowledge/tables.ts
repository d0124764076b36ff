/** Every fact with its sentences, one to a row or a line. */
import type { FactRecord } from '../../../shared/corpus.ts'
import { writeJsonLines } from '../common/json.ts'
import { spellLabel } from '../common/labels.ts'
import type { Format } from '../format.ts'
import { guardName } from '../tables/cells.ts'
import { writeDelimited } from '../tables/delimited.ts'
import { isReservedName } from '../tables/labels.ts'
import { foundBy, listEntries, listFieldColumns, type QuoteColumn } from './columns.ts'
import { factFeatures, readGraph } from './graph.ts'

/** A fact's relation, spelt so that the reader of tables takes it for one. */
export const spellRelation = ({ relation }: FactRecord): string =>
  spellLabel({ relation, reversed: false }, { directionSuffix: isReservedName(relation) })

const header = `head relation tail status confidence reason head_id tail_id round quotes quoted_from found_by
  head_value tail_value head_type tail_type relation_title quoted_documents quoted_pages`.split(/\s+/)

/** It is only written; the `csv` format reads it back. */
export const factsCsv: Format = {
  id: 'facts-csv',
  name: 'Table of facts (CSV, TSV)',
  extensions: ['.csv', '.tsv'],
  holds: factFeatures,
  recognises: () => false,
  async write(items, path, options) {
    const { facts } = readGraph(items, factsCsv, options)
    const fields = listFieldColumns(facts, options)
    const rows = facts.values().map((fact) => {
      const { head, tail } = fact
      const lines = (read: QuoteColumn['read']) => listEntries(fact.quotes, { read }).join('\n')
      return [
        guardName(head.name),
        spellRelation(fact),
        guardName(tail.name),
        fact.status,
        fact.confidence,
        fact.reason,
        head.id,
        tail.id,
        fact.round,
        lines(({ text }) => text),
        lines(({ document, url }) => url ?? document),
        lines(foundBy.read),
        head.value,
        tail.value,
        head.type,
        tail.type,
        fact.title,
        lines(({ document }) => document),
        lines(({ page }) => page),
        ...fields.map(({ read }) => lines(read)),
      ]
    })
    await writeDelimited(path, [...header, ...fields.map(({ name }) => name)], rows)
  },
}

export const factsJsonl: Format = {
  id: 'facts-jsonl',
  name: 'Facts with evidence (JSON Lines)',
  extensions: ['.jsonl'],
  holds: factFeatures,
  recognises: () => false,
  async write(items, path, options) {
    const records = readGraph(items, factsJsonl, options)
      .facts.values()
      .map(({ head, tail, relation, title, status, reason, confidence, round, quotes }) => ({
        head: head.name,
        relation,
        tail: tail.name,
        relationTitle: title,
        headId: head.id,
        tailId: tail.id,
        headType: head.type,
        tailType: tail.type,
        headValue: head.value,
        tailValue: tail.value,
        status,
        reason,
        confidence,
        round,
        evidence: quotes,
      }))
    await writeJsonLines(path, records)
  },
}
