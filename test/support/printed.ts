/** PDFs, Word files and EPUB books, made by code. */

/** Courier, so that a line's width is known: 6 points a character at the usual size. `y` counts from the top. */
export interface Printed {
  readonly text: string
  readonly x: number
  readonly y: number
  readonly size?: number
  readonly font?: 'plain' | 'bold' | 'chinese'
}

const fonts = {
  plain: '/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding',
  bold: '/Subtype/Type1/BaseFont/Courier-Bold/Encoding/WinAnsiEncoding',
  // It is read only through Adobe's character maps, which the file does not hold.
  chinese: `/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0
    /BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>
    /FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>]`,
}

function show({ text, x, y, size = 10, font = 'plain' }: Printed): string {
  const bytes = font === 'chinese' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, 'latin1')
  return `BT /${font} ${size} Tf ${x} ${800 - y} Td <${bytes.toString('hex')}> Tj ET`
}

/** A page is its text, or the operators that draw it. `trailer` is added to the file's trailer. */
export function makePdf(pages: readonly (readonly Printed[] | string)[], trailer = ''): Buffer {
  const resources = Object.entries(fonts).map(([name, font]) => `/${name}<</Type/Font${font}>>`)
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(' ')}]
      /MediaBox[0 0 600 800]/Resources<</Font<<${resources.join('')}>>>>>>`,
    '<</Title(Lives of the Engineers)/Author(A. Writer)/CreationDate(D:20200131120000Z)>>',
    ...pages.flatMap((page, index) => {
      const content = typeof page === 'string' ? page : page.map(show).join('\n')
      return [
        `<</Type/Page/Parent 2 0 R/Contents ${5 + 2 * index} 0 R>>`,
        `<</Length ${content.length}>>stream\n${content}\nendstream`,
      ]
    }),
  ]
  let file = '%PDF-1.4\n'
  const offsets = objects.map((object, index) => {
    const entry = `${String(file.length).padStart(10, '0')} 00000 n \n`
    file += `${index + 1} 0 obj\n${object}\nendobj\n`
    return entry
  })
  const table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n${offsets.join('')}`
  const end = `trailer<</Size ${objects.length + 1}/Root 1 0 R/Info 3 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`
  return Buffer.from(file + table + end, 'latin1')
}

/** Lines below each other. An empty one leaves a gap. */
export const column = (x: number, y: number, lines: readonly string[], size = 10): Printed[] =>
  lines.flatMap((text, index) => (text ? [{ text, x, y: y + 1.2 * size * index, size }] : []))

const furniture = (page: number): Printed[] => [
  { text: 'Journal of Engines', x: 50, y: 30, size: 8 },
  { text: String(140 + page), x: 290, y: 780 },
]

/** Two pages of two columns, with a sentence broken by a footnote, and another by the page, a table and its caption. */
export const article: Printed[][] = [
  [
    ...furniture(1),
    { text: 'Lives of the Engineers', x: 170, y: 70, size: 18, font: 'bold' },
    ...column(50, 110, [
      'Ada Lovelace was born in London, and',
      'she studied with a well-known mathe-',
      'matician. Her notes on the engine of',
      'Charles Babbage, which was a well-',
    ]),
    { text: '1', x: 50, y: 727, size: 5 },
    { text: 'The notes were printed in 1843.', x: 54, y: 730, size: 8 },
    ...column(320, 110, ['known design, made her famous.']),
    { text: '1', x: 500, y: 106, size: 6 },
    { text: '2 Bridges', x: 320, y: 134, font: 'bold' },
    ...column(320, 152, ['Isambard Brunel built many bridges,', 'and late in his life he worked with']),
  ],
  [
    ...furniture(2),
    ...[
      ['Name', 'Town', 'Year'],
      ['Brunel', 'Bristol', '1831'],
      ['Telford', 'Bangor', '1826'],
    ].flatMap((cells, row) => cells.map((text, cell) => ({ text, x: 150 + 110 * cell, y: 80 + 12 * row }))),
    { text: 'Table 1: Bridges and their builders, by the year of the design.', x: 110, y: 130 },
    ...column(50, 170, [
      'John Russell on a very large ship in',
      'Millwall.',
      '',
      'Thomas Telford was born in Scotland.',
    ]),
    ...column(320, 170, [
      'George Stephenson moved to Newcastle',
      'and made engines for the railways of',
      'the north.',
    ]),
  ],
]

