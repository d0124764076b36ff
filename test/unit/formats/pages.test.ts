import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { limits } from '../../../shared/limits.ts'
import { slice } from '../../../shared/text.ts'
import { readContent } from '../../support/formats.ts'

const read = async (name: string, content: string | Uint8Array) =>
  (await readContent(name, content)).documents[0]!

const markupOf = ({ text, markup = [] }: DocumentRecord) =>
  markup.map((span) => `${span.kind}: ${slice(text, span)}`)

/** What stands in the source from the place that some words of the text are mapped to. */
function sourceAt({ text, source }: DocumentRecord, words: string): string {
  const offset = text.indexOf(words)
  const [from, to] = source!.anchors.findLast(([start]) => start <= offset)!
  return source!.text.slice(to + offset - from)
}

describe('plain text', () => {
  it.each(['\r\n', '\r'])('has its divided words joined, and its lines that %j wraps', async (end) => {
    const lines = [
      'The Mill',
      '',
      'It was built by Mr. William Hender-',
      'son, who was born in the town of Edin-',
      'burgh in 1841, and was then a well-',
      'known man.',
    ]
    expect((await read('a.txt', lines.join(end))).text).toBe(
      `The Mill${end}${end}It was built by Mr. William Henderson, who was born in the town of Edinburgh in 1841, and was then a well-known man.`,
    )
    expect((await read('a.txt', 'He was a well-\nknown man.')).text).toBe('He was a well-\nknown man.')
  })

  it('loses the marks of a quoted mail', async () => {
    const mail = 'Thanks.\n> We wanted to let you know that our old colleague Mary\n> Jones has left us.\nBye'
    expect((await read('a.txt', mail)).text).toBe(
      'Thanks.\n\nWe wanted to let you know that our old colleague Mary Jones has left us.\n\nBye',
    )
  })

  it('is kept untouched', async () => {
    const text = '  One 😀\r\n\r\nTwo <b>\t'
    expect(await read('a.txt', `\ufeff${text}`)).toEqual({ text, pairing: 'raw', mentions: [], pairs: [] })
  })
})

describe('HTML', () => {
  it.each([
    ['blocks', '<h1>A</h1><p>b\n  c<br>d<br><br>e<ul><li>f<li>g</ul>', 'A\n\nb c\nd\n\ne\n\nf\n\ng'],
    ['rows', '<table><tr><th>a<td><p>b<td><ul><li>c<li>d</ul><tr><td>e</table>', 'a | b | c; d\n\ne'],
    ['a layout table', '<table><tr><td><h1>a</h1><p>b<td>c</table>', 'a\n\nb\n\nc'],
    ['preformatted lines', '<pre>a\r\nb\r\n\r\nc</pre>', 'a\nb\n\nc'],
    ['references', '<p>a&nbsp;&amp;&eacute &#x1F600; AT&T 1 < 2', 'a &é 😀 AT&T 1 < 2'],
    [
      'hidden matter',
      '<style>a</style><script>b</script><nav>c</nav><p hidden>d<p style="display: none">e<p>f<!--g-->',
      'f',
    ],
    ['footnotes', '<p>a.<sup><a href="#n">1</a></sup> b<a href="#m">[2]</a> m<sup>2</sup>', 'a. b m²'],
    ['stray tags', '<p>a</b>b </span>c', 'ab c'],
  ])('lays out %s', async (_, html, text) => {
    expect((await read('a.html', html)).text).toBe(text)
  })

  it('keeps markup, the title and the address', async () => {
    const head = '<title> My\nbooks </title><link rel="canonical" href="https://example.org/books">'
    const page = await read('a.htm', `${head}<li><a href="x"><i> Salt </i></a><b></b><a name="y">by</a>`)
    expect(page).toMatchObject({ name: 'My books', url: 'https://example.org/books', pairing: 'raw' })
    expect(markupOf(page)).toEqual(['item: Salt by', 'link: Salt', 'italic: Salt'])
  })

  it('ends no sentence inside a title', async () => {
    expect((await read('a.html', '<p>She wrote <i>Go! Go. Gone</i> here. It sold.')).sentences).toHaveLength(
      2,
    )
  })

  it('honours a declared encoding', async () => {
    expect((await read('a.html', Buffer.from('<meta charset="iso-8859-1"><p>Café', 'latin1'))).text).toBe(
      'Café',
    )
  })

  it('reads deep nesting up to the limit, and refuses it beyond', async () => {
    for (const tag of ['<div>', '<b>']) {
      expect((await read('a.html', `${tag.repeat(limits.nesting - 5)}a`)).text).toBe('a')
      await expect(read('a.html', tag.repeat(100_000))).rejects.toThrow(/nested more than/)
    }
  })

  it('says so when a page has no text', async () => {
    await expect(read('a.html', '<script>start()</script>')).rejects.toThrow(/holds no text/)
  })
})

