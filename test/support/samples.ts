/** A small sound file of each format that can be read, with as many of the format's parts as fit. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import writeXlsx from 'write-excel-file/node'
import type { Format } from '../../main/formats/format.ts'
import { probes } from './features.ts'
import { writeCorpus } from './formats.ts'
import { article, book, makePdf, report } from './printed.ts'
import { makeZip } from './zip.ts'
import {
  annotatedXmi,
  chemprotTables,
  inlineXmlFiles,
  richBioc,
  richDdi,
  richXmi,
  taskFiles,
} from './standards.ts'

/** Contents by file name. The first is the one to import. */
export type Sample = Record<string, Buffer>

const table = [
  ['id', 'text', 'head', 'relation', 'tail', 'head_start', 'head_end'],
  [1, 'Ada met Babbage.', 'Ada', 'met', 'Babbage', 0, 3],
  [2, 'Acme hired Ada.', 'Acme', 'Other', 'Ada', 0, 4],
]

const rows = (...lines: string[]) => `${lines.map((line) => line.replaceAll(' ¦ ', '\t')).join('\n')}\n`

/** What Relata does not write, or writes more plainly than others do. */
const written: Record<string, Record<string, string | Buffer>[]> = {
  bioc: [
    {
      'a.json':
        '{"documents": [{"id": "1", "passages": [{"offset": 0, "sentences": [{"offset": 0, "text": "Al met Bo", "annotations": [{"id": "0", "infons": {"type": "P", "identifier": "Q1"}, "text": "Al", "locations": [{"offset": 0, "length": 2}]}, {"id": "1", "locations": [{"offset": 7, "length": 2}]}], "relations": [{"infons": {"type": "met"}, "nodes": [{"refid": "0"}, {"refid": "1"}]}]}]}]}]}',
    },
    { 'a.xml': richBioc },
  ],
  uima: [{ 'a.xmi': richXmi }],
  inception: [
    {
      'a.zip': makeZip({
        'annotation/n.txt/anna.zip': makeZip({ 'anna.xmi': annotatedXmi('founded') }),
        'curation/n.txt/CURATION_USER.xmi': annotatedXmi('joined'),
        'source/other.txt': 'Ada met Bo.',
      }),
    },
  ],
  ddi: [{ 'a.xml': richDdi }],
  chemprot: [chemprotTables],
  'semeval-2018': [{ 'a.txt': inlineXmlFiles['a.txt'], 'a.xml': inlineXmlFiles['a.xml'] }],
  brat: [taskFiles],
  text: [{ 'a.txt': 'Dr. Ada Byron (b. 1815) met Babbage.\nShe wrote _Notes_.\n\n1. A list\n' }],
  'inline-tags': [{ 'a.txt': '<PER>Ada</PER> met [Babbage](PER).\n[E1]Ada[/E1] left [E2]Acme[/E2].\n' }],
  answers: [{ 'a.txt': '1\tmet(e1,e2)\n2\tOther\n' }],
  html: [
    {
      'a.html':
        '<!doctype html><meta charset="utf-8"><title>Ada</title><h1>Ada &amp; co</h1>\n<p>She <i>met</i> <a href="b">Babbage</a>.<sup><a href="#1">[1]</a></sup></p>\n<table><tr><td>1815<td>London</table><pre>a\n b</pre>',
    },
  ],
  markdown: [
    {
      'a.md':
        '---\ntitle: Ada\n---\n# Ada\n\n> She *met* [Babbage](b "c") and [Mary][1].\\\n> <b>Twice</b> &amp; `more`\n\n- one\n  1. two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n[1]: m\n',
    },
  ],
  csv: [{ 'a.csv': 'head,relation,tail,status,confidence,head_type\nAda,met,Babbage,seed,0.5,Person\n' }],
  ubiai: [
    {
      'a.json':
        '[{"document": "Ada met Bo", "tokens": [{"text": "Ada", "start": 0, "end": 3, "token_start": 0, "entityLabel": "P"},\n{"text": "Bo", "start": 8, "end": 10, "token_start": 2, "entityLabel": "P"}], "relations": [{"head": 0, "child": 2, "relationLabel": "met"}]}]',
    },
  ],
  conllu: [
    {
      'a.conllu': rows(
        '# newdoc id = d1',
        '# global.Entity = eid-etype',
        "# text = Ada didn't meet him",
        '1 ¦ Ada ¦ Ada ¦ PROPN ¦ NNP ¦ _ ¦ 4 ¦ nsubj ¦ _ ¦ Entity=(e1-person)(e3[1/2]-event)',
        "2-3 ¦ didn't ¦ _ ¦ _ ¦ _ ¦ _ ¦ _ ¦ _ ¦ _ ¦ _",
        '2 ¦ did ¦ do ¦ AUX ¦ VBD ¦ _ ¦ 4 ¦ aux ¦ _ ¦ _',
        "3 ¦ n't ¦ not ¦ PART ¦ RB ¦ _ ¦ 2 ¦ advmod ¦ _ ¦ _",
        '4 ¦ meet ¦ meet ¦ VERB ¦ VB ¦ _ ¦ 0 ¦ root ¦ _ ¦ Entity=(e3[2/2]-event',
        '4.1 ¦ it ¦ _ ¦ _ ¦ _ ¦ _ ¦ _ ¦ _ ¦ _ ¦ Entity=(e4-thing)',
        '5 ¦ him ¦ he ¦ PRON ¦ PRP ¦ _ ¦ 4 ¦ obj ¦ _ ¦ Entity=(e2-person)e3[2/2])',
      ),
    },
  ],
  webanno: [
    {
      'a.tsv': rows(
        '#FORMAT=WebAnno TSV 3.3',
        '#T_SP=Entity|value',
        '#T_CH=Chain|referenceType|referenceRelation',
        '#T_RL=Relation|label|BT_Entity',
        '#Text=Ada met ex-tutors',
        '1-1 ¦ 0-3 ¦ Ada ¦ Person ¦ name[1] ¦ same->1-1 ¦ _ ¦ _',
        '1-2 ¦ 4-7 ¦ met ¦ _ ¦ _ ¦ _ ¦ _ ¦ _',
        '1-3 ¦ 8-17 ¦ ex-tutors ¦ Group[1] ¦ name[1] ¦ *->1-2 ¦ met ¦ 1-1[0_1]',
        '1-3.1 ¦ 11-17 ¦ tutors ¦ Group[1]|Role[2] ¦ _ ¦ _ ¦ _ ¦ _',
      ),
    },
  ],
}

