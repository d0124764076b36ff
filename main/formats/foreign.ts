/** Layouts that Relata knows but does not read. Naming them keeps them from passing for prose or for a table. */
import { firstLines } from './common/files.ts'
import { recordKeys, startsAsJson } from './common/json-keys.ts'
import { findRoot } from './common/xml.ts'
import type { FileSample } from './format.ts'

/** Each is told by most of a file's first lines. */
const lineLayouts: readonly (readonly [RegExp, string])[] = [
  [
    /^(T\d+\t\S+ \d+ \d+[\t;]|R\d+\t\S+ \w+:[TE]\d+ )/,
    'brat annotation; give it the extension .ann and the name of its text.',
  ],
  [
    /^(\d+\s+)?\S+([ \t]\S+){0,3}[ \t](O|[BIES]-[A-Za-z][\w-]*)([ \t][-_])*$/,
    'a list of words with BIO tags, as in CoNLL-2003, which Relata does not read.',
  ],
  [
    /^[^|]*(\|[^|]+){2}\|\d+\|\d+(\||$)/,
    'a table with | between its cells and no header, as in the .rel files of the ADE corpus. Add a first line that names its columns, with text, head and tail among them, and give it the extension .csv.',
  ],
]

const jsonLayouts: readonly (readonly [keys: readonly string[], name: string])[] = [
  [['sentences', 'ner'], 'JSON in the layout of DyGIE and SciERC'],
  [['sentence', 'ner'], 'JSON in the layout of CrossRE'],
  [['entities', 'triples'], 'JSON in the layout of REBEL'],
  [['spo_list'], 'JSON in the layout of DuIE'],
  [['triple_list'], 'JSON in the layout of CasRel'],
]

const keysListed = 12

/** The cause for which a file that is not JSON is refused, if it has one of the layouts. */
export function describeForeignText({ text }: FileSample): string | undefined {
  if (/^\s*<(\?xml|xmi:XMI|collection[\s>])/.test(text))
    return `it is XML with the root <${findRoot(text)?.slice(0, 40) ?? ''}>, in a layout that Relata does not read.`
  if (/^\s*(\[\s*)?\{\s*'[^'\n]*'\s*:/.test(text))
    return "it holds records in Python's notation, with single quotes, which is not JSON; write them with json.dumps."
  const lines = firstLines(text, 20).filter(({ length }) => length < 2000)
  const known = lineLayouts.find(
    ([pattern]) => lines.filter((line) => pattern.test(line)).length > 0.7 * lines.length,
  )
  return known && `it is ${known[1]}`
}

/** The cause for which JSON that no format recognises is refused. */
export function describeForeignJson(fileStart: FileSample): string {
  const keys = startsAsJson(fileStart.text) ? recordKeys(fileStart) : []
  if (keys.length === 0) return 'it is JSON that holds no records with keys, which Relata does not read.'
  const listed = keys.slice(0, keysListed).map((key) => `"${key.slice(0, 40)}"`)
  const shown = `${listed.join(', ')}${keys.length > keysListed ? ' and others' : ''}`
  const known = jsonLayouts.find(([needed]) => needed.every((key) => keys.includes(key)))?.[1]
  if (known) return `it is ${known}, with the keys ${shown}, which Relata does not read.`
  const advice = keys.includes('text')
    ? 'to take only each "text", as raw text, choose the format doccano.'
    : 'if it is in a format that Relata reads, name that with --format.'
  return `it holds JSON records with the keys ${shown}, a layout that Relata does not recognise; ${advice}`
}

/** Whether JSON is one object that maps ids to records. */
export function describeRecordsById(fileStart: FileSample): string | undefined {
  if (!/^\s*\{\s*"\d+"\s*:\s*\{/.test(fileStart.text)) return undefined
  // Label Studio's reader takes its tasks in this form.
  if (/"from_name"\s*:|"data"\s*:\s*\{/.test(fileStart.text)) return undefined
  return 'it is one JSON object that maps ids to records, which Relata does not read; save them as a list.'
}
