/** All file formats, and the detection of a file's format. */
import { describeProblem, fileError, RelataError } from '../../shared/errors.ts'
import type { Mapping } from '../../shared/mapping.ts'
import { answers } from './answers.ts'
import { bioc } from './bioc/index.ts'
import { brat } from './brat/index.ts'
import { chemprot } from './chemprot.ts'
import { withoutAnaphors } from './common/anaphors.ts'
import { describeBinary, looksBinary } from './common/binary.ts'
import { withoutBlanks } from './common/blanks.ts'
import { withoutCircles } from './common/circles.ts'
import { readFileSample } from './common/files.ts'
import { startsAsJson } from './common/json-keys.ts'
import { withOneSpelling } from './common/spellings.ts'
import { conllu } from './conllu/index.ts'
import { csv } from './csv.ts'
import { ddi } from './ddi.ts'
import { doccano } from './doccano.ts'
import { docred } from './docred.ts'
import { docx } from './docx/index.ts'
import { epub } from './epub/index.ts'
import { fewrel } from './fewrel.ts'
import { describeForeignText } from './foreign.ts'
import type { Format, FileSample } from './format.ts'
import { html } from './html/index.ts'
import { inlineTags } from './inline-tags.ts'
import { graphml } from './knowledge/graphml.ts'
import { neo4j } from './knowledge/neo4j.ts'
import { nTriples, turtle } from './knowledge/rdf.ts'
import { factsCsv, factsJsonl } from './knowledge/tables.ts'
import { labelStudio } from './label-studio/index.ts'
import { markdown } from './markdown/index.ts'
import { opennre } from './opennre.ts'
import { prodigy } from './prodigy/index.ts'
import { pubtator } from './pubtator/index.ts'
import { pdf } from './pdf/index.ts'
import { parquet, records } from './records/index.ts'
import { isBetterReadAsRecords } from './records/rivals.ts'
import { relata } from './relata.ts'
import { semeval } from './semeval.ts'
import { semeval2018 } from './semeval-2018.ts'
import { spert } from './spert.ts'
import { tacred } from './tacred.ts'
import { text } from './text.ts'
import { triples } from './triples.ts'
import { ubiai } from './ubiai.ts'
import { inception, uima } from './uima/index.ts'
import { webanno } from './webanno/index.ts'
import { xlsx } from './xlsx.ts'

/** The first format that recognises a file reads it, so the most distinctive come first and plain text last. */
export const formats: readonly Format[] = [
  pdf,
  docx,
  epub,
  brat,
  inception,
  uima,
  bioc,
  ddi,
  semeval2018,
  html,
  markdown,
  relata,
  xlsx,
  webanno,
  pubtator,
  chemprot,
  conllu,
  docred,
  withOneSpelling(tacred),
  fewrel,
  withOneSpelling(opennre),
  withOneSpelling(spert),
  ...[ubiai, prodigy, labelStudio, doccano, records, parquet].map(withOneSpelling),
  semeval,
  answers,
  triples,
  // It takes any .csv or .tsv file, so other tab-separated formats go before it.
  csv,
  factsCsv,
  factsJsonl,
  nTriples,
  turtle,
  graphml,
  neo4j,
  inlineTags,
  text,
].map((format) => withoutCircles(withoutBlanks(withoutAnaphors(format))))

export function getFormat(id: string): Format {
  const format = formats.find((candidate) => candidate.id === id)
  if (format) return format
  const ids = formats.map((candidate) => candidate.id).sort()
  throw new RelataError('bad-input', `There is no format "${id}"; choose one of ${ids.join(', ')}.`)
}

/** Formats are told by their content; an extension only settles what the content leaves open. */
export async function detectFormat(path: string, encoding?: string, mapping?: Mapping): Promise<Format> {
  const refusal = (cause: string) => fileError({ file: path, cause })
  const plain = await readFileSample(path)
  const binary = formats.find((format) => format.binary && format.recognises(plain))
  if (binary) return binary
  const fileStart = await glimpseOfText(path, encoding, plain)
  // brat gives every text an .ann file, which stays empty until somebody annotates it.
  if (fileStart.text.trim() === '' && !brat.recognises(fileStart)) throw refusal('it is empty.')
  if (startsAsJson(fileStart.text)) {
    const asJson = { ...fileStart, extension: '.jsonl' }
    const format = formats.find((each) => each.extensions.some(isJsonExtension) && each.recognises(asJson))
    const isRecords =
      !format || (await isBetterReadAsRecords(format.id, path, fileStart.text, { encoding, mapping }))
    return isRecords ? getFormat('records') : format
  }
  const format = formats.find((candidate) => !candidate.binary && candidate.recognises(fileStart))
  const foreign = (!format || lenientIds.includes(format.id)) && describeForeignText(fileStart)
  if (foreign) throw refusal(foreign)
  if (format) return format
  if (!isJsonExtension(fileStart.extension))
    throw refusal(
      `it is text, but in no format that Relata recognises; to read it as prose or as a table, name the format with --format.`,
    )
  // Its reader says where the JSON goes wrong.
  if (/^\s*([[{]|```)/.test(fileStart.text)) return getFormat('records')
  throw refusal('JSON starts with [ or {; remove what comes before that, such as a comment.')
}

/** These formats accept almost any lines, so a known layout that Relata does not read is refused before they get it. */
const lenientIds = ['text', 'triples', 'answers']

const isJsonExtension = (extension: string) => /^\.jsonl?$/.test(extension)

/** The start of a file that should be text. Any other file is refused, and named for what it is. */
export async function glimpseOfText(
  path: string,
  encoding?: string,
  plain?: FileSample,
): Promise<FileSample> {
  plain ??= await readFileSample(path)
  const kind = looksBinary(plain.text) && (await describeBinary(path))
  if (kind) throw fileError({ file: path, cause: kind })
  const fileStart = encoding === undefined ? plain : await readFileSample(path, encoding)
  if (!fileStart.text.includes('\0')) return fileStart
  if (looksBinary((await readFileSample(path, 'utf-16le')).text))
    throw fileError({ file: path, cause: 'it holds NUL bytes, so it is not text.' })
  const cause = 'it holds NUL bytes, as UTF-16 text does; if it is that, say so with --encoding utf-16le.'
  throw new RelataError('encoding', describeProblem({ file: path, cause }))
}

/** Whether a format holds pairs or documents, which have splits and labels. The others hold facts. */
export const holdsPairs = ({ holds = [] }: Pick<Format, 'holds'>): boolean =>
  holds.includes('documents') || holds.includes('relations')
