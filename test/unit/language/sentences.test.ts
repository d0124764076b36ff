import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { splitSentences } from '../../../main/language/sentences.ts'
import { limits } from '../../../shared/limits.ts'
import { slice, squeeze, type Span } from '../../../shared/text.ts'

const split = (text: string, keep?: Span[]) =>
  splitSentences(text, keep).map((span) => squeeze(slice(text, span)))

describe('splitSentences', () => {
  it.each([
    'It rained.|We left!|Did you?',
    'Dr. Ruiz met Mrs. J. R. Platt in St. Ives.|They talked.',
    'She works for Orrin Ltd.|The firm is small.',
    'He was _b._ at Leith in 1801.|A. went to Edin. for a year.',
    'VANE, ADA (1801-1870).--Poet, _d._ 1870.|She wrote _Rain. A Poem_ (1830).',
    '“Is it far?” asked Tom.|“No.”|He sat down.',
    'See No. 5 and fig. 2, e.g. The Mill.',
    'It was sold.[3]|Nobody minded.',
    'He said " go . "|She went .',
    'it was cold.|we went home.',
    '1. Mix the flour.',
    'It bought Orrin Corp.|Larry Vane objected.',
    'Orrin Corp. Chairman Vane met the U.S. Olympic Committee and Apex Pte. Ltd. in May.',
    'She left J&J.|Abiomed stayed.',
    'It grew for 24 h.|Zorex was added at 37 °C.|XRD showed vitamin C.|Belcin did not.',
    'In 1820 V. Platt met Vane et al.|Zorex was new.',
    'It blocks mTOR.[1,2]|Zorex blocks MYC.⁷|Belcin blocks KIT.12|Nothing is at No.12 Mill Lane.',
    'Temp. 38.5 °C, wt. 18 kg.',
  ])('finds %s', (marked) => {
    expect(split(marked.replaceAll('|', ' '))).toEqual(marked.split('|'))
  })

  it('needs no space after a Chinese full stop', () => {
    expect(split('下雨了。我们走了。')).toEqual(['下雨了。', '我们走了。'])
  })

  it("learns a text's own abbreviations", () => {
    const text = 'At Glasg., he read. In Glasg., he wrote. He left Glasg. University early.'
    expect(split(text)).toHaveLength(3)
  })

  it.each(['\n', '\r\n', '\r'])('reads through wrapped lines that end in %j', (lineBreak) => {
    const lines = [
      'The Mill',
      '',
      'The old mill was bought that year by Edith',
      'Marlow, who had come over the hills from',
      'Kendal. She kept it until her cousin Mr.',
      'Finch returned.',
    ]
    expect(split(lines.join(lineBreak))).toEqual([
      'The Mill',
      'The old mill was bought that year by Edith Marlow, who had come over the hills from Kendal.',
      'She kept it until her cousin Mr. Finch returned.',
    ])
  })

  it('keeps the lines of a record apart in a wrapped text, though one is full', () => {
    const prose = [
      'These are the books that we liked best in',
      'the year, with their scenes and their firms.',
    ]
    const record = ['THE LONG FIELD AT THORNBY -- Edith Marlow', 'Kendal', 'Finch Press']
    expect(split([...prose, '', ...record].join('\n'))).toEqual([prose.join(' '), ...record])
  })

  it.each([
    ['a list', ['Bring these:', '- a lamp', '- some rope', '1. Pack', '2. Leave']],
    ['a catalogue', ['Slow Water - Ann Reed', 'The Long Field - Tom Hale', 'Salt - Ida Moss']],
    ['one sentence a line', ['Ann moved to the U.S.', 'Tom stayed in Hull', 'eBay hired him.']],
    ['lines without capitals', Array.from({ length: 10 }, (_, i) => `the ${'very '.repeat(i)}old mill fell`)],
  ])('keeps the lines of %s apart', (_, lines) => {
    expect(split(lines.join('\n'))).toEqual(lines)
  })

  it('never ends a sentence inside a span to keep', () => {
    expect(split('I saw Oh! Calcutta. It ran.', [{ start: 6, end: 18 }])).toEqual([
      'I saw Oh! Calcutta.',
      'It ran.',
    ])
  })

  it('cuts an endless sentence at spaces, or else between characters', () => {
    for (const text of ['word '.repeat(2_000), `a${'😀'.repeat(3_000)}`]) {
      const pieces = split(text)
      expect(pieces.join(text.includes(' ') ? ' ' : '')).toBe(text.trim())
      expect(pieces.every((piece) => piece.length <= limits.sentenceCharacters && piece.isWellFormed())).toBe(
        true,
      )
    }
  })

  it('gives trimmed spans that cover the text in order', () => {
    const piece = fc.constantFrom(
      ' ',
      '\n',
      '\r\n',
      '. ',
      '?',
      ' "',
      '_',
      '(',
      ')',
      'Mr',
      'He',
      'go',
      '😀',
      '- ',
      '。',
    )
    fc.assert(
      fc.property(fc.array(piece, { size: 'medium' }), fc.nat(20), fc.nat(20), (pieces, start, length) => {
        const text = pieces.join('')
        const kept = { start, end: start + length }
        const spans = splitSentences(text, [kept])
        const sentences = spans.map((span) => slice(text, span))
        expect(sentences.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
        expect(sentences.every((sentence) => sentence !== '' && sentence === sentence.trim())).toBe(true)
        const touched = spans.filter((span) => span.start < kept.end && kept.start < span.end)
        expect(touched.length).toBeLessThanOrEqual(1)
      }),
    )
  })
})
