import { uniteSpellings } from '../../../shared/annotators.ts'
import type { DocumentRecord, LabelRecord } from '../../../shared/corpus.ts'
import { classKey } from '../../../shared/relations.ts'

const describeLabel = (label: LabelRecord) => `${classKey(label)} ${String(label.adjudicated ?? false)}`

/** The record, with every annotator's name in the project's spelling. */
export function respellAnnotators(record: DocumentRecord, spell: (name: string) => string): DocumentRecord {
  const respell = <Signed extends { annotator: string }>(signed: Signed) => ({
    ...signed,
    annotator: spell(signed.annotator),
  })
  return {
    ...record,
    sentences: record.sentences?.map((sentence) => ({
      ...sentence,
      check: sentence.check && respell(sentence.check),
      shares: sentence.shares?.map(respell),
      markings: sentence.markings?.map(respell),
      fixes: sentence.fixes?.map(respell),
    })),
    pairs: record.pairs.map((pair) => ({
      ...pair,
      labels: pair.labels.some(({ annotator }) => annotator !== undefined)
        ? uniteSpellings(pair.labels, spell, describeLabel)
        : pair.labels,
      marks:
        pair.marks &&
        uniteSpellings(pair.marks, spell, ({ annotator: _name, ...mark }) => JSON.stringify(mark)),
      shares: pair.shares?.map(respell),
    })),
  }
}