describe('Markdown', () => {
  it.each([
    ['blocks', 'A\n===\n\nb\nc  \nd\n\n> e\n> f\n\n1. g\n   - [x] h\n\n---', 'A\n\nb c\nd\n\ne f\n\ng\n\nh'],
    ['a table', 'a | b\n--|--\nc | d', 'a | b\n\nc | d'],
    ['code and escapes', '`<b>` \\*a\\* &amp; 1 < 2\n\n```js\nb\nc\n```', '<b> *a* & 1 < 2\n\nb\nc'],
    [
      'links',
      '[a](x "t") ![b](y) [c][r] [sic] <https://example.org>[^1]\n\n[r]: z',
      'a c [sic] https://example.org',
    ],
    [
      'HTML',
      '<div>\n<li>a &amp; b</li><script>c</script>\n</div>\n\nd <!-- e --><span hidden>f</span>',
      'a & b\n\nd',
    ],
  ])('lays out %s, whatever ends its lines', async (_, source, text) => {
    for (const lineBreak of ['\n', '\r\n', '\r']) {
      expect((await read('a.md', source.replaceAll('\n', lineBreak))).text).toBe(text)
    }
  })

  it('keeps markup, and takes the title and address from front matter', async () => {
    const page = await read(
      'a.md',
      '---\ntitle: "My books"\nurl: https://example.org/b\n---\n# List\n* [*Salt*](x) <b>new</b>',
    )
    expect(page).toMatchObject({ name: 'My books', url: 'https://example.org/b', text: 'List\n\nSalt new' })
    expect(markupOf(page)).toEqual([
      'heading: List',
      'item: Salt new',
      'link: Salt',
      'italic: Salt',
      'bold: new',
    ])
  })

  it.each(['> ', '- ', '*a ', '['])('reads or refuses endless nesting of %j', async (mark) => {
    const outcome = await read('a.md', `${mark.repeat(5_000)}end`).then(({ text }) => text, String)
    expect(outcome).toMatch(/end$|nested more than/)
  })
})

describe.each([
  ['a.html', ['<p>', '<i>', '</i>', '</b>', '<br>', '<li>']],
  ['a.md', ['\n\n', '\n* ', '\n> ', ' *a* ', '[b](c)', '<i>', '\\_']],
])('the anchors of %s', (name, marks) => {
  it('ascend, and lead from a word of the text to the same word in the source', async () => {
    const filler = fc.array(
      fc.constantFrom(...marks, ' ', '  ', '\r\n', '&amp;', '&#x1F600;', '😀', 'e\u0301', 'שלום'),
    )
    await fc.assert(
      fc.asyncProperty(filler, filler, async (before, after) => {
        const page = await read(name, `start ${before.join('')}needle${after.join('')}`)
        expect(sourceAt(page, 'needle')).toMatch(/^needle/)
        for (const side of [0, 1]) {
          const offsets = page.source!.anchors.map((anchor) => anchor[side]!)
          expect(offsets).toEqual(offsets.toSorted((a, b) => a - b))
        }
      }),
    )
  })
})

it.each([
  [
    'a.html',
    '<p>10<sup>6</sup> fans of Orrin<sup>2,3</sup> on the 4<sup>th</sup></p>',
    '10⁶ fans of Orrin on the 4th',
  ],
  ['a.html', '<p>War&shy;saw and Kra\u00adków <del>fell</del> grew</p>', 'Warsaw and Kraków grew'],
  ['a.html', '<table><tr><td>Ann<td><td>Kent<td><tr><td>Bo<td>1970</table>', 'Ann | | Kent\n\nBo | 1970'],
  ['a.md', 'Ann ~~founded Orrin~~ left.[^1]\n\n[^1]: Bo helped her.', 'Ann left.\n\nBo helped her.'],
])('the text of %s says what the page shows: %s', async (name, source, text) => {
  expect((await read(name, source)).text).toBe(text)
})
