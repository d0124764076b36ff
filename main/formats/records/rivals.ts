/**
 * The readers of named JSON formats recognise a file by a few keys, which other layouts use too. Such a file goes to
 * `records` if its content proves annotations in fields that the named reader would not read.
 */
import { RelataError } from '../../../shared/errors.ts'
import type { RecordRole } from '../../../shared/mapping.ts'
import type { TextOptions } from '../common/files.ts'
import { readAhead } from '../common/read-ahead.ts'
import type { ReadOptions } from '../format.ts'
import { isFlat } from './flat.ts'
import { getKeys } from './paths.ts'
import { readJsonValues } from './sources/json.ts'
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

const surveyedRecords = 200

/** The file's first records. If they cannot be read there are none, and the named reader says what is wrong. */
async function readOpening(path: string, start: string, options: TextOptions) {
  let records = 0
  try {
    await using ahead = await readAhead(
      readJsonValues(path, start, options),
      () => ++records === surveyedRecords,
    )
    return ahead.opening
  } catch (error) {
    if (error instanceof RelataError) return []
    throw error
  }
}

/** With a `given` mapping, that is so for any file that has its text. `text` is the start of the file. */
export async function isBetterReadAsRecords(
  id: string,
  path: string,
  text: string,
  { encoding, mapping: given }: Pick<ReadOptions, 'encoding' | 'mapping'>,
): Promise<boolean> {
  const rival = rivals[id]
  const textKey = getKeys(given?.roles.text ?? given?.roles.taggedText ?? '').at(-1)
  if (rival && textKey !== undefined && text.includes(JSON.stringify(textKey))) return true
  if (!rival || rival.sign?.test(text)) return false
  const { mapping } = surveyRecords(await readOpening(path, text, { encoding }))
  const { roles } = mapping
  const isAnnotated = !isFlat(mapping) || (roles.relation ?? roles.head ?? roles.headStart) !== undefined
  // A file's only record can look like a wrapper of its own mentions.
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
