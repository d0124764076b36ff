/** BioC, in XML and JSON: documents of passages, with annotations and relations, as in CDR, BioRED and PubTator 3. */
import { extname } from 'node:path'
import { z } from 'zod'
import { readFileSample, writeText } from '../common/files.ts'
import { graphFeatures } from '../common/graph.ts'
import { listDocuments } from '../common/items.ts'
import { hasJsonKeys, jsonRecords } from '../common/json.ts'
import { reportLosses } from '../common/losses.ts'
import { convertItems, listParts, type Located } from '../common/records.ts'
import { findRoot, readElements } from '../common/xml.ts'
import type { Format, ReadOptions } from '../format.ts'
import { createConverter } from './read.ts'
import { toBioc } from './write.ts'
import { fromXml, toXml, type WrittenDocument } from './xml.ts'

export const bioc: Format = {
  id: 'bioc',
  name: 'BioC',
  extensions: ['.xml', '.json', '.jsonl', '.bioc', '.biocxml', '.biocjson'],
  holds: [
    ...graphFeatures,
    'documentNames',
    'urls',
    'fields',
    'entityIds',
    'discontinuous',
    'unlabelled',
    'assertions',
  ],
  recognises: (sample) =>
    ['collection', 'document'].includes(findRoot(sample.text) ?? '')
      ? /<(passage|infon)[\s>]/.test(sample.text)
      : hasJsonKeys(sample, 'passages', 'offset'),
  read(path, options) {
    const convert = createConverter(options)
    return convertItems(
      listRecords(path, options),
      { path, what: 'BioC document', ...options },
      (value, record) => [{ kind: 'document', document: convert(value, listParts(path, record, options)) }],
    )
  },
  async write(items, path, options) {
    reportLosses(items, bioc, options)
    const documents = listDocuments(items).map((document, index) => toBioc(document, index, options))
    await writeText(path, /json/i.test(extname(path)) ? writeJson(documents) : writeXml(documents))
  },
}

const collection = z.union([
  z.object({ documents: z.array(z.unknown()) }).transform(({ documents }) => documents),
  z.object({ PubTator3: z.array(z.unknown()) }).transform(({ PubTator3 }) => PubTator3),
])

/** JSON holds a collection, a list of collections or of documents, or one of them on each line. */
async function* listRecords(path: string, options: ReadOptions): AsyncGenerator<Located<unknown>> {
  if (/^\s*</.test((await readFileSample(path, options.encoding)).text)) {
    let count = 0
    for await (const element of readElements(path, options, ({ name }) => name === 'document'))
      yield { value: fromXml(element), line: element.line, place: `document ${++count}` }
    return
  }
  for await (const record of jsonRecords(path, options)) {
    const documents = collection.safeParse(record.value).data
    if (!documents) yield record
    for (const [index, value] of documents?.entries() ?? [])
      yield { value, line: undefined, place: `document ${index + 1}` }
  }
}

function* writeXml(documents: Iterable<WrittenDocument>): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
  yield '<collection>\n  <source>Relata</source>\n  <date></date>\n  <key></key>\n'
  for (const document of documents) yield toXml(document)
  yield '</collection>\n'
}

function* writeJson(documents: IteratorObject<WrittenDocument>): Generator<string> {
  yield '{\n"source": "Relata", "date": "", "key": "", "infons": {}, "documents": ['
  yield* documents.map((document, index) => `${index > 0 ? ',' : ''}\n${JSON.stringify(document)}`)
  yield '\n]}\n'
}
