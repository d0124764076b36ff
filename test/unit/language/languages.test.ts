import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { detectLanguage } from '../../../main/language/detection.ts'
import { segmentWords } from '../../../main/language/segmenter.ts'
import { splitSentences } from '../../../main/language/sentences.ts'
import { slice } from '../../../shared/text.ts'
import { data, hasData } from '../../support/files.ts'

test.each([
  [
    'de',
    'Sie kam am 3. Mai 1901 an.|Er lebte im 19. Jahrhundert, z. B. in Wien bzw. Graz.|Dr. Adler sah Ludwig XIV. Hof.',
  ],
  ['de', 'Es kostet ca. 5 Mio. Euro, vgl. Abb. 3.|Die Zahl ist hoch, die Not auch.|„Wirklich?“|Ja.'],
  ['de', 'Der Satz ist hier\numbrochen und endet.|Der nächste folgt.'],
  ['fr', 'M. Dupont est né en 1950.|Il a vu J. R. Martin !|Et Mme Roux.'],
  [
    'de',
    'Sie gewann bei den 36. Internationalen Festspielen.|1998 wurde sie internationalen Lesern bekannt.',
  ],
  ['fr', '« Nous partons. »|Anne a répondu.'],
  ['es', 'El acuerdo con EE. UU. se firmará.|Es nuevo.'],
  ['zh', '作家H.P.洛夫克拉夫特生于美国。|他写小说。'],
  ['ru', 'А. С. Пушкин жил в г. Москве.|Он писал стихи.'],
  ['zh', '鲁迅生于绍兴。|他写了《呐喊》！|“真的吗？”|后来，他去了\n北京。'],
])('%s sentences: %s', (language, marked) => {
  const text = marked.replaceAll('|', language === 'zh' ? '' : ' ')
  expect(splitSentences(text, [], language).map((span) => slice(text, span))).toEqual(marked.split('|'))
})

test.each([
  ['zh', '我们喜欢北京。', '我们|喜欢|北京|。'],
  ['fr', 'Il quitte l’Italie.', 'Il|quitte|l|’|Italie|.'],
])('%s words: %s', (language, text, words) => {
  expect(segmentWords(text, language).map((span) => slice(text, span))).toEqual(words.split('|'))
})

test('sentences and words cover all but the white space, however long the text', () => {
  const part = fc.constantFrom('Wort', ' ', ' ', '. ', '3. ', '\n', '北京', '。', '’', '😀', 'x'.repeat(900))
  const bare = (text: string) => text.replace(/\s/g, '')
  fc.assert(
    fc.property(fc.array(part, { maxLength: 150, size: 'max' }), (parts) => {
      const text = parts.join('')
      for (const spans of [splitSentences(text, [], 'de'), segmentWords(text, 'de')])
        expect(bare(spans.map((span) => slice(text, span)).join(''))).toBe(bare(text))
    }),
    { seed: 1, numRuns: 40 },
  )
})

test.each([
  [
    'de',
    'Die Autorin wurde in Wien geboren und zog später nach Berlin, wo sie ihren ersten Roman schrieb, der sich gut verkaufte.',
  ],
  [
    'fr',
    'Elle est née à Lyon, puis elle a vécu dans une petite ville où elle a écrit son premier roman, qui fut un grand succès.',
  ],
  ['zh', '鲁迅生于绍兴，后来去了北京，并在那里写了 Call to Arms 和许多短篇小说。'],
  [
    'de',
    'Er schrieb Gone with the Wind und The Old Man and the Sea, bevor er mit seiner Frau aus der Stadt in ein kleines Dorf zog.',
  ],
  ['en', 'Lidocaine caused asystole in a patient who was given a single bolus.'],
  [undefined, 'Gabriel García Márquez, Cien Años de Soledad; Hans Müller, Der Zauberberg; Ann Reed'],
  [
    undefined,
    'aspirina lidocaine cisplatin naloxone clonidine heparin morphine nicotine warfarin digoxin insulin',
  ],
])('the language is %s: %s', (language, text) => {
  expect(detectLanguage(text)).toBe(language)
})

test('a long text is detected as surely as a short one', () => {
  const text =
    'Sie wurde in einer kleinen Stadt geboren und zog später fort, weil sie dort nicht schreiben konnte. '
  expect(detectLanguage(text.repeat(30))).toBe('de')
})

test.skipIf(!hasData).each([
  ['de', 'multi-crossre/german-literature', ' '],
  ['zh', 'multi-crossre/chinese-literature', ''],
  ['en', 'crossre/science', ' '],
])('every stretch of real text is detected as %s, whatever was expected', (language, name, space) => {
  const lines = readFileSync(data(`${name}-dev.json`), 'utf8')
    .trim()
    .split('\n')
  const text = lines.flatMap((line) => JSON.parse(line).sentence).join(space)
  const stretches = text.match(/.{2000}/gs)!.slice(0, 15)
  for (const expected of ['en', 'nl'])
    expect(new Set(stretches.map((stretch) => detectLanguage(stretch, expected)))).toEqual(
      new Set([language]),
    )
})
