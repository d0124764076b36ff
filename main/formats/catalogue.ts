import { fileError, RelataError } from '../../shared/errors.ts'
import { answers } from './answers.ts'
import { brat } from './brat/index.ts'
import { withoutBlanks } from './common/blanks.ts'
import { withoutCircles } from './common/circles.ts'
import { glimpseOf } from './common/files.ts'
import { hasJsonKeys } from './common/json.ts'
import { conllu } from './conllu/index.ts'
import { csv, factsCsv } from './csv.ts'
import { doccano } from './doccano.ts'
import { docred } from './docred.ts'
import { factsJsonl, nTriples } from './evidence.ts'
import { fewrel } from './fewrel.ts'
import type { Format } from './format.ts'
import { html } from './html/index.ts'
import { labelStudio } from './label-studio/index.ts'
import { markdown } from './markdown/index.ts'
import { opennre } from './opennre.ts'
import { prodigy } from './prodigy.ts'
import { pubtator } from './pubtator/index.ts'
import { relata } from './relata.ts'
import { semeval } from './semeval.ts'
import { spert } from './spert.ts'
import { tacred } from './tacred.ts'
import { text } from './text.ts'
import { triples } from './triples.ts'
import { webanno } from './webanno/index.ts'
import { xlsx } from './xlsx.ts'

/** The first format that recognises a file reads it, so the most distinctive come first and plain text last. */
export const formats: readonly Format[] = [
  brat,
  html,
  markdown,
  relata,
  xlsx,
  webanno,
  pubtator,
  conllu,
  docred,
  tacred,
  fewrel,
  opennre,
  spert,
  prodigy,
  labelStudio,
  doccano,
  semeval,
  answers,
  triples,
  // It takes any .csv or .tsv file, so other tab-separated formats go before it.
  csv,
  factsCsv,
  factsJsonl,
  nTriples,
  text,
].map((format) => withoutCircles(withoutBlanks(format)))

export function formatOf(id: string): Format {
  const format = formats.find((candidate) => candidate.id === id)
  if (format) return format
  const ids = formats.map((candidate) => candidate.id).sort()
  throw new RelataError('bad-input', `There is no format "${id}"; choose one of ${ids.join(', ')}.`)
}

/** Formats are told by their content; an extension only settles what the content leaves open. */
export async function detectFormat(path: string, encoding?: string): Promise<Format> {
  const glimpse = await glimpseOf(path, encoding)
  const refusal = (cause: string) => fileError({ file: path, cause })
  // brat gives every text an .ann file, which stays empty until somebody annotates it.
  if (glimpse.text.trim() === '' && !brat.recognises(glimpse)) throw refusal('it is empty.')
  const binary = glimpse.text.includes('\0')
  const format = formats.find(
    (candidate) => Boolean(candidate.binary) === binary && candidate.recognises(glimpse),
  )
  if (format) return format
  if (!binary && /^\.jsonl?$/.test(glimpse.extension) && !/^\s*[[{]/.test(glimpse.text))
    throw refusal(
      'JSON starts with [ or {; remove what comes before that, such as a comment or a code fence.',
    )
  const hint = hasJsonKeys(glimpse, 'text') ? ' To take each "text" as raw text, name doccano.' : ''
  throw refusal(
    binary
      ? 'it holds NUL bytes, so it is not text; if it is UTF-16, say so with --encoding utf-16le.'
      : `its format is not one that Relata recognises; name it with --format.${hint}`,
  )
}
