import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { findValues } from '../../../main/language/mentions/values/index.ts'
import { slice } from '../../../shared/text.ts'

const read = (text: string) =>
  findValues(text).map((mention) => `${slice(text, mention)} = ${mention.value ?? '?'} (${mention.type})`)

describe('values', () => {
  it.each([
    ['16 April 1965', '1965-04-16'],
    ['April 16th, 1965', '1965-04-16'],
    ['Apr. 16 , 1965', '1965-04-16'],
    ['16th of\r\nApril, 1965', '1965-04-16'],
    ['16th day of April, 1965', '1965-04-16'],
    ['16/04/1965', '1965-04-16'],
    ['4/16/1965', '1965-04-16'],
    ['1965-04-16', '1965-04-16'],
    ['04.04.1965', '1965-04-04'],
    ['March 2019', '2019-03'],
    ['5 May', '--05-05'],
    ['5–7 May 2020', '2020-05-05/2020-05-07'],
    ['1999–00', '1999/2000'],
    ['1970s', '197X'],
    ['nineteenth century', '18XX'],
    ['44 BC', '-0043'],
    ['AD 800', '0800'],
    ['1848', '1848'],
    ['03/04/2020', '?'],
    ['16/04/65', '?'],
    ['2005-06', '?'],
    ['29 February 2019', '?'],
    ['Q3 2021', '?'],
  ])('reads the date %s', (written, value) => {
    expect(read(`It was ${written}, they say.`)).toEqual([`${written} = ${value} (Date)`])
  })

  it.each([
    ['$4.1 billion', '4100000000 USD', 'Money'],
    ['Five Hundred Thousand Dollars', '500000 USD', 'Money'],
    ['€900m', '900000000 EUR', 'Money'],
    ['£ 3,000.50', '3000.5 GBP', 'Money'],
    ['A$5-10 million', '5000000–10000000 AUD', 'Money'],
    ['CHF 2000', '2000 CHF', 'Money'],
    ['20 million euros', '20000000 EUR', 'Money'],
    ['half a million dollars', '500000 USD', 'Money'],
    ['¥300', '300 ¥', 'Money'],
    ['18 per cent', '18 %', 'Quantity'],
    ['−5 °C', '-5 °C', 'Quantity'],
    ['2000 kilometers', '2000 km', 'Quantity'],
    ['2.5 mg/kg', '2.5 mg/kg', 'Quantity'],
    ['two hundred and six', '206', 'Quantity'],
    ['three million four hundred thousand', '3400000', 'Quantity'],
    ['twenty-one years', '21 years', 'Quantity'],
    ['1,632,000', '1632000', 'Quantity'],
  ])('reads the amount %s', (written, value, type) => {
    expect(read(`It was ${written}, they say.`)).toEqual([`${written} = ${value} (${type})`])
  })

  it('tells a year from a count', () => {
    expect(read('In 1812 about 1500 soldiers left, before the 1814 talks.')).toEqual([
      '1812 = 1812 (Date)',
      '1500 = 1500 (Quantity)',
      '1814 = 1814 (Date)',
    ])
  })

  it('tells a year from the number of a section or a form', () => {
    const text = 'Since 2005, §§ 1302, 1326 and 1328(a) and Form 1040 apply, as in 2011.'
    expect(read(text).filter((value) => value.endsWith('(Date)'))).toEqual([
      '2005 = 2005 (Date)',
      '2011 = 2011 (Date)',
    ])
  })

  it('does not guess whether an amount shares the scale of the next', () => {
    expect(read('from $5 to $10 million')).toEqual(['$5 = ? (Money)', '$10 million = 10000000 USD (Money)'])
  })

  it('gives two spellings of a date one name', () => {
    const names = findValues('On 16 April 1965, or April 16, 1965.').map(({ name }) => name)
    expect(names).toEqual(['1965-04-16', '1965-04-16'])
  })

  it.each([
    'No one may march there.',
    '3. It is so.[12]',
    'See p. 14 and Figure 2 of version 1.2.3.',
    'They took Route 66 and won 3-1 at 10:30.',
    'COVID-19 and IL-2 are at https://example.org/2020/05/17.',
    'A dose of 1,5 mg.',
  ])('finds none in %s', (text) => {
    expect(read(text)).toEqual([])
  })

  it('gives only numbers that can be read, in order and without overlaps', () => {
    const piece = fc.constantFrom(
      ...'1|20|1990|,|.|-|–|/| | |$|m|%|May|a|one|hundred|million|and|BC|s'.split('|'),
    )
    fc.assert(
      fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
        const mentions = findValues(pieces.join(''))
        const edges = mentions.flatMap(({ start, end }) => [start, end])
        expect(edges).toEqual(edges.toSorted((a, b) => a - b))
        expect(mentions.map(({ value }) => value).join()).not.toMatch(/NaN|undefined/)
      }),
      { seed: 1, numRuns: 500 },
    )
  })
})

it('does not take a later amount’s scale for one that has its own unit', () => {
  expect(read('Sales rose 8% to $61 million.')).toEqual([
    '8% = 8 % (Quantity)',
    '$61 million = 61000000 USD (Money)',
  ])
})
