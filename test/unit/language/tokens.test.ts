import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { tokenise } from '../../../main/language/tokens.ts'
import { slice } from '../../../shared/text.ts'

const words = (text: string) => tokenise(text).map((token) => slice(text, token))

describe('tokenise', () => {
  it.each([
    ["I can't, she’s John's", "I|ca|n't|,|she|’s|John|'s"],
    ["O'Neil cannot", "O'Neil|can|not"],
    ['a well-known non-profit e-mail', 'a|well|-|known|non-profit|e-mail'],
    ['Dr. Lee of the U.S. left.', 'Dr.|Lee|of|the|U.S.|left|.'],
    ['No. 5 said no. Then', 'No.|5|said|no|.|Then'],
    ['$1,200.50 at 10:30 in 1672-1719', '$|1,200.50|at|10:30|in|1672|-|1719'],
    ['(see https://example.org/a?b=1).', '(|see|https://example.org/a?b=1|)|.'],
    ['ask jo.lee@example.org, please', 'ask|jo.lee@example.org|,|please'],
    ['Poet--_b._ at Aberd., wrote _Tides_', 'Poet|--|_|b.|_|at|Aberd.|,|wrote|_|Tides|_'],
    ['snake_case and C++', 'snake_case|and|C++'],
    ['cafe\u0301 👨‍👩‍👧👍🏽 🇳🇿', 'cafe\u0301|👨‍👩‍👧|👍🏽|🇳🇿'],
    ['שלום, עולם 東京 हिन्दी', 'שלום|,|עולם|東|京|हिन्दी'],
  ])('divides %s', (text, expected) => {
    expect(words(text)).toEqual(expected.split('|'))
  })

  it('gives offsets into the whole text for a span of it', () => {
    expect(tokenise('One.\r\nTwo three', { start: 6, end: 12 })).toEqual([
      { start: 6, end: 9 },
      { start: 10, end: 12 },
    ])
  })

  it('covers all but the white space, in order, and never divides a character', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom(' ', '\r\n', '.', "n't", '_', '@', 'e\u0301'),
    )
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const text = pieces.join('')
        expect(words(text).join('')).toBe(text.replace(/\s/g, ''))
        expect(words(text).every((word) => word !== '' && word.isWellFormed())).toBe(true)
      }),
    )
  })

  it.each(['a', 'a.', '1,', '-', 'www.', "a'", 'a@', 'a-'])('gets through a long run of %s', (unit) => {
    const text = unit.repeat(50_000)
    expect(tokenise(text).at(-1)?.end).toBe(text.length)
  })
})