const workbookOf = (cells: (string | number | null)[][]): Promise<Buffer> => writeXlsx(cells).toBuffer()

function listLayouts(isParquet: boolean): Sample[] {
  const folder = join(import.meta.dirname, '../fixtures/layouts')
  return readdirSync(folder)
    .filter((name) => !name.endsWith('.csv') && name.endsWith('.parquet') === isParquet)
    .map((name) => ({ [name.replace(/.*\./, 'a.')]: readFileSync(join(folder, name)) }))
}

export async function samplesOf(format: Format): Promise<Sample[]> {
  if (format.id === 'xlsx') return [{ 'a.xlsx': await workbookOf(table) }]
  if (format.id === 'records' || format.id === 'parquet') return listLayouts(format.id === 'parquet')
  if (format.id === 'pdf') return [{ 'a.pdf': makePdf(article) }]
  if (format.id === 'docx') return [{ 'a.docx': makeZip(report) }]
  if (format.id === 'epub') return [{ 'a.epub': makeZip(book) }]
  const samples = (written[format.id] ?? []).map((files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
  )
  for (const feature of format.id === 'answers' ? [] : (format.holds ?? [])) {
    const { path, files } = await writeCorpus(format, probes[feature].corpus)
    const all = format.writesFolder ? readdirSync(path).map((name) => join(path, name)) : files
    samples.push(Object.fromEntries(all.map((file) => [file.replace(/.*\./, 'a.'), readFileSync(file)])))
  }
  return samples
}
