/**
 * The readers of named JSON formats recognise a file by a few keys, which other layouts use too. Such a file goes to
 * `records` if its content proves annotations in fields that the named reader would not read.
 */
import { parse } from 'jsonc-parser'
import { limits } from '../../../shared/limits.ts'
import type { Mapping, RecordRole } from '../../../shared/mapping.ts'
import { firstLines } from '../common/files.ts'
import type { FileSample } from '../format.ts'
import { isFlat } from './flat.ts'
import { getKeys, isList } from './paths.ts'
import { surveyRecords } from './survey.ts'

/** For each format: the fields that it reads, and a sign that a file is surely its own. */
const rivals: Readonly<Record<string, { fields: RegExp; sign?: RegExp }>> = {
  docred: { fields: /^(sents|vertexSet\[|labels\[\]\.[htr]$)/, sign: /"sent_id"[^]*"labels"\s*:\s*\[/ },
  tacred: { fields: /^(tokens?\[\]|(subj|obj)_\w+|relation)$/, sign: /"stanford_ner"/ },
  fewrel: { fields: /^(tokens\[\]$|[ht]\[|group$)/ },
  opennre: { fields: /^(tokens?\[\]$|text$|[ht]\.|relation$|anno_)/ },
  spert: {
    fields: /^(tokens\[\]|entities\[\]\.(start|end|type|text|name|phrase)|relations\[\]\.(head|tail|type))$/,
  },
  ubiai: { fields: /^(document$|tokens\[|relations\[)/ },
  prodigy: {
    fields:
      /^(text$|tokens\[\]\.|spans\[\]\.(start|end|label|text|token_)|relations\[\]\.(head$|child|head_span|label))/,
    sign: /"(_input_hash|head_span)"/,
  },
  'label-studio': { fields: /^data\.[^.[]*$/, sign: /"(annotation_id|from_name)"|"type"\s*:\s*"labels"/ },
  doccano: {
    fields:
      /^(text|data|(entities|annotations|spans|labels?)\[\](\[[012]\]|\.(start_offset|end_offset|label|text))|relations\[\]\.(from_id|to_id|type))$/,
    sign: /"from_id"/,
  },
}

const telling: readonly RecordRole[] = ['text', 'tags', 'mentionStart', 'mentionType', 'headKey', 'relation']

/** The records that lie whole in the start of a file, or else as much as there is of the first. */
function parseStart(text: string): unknown[] {
  let depth = 0
  for (const [sign] of text.matchAll(/"(?:[^"\\]|\\.)*"|[[\]{}]/g)) {
    depth += sign === '[' || sign === '{' ? 1 : sign.length === 1 ? -1 : 0
    if (depth > limits.jsonNesting) return []
  }
  const isWhole = /^\s*(\[|\{[ \t]*[\r\n])/.test(text)
  const parsed = (isWhole ? [text] : firstLines(text, 200)).map((part) => parse(part) as unknown)
  const values = isWhole && isList(parsed[0]) ? parsed[0].slice(0, 200) : parsed
  return values.length > 3 ? values.slice(0, -1) : values
}

/** With a `given` mapping, that is so for any file that has its text. */
export function isBetterReadAsRecords(id: string, { text }: FileSample, given?: Mapping): boolean {
  const rival = rivals[id]
  const textKey = getKeys(given?.roles.text ?? given?.roles.taggedText ?? '').at(-1)
  if (rival && textKey !== undefined && text.includes(JSON.stringify(textKey))) return true
  if (!rival || rival.sign?.test(text)) return false
  const { mapping } = surveyRecords(parseStart(text).map((value) => ({ value, line: undefined })))
  const { roles } = mapping
  const isAnnotated = !isFlat(mapping) || (roles.relation ?? roles.head ?? roles.headStart) !== undefined
  // The start of one long record can look like a list of small ones.
  const wrapper = mapping.records ?? ''
  if (wrapper && [wrapper, `${wrapper}.`].some((path) => rival.fields.test(path))) return false
  if (mapping.records !== undefined)
    return (
      id !== 'fewrel' && roles.text !== undefined && (isAnnotated || !['label-studio', 'docred'].includes(id))
    )
  const placing = [roles.headStart ?? roles.head, roles.mentionStart ?? roles.mention]
  const paths = [...telling.map((role) => roles[role]), ...placing]
  return isAnnotated && paths.some((path) => path !== undefined && !rival.fields.test(path))
}