const relate = (targets: Record<string, string>) =>
  `<Relationships>${Object.entries(targets)
    .map(([type, target]) => `<Relationship Type="urn:relationships/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`

export const run = (text: string, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`
export const paragraph = (content: string, properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`

export const wordParts = (body: string) => ({
  '_rels/.rels': relate({ officeDocument: 'word/document.xml', 'core-properties': '/docProps/core.xml' }),
  'docProps/core.xml':
    '<cp:coreProperties><dc:title>Lives</dc:title><dc:creator>A. Writer</dc:creator><dcterms:created>2020-01-31T12:00:00Z</dcterms:created></cp:coreProperties>',
  'word/_rels/document.xml.rels': relate({ styles: 'styles.xml', footnotes: 'footnotes.xml' }),
  'word/styles.xml': '<w:styles><w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style></w:styles>',
  'word/footnotes.xml': `<w:footnotes><w:footnote w:id="2">${paragraph(run('He was a printer.'))}</w:footnote></w:footnotes>`,
  'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
})

const row = (...cells: string[]) =>
  `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(run(cell))}</w:tc>`).join('')}</w:tr>`

export const report = wordParts(
  [
    paragraph(run('Engineers'), '<w:pStyle w:val="Titre1"/>'),
    paragraph(
      [
        run('Ada met Bab'),
        run('bage'),
        '<w:r><w:footnoteReference w:id="2"/></w:r>',
        '<w:del><w:r><w:delText> in Paris</w:delText></w:r></w:del>',
        `<w:ins>${run(' in London')}</w:ins>`,
        run(' in secret', '<w:vanish/>'),
        '<w:r><w:instrText>INCLUDETEXT other.docx</w:instrText></w:r>',
        run(' &amp; wrote &lt;b&gt; '),
        run('Notes', '<w:i/>'),
        run('.'),
      ].join(''),
    ),
    paragraph(
      `<w:r><w:lastRenderedPageBreak/><w:t>Bridges</w:t></w:r>`,
      '<w:numPr><w:numId w:val="1"/></w:numPr>',
    ),
    `<w:tbl>${row('Brunel', 'Bristol')}${row('Telford', 'Bangor')}</w:tbl>`,
  ].join(''),
)

const chapter = (body: string) =>
  `<?xml version="1.0"?><html><head><title/><script src="a.js"/></head><body>${body}</body></html>`

export const book = {
  mimetype: 'application/epub+zip',
  'META-INF/container.xml':
    '<container><rootfiles><rootfile full-path="book/content.opf"/></rootfiles></container>',
  'book/content.opf': `<package><metadata><dc:title>Lives</dc:title><dc:creator>A. Writer</dc:creator><dc:creator>B. Writer</dc:creator></metadata>
    <manifest><item id="a" href="a.xhtml"/><item id="b" href="first%20part.xhtml"/><item id="nav" href="nav.xhtml" properties="nav"/></manifest>
    <spine><itemref idref="nav"/><itemref idref="b"/><itemref idref="a"/></spine></package>`,
  'book/nav.xhtml': chapter('<h1>Contents</h1>'),
  'book/a.xhtml': chapter(
    '<p>Brunel built ships. <span epub:type="pagebreak" title="8">8</span>Telford built roads.</p>',
  ),
  'book/first part.xhtml': chapter(
    '<span role="doc-pagebreak" aria-label="7"/><h1>Ada</h1><p>She met Babbage<a epub:type="noteref" href="a.xhtml#n">1</a> in London.</p>',
  ),
}
