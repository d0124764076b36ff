/** Files that are past a limit, each with what its refusal should say. */
import { makeZip } from './zip.ts'

const many = 35_000
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, at) => make(at))
const words = (count: number) => times(count, () => 'ab')
const prose = (count: number) => words(count).join(' ')
const json = (value: unknown) => `\n${JSON.stringify(value)}\n`
const word = (at: number, misc = '_') => `${at + 1}\tab\t_\t_\t_\t_\t_\t_\t_\t${misc}\n`
const webanno = (count: number, cell: string) =>
  `#FORMAT=WebAnno TSV 3.3\n#T_SP=Entity|value\n#Text=${prose(count)}\n${times(count, (at) => `1-${at + 1}\t${3 * at}-${3 * at + 2}\tab\t${cell}\n`).join('')}`

const crowd = 5_000
const places = times(crowd, (at) => at)
/** Where Relata makes the sentences, it cuts a long one, so only mentions of the same words can crowd it. */
const stacked = times(crowd, () => ({ start: 0, end: 2, label: 'T' }))

const long = /line \d+: .*a sentence has [\d,]+ (tokens|characters), and the limit is/
const crowded = /line \d+: .*a sentence has 5,00\d mentions, and the limit is 1,000/
const deep = (line: number) => new RegExp(`line ${line}: its .* nested more than [\\d,]+ deep`)

/** Files by name, of which the first is imported. */
type Case = [files: () => Record<string, string | Buffer>, refusal: RegExp]

const one = (name: string, content: () => string | Buffer, refusal: RegExp): Case => [
  () => ({ [name]: content() }),
  refusal,
]

export const oversized: Record<string, Case> = {
  'a long semeval sentence': one('a.txt', () => `1\t"<e1>a</e1> <e2>b</e2> ${prose(many)}"\n`, long),
  'a long csv sentence': one('a.csv', () => `text,head,tail\nx y ${prose(many)},x,y\n`, long),
  'a long opennre sentence': one(
    'a.jsonl',
    () => json({ h: { pos: [0, 1] }, t: { pos: [1, 2] }, token: words(many) }),
    long,
  ),
  'a long tacred sentence': one(
    'a.json',
    () => json([{ subj_start: 0, subj_end: 0, obj_start: 1, obj_end: 1, token: words(many) }]),
    long,
  ),
  'a long fewrel sentence': one(
    'a.json',
    () => json({ r: [{ h: ['', '', [[0]]], t: ['', '', [[1]]], tokens: words(many) }] }),
    long,
  ),
  'a long spert sentence': one('a.json', () => json([{ entities: [], tokens: words(many) }]), long),
  'a long docred sentence': one('a.json', () => json([{ vertexSet: [], sents: [words(many)] }]), long),
  'a long conllu sentence': one('a.conllu', () => times(many, word).join(''), long),
  'a long webanno sentence': one('a.tsv', () => webanno(many, '_'), long),

  'crowded csv': one('a.csv', () => `text,head,tail\nx ${prose(crowd)},ab,x\n`, crowded),
  'crowded spert': one(
    'a.json',
    () => json([{ tokens: words(crowd), entities: places.map((at) => ({ start: at, end: at + 1 })) }]),
    crowded,
  ),
  'crowded docred': one(
    'a.json',
    () =>
      json([
        {
          sents: [words(crowd)],
          vertexSet: places.map((at) => [{ name: `n${at}`, sent_id: 0, pos: [at, at + 1] }]),
        },
      ]),
    crowded,
  ),
  'crowded conllu': one(
    'a.conllu',
    () => times(crowd, (at) => word(at, `Entity=(e${at})`)).join(''),
    crowded,
  ),
  'crowded webanno': one('a.tsv', () => webanno(crowd, 'T'), crowded),
  'crowded prodigy': one('a.jsonl', () => json({ text: 'ab', spans: stacked }), crowded),
  'crowded doccano': one('a.jsonl', () => json({ text: 'ab', label: stacked.map(Object.values) }), crowded),
  'crowded label-studio': one(
    'a.json',
    () =>
      json([
        {
          data: { text: 'ab' },
          annotations: [{ result: stacked.map((value) => ({ type: 'labels', value })) }],
        },
      ]),
    crowded,
  ),
  'crowded pubtator': one('a.pubtator', () => `1|t|ab\n${'1\t0\t2\tab\tT\t-\n'.repeat(crowd)}`, crowded),
  'crowded brat': [
    () => ({ 'a.ann': times(crowd, (at) => `T${at}\tT 0 2\tab\n`).join(''), 'a.txt': 'ab' }),
    crowded,
  ],

  'deep JSON': one(
    'a.jsonl',
    () => `{"text":"a","spans":[]}\n{"text":"b","meta":${'['.repeat(many)}${']'.repeat(many)}}`,
    deep(2),
  ),
  'deep JSON that never closes': one('a.json', () => `[{"vertexSet":\n${'{"a":'.repeat(many)}`, deep(2)),
  'deep HTML': one('a.html', () => `<p>a\n${'<div>'.repeat(many)}`, deep(2)),
  'deep HTML in Markdown': one('a.md', () => `a\n\n${'<div>'.repeat(many)}b`, deep(3)),
  'deep quotations': one('a.md', () => `a\n\n${'>'.repeat(many)} b`, deep(3)),
  'deep lists': one('a.md', () => `a\n\n${'- '.repeat(many)}b`, deep(3)),
  'deep images': one('a.md', () => `a\n\n${'!['.repeat(9_000)}b${'](c)'.repeat(9_000)}`, deep(3)),
  'deep emphasis': one(
    'a.md',
    () => `a\n\n${'*b '.repeat(many)}${' c*'.repeat(many)}`,
    /line 3: a paragraph has 70,000 marks/,
  ),
  'deep CoNLL-U brackets': one(
    'a.conllu',
    () => word(0, `Entity=${'(e1'.repeat(many)}`) + word(1, `Entity=${'e1)'.repeat(many)}`),
    deep(1),
  ),

  'a workbook that unpacks to too much': one(
    'a.xlsx',
    () => overstate(zipSheet(' ')),
    /unpacks to more than 400 MB/,
  ),
  'a workbook with a far cell': one(
    'a.xlsx',
    () => zipSheet('<row r="1048576"><c t="n" r="XFD1048576"><v>1</v></c></row>'),
    /17,179,869,184 cells .* the limit is 50,000,000/,
  ),
}

const zipSheet = (xml: string) => makeZip({ 'xl/worksheets/sheet1.xml': xml }, { deflate: true })

/** An archive whose directory says that its entry unpacks to 500 MB. */
function overstate(zip: Buffer): Buffer {
  zip.writeUInt32LE(500 * 2 ** 20, zip.lastIndexOf('PK\x01\x02') + 24)
  return zip
}
