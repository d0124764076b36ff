/** Press releases, business news and contracts, through the extractor of a new project. */
import { expect, it } from 'vitest'
import { splitSentences } from '../../../main/language/sentences.ts'
import { parse } from '../../../main/language/syntax/index.ts'
import { tokenise } from '../../../main/language/tokens.ts'
import { createExtractor, defaultDefinition } from '../../../main/models/extractor/extractor.ts'
import { markDocument } from '../../../main/models/extractor/mark.ts'
import { slice } from '../../../shared/text.ts'

/** Gives "words: Type" for each name, and "words > name" for each mention that is linked to another. */
async function mark(document: string): Promise<string[]> {
  const sentences = splitSentences(document).map((span) => {
    const text = slice(document, span)
    return { text, tokens: parse(text, tokenise(text)), markup: [], opensParagraph: false }
  })
  return (await markDocument(createExtractor(defaultDefinition), sentences)).flatMap((mentions, at) =>
    mentions.map(
      ({ name, type, ...span }) => slice(sentences[at].text, span) + (name ? ` > ${name}` : `: ${type}`),
    ),
  )
}

it('links defined terms to the parties, and marks nothing in a definition', async () => {
  expect(
    await mark(
      'Orrin Systems, Inc., a firm of Nevada ("Orrin" or the "Company"), hires Maria Gonzalez ("Employee"). ' +
        'The Company shall pay Employee. The Company Secretary shall sign for Orrin.',
    ),
  ).toEqual([
    'Orrin Systems, Inc.: Organisation',
    'Nevada: Place',
    'Maria Gonzalez: Person',
    'The Company > Orrin Systems, Inc.',
    'Employee > Maria Gonzalez',
    'Orrin > Orrin Systems, Inc.',
  ])
})

it('takes a title in brackets for no defined term', async () => {
  expect(await mark('Leo Tolstoy ("War and Peace") wrote much. War and Peace is long.')).toEqual([
    'Leo Tolstoy: Person',
    'War and Peace: Work',
    'War and Peace: Work',
  ])
})

it('takes “The Company” for no name, though nothing defines it', async () => {
  expect(await mark('Orrin Robotics, Inc. reported results. The Company is based in Boston.')).toContain(
    'The Company > Orrin Robotics, Inc.',
  )
})

it('keeps a headline’s verb and a stock ticker out of the names', async () => {
  expect(
    await mark(
      'Calder Systems Buys Finchley Data\n\nCalder Systems, Inc. (NYSE: CLDR) has acquired Finchley Data Ltd.',
    ),
  ).toEqual([
    'Calder Systems > Calder Systems, Inc.',
    'Finchley Data > Finchley Data Ltd.',
    'Calder Systems, Inc.: Organisation',
    'Finchley Data Ltd.: Organisation',
  ])
})

it('knows a firm by its ending, and by a short name that is also a word or a place', async () => {
  expect(
    await mark(
      'Granite Peak Capital, L.P. bought Apex Mining Co. from Fernwood Bancorp. Apex is small. Karen Liu works at Granite Peak.',
    ),
  ).toEqual([
    'Granite Peak Capital, L.P.: Organisation',
    'Apex Mining Co.: Organisation',
    'Fernwood Bancorp: Organisation',
    'Apex > Apex Mining Co.',
    'Karen Liu: Person',
    'Granite Peak > Granite Peak Capital, L.P.',
  ])
  expect(await mark('General Motors Corp. cut jobs. General interest was low.')).toHaveLength(1)
})

it('leaves “the company” alone where it may be the topic or a firm named in passing', async () => {
  const mentions = await mark(
    'Orrin Inc. hired Ann Reed. Reed worked at Apex Ltd. before. The company is small.',
  )
  expect(mentions.filter((mention) => mention.startsWith('The company'))).toEqual([])
})
