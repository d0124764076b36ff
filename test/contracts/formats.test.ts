/** What every format of the catalogue must do. A writer's `holds` list decides what is asked of it. */
import fc from 'fast-check'
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { detectFormat, formats } from '../../main/formats/catalogue.ts'
import { documentsOf, surfaceOf } from '../../main/formats/common/items.ts'
import { featureNames, type Feature } from '../../main/formats/common/losses.ts'
import type { Format } from '../../main/formats/format.ts'
import { corpusItem, type CorpusItem, type DocumentRecord } from '../../shared/corpus.ts'
import { RelataError } from '../../shared/errors.ts'
import { probes } from '../support/features.ts'
import { data, hasData, scratchFile, scratchFolder } from '../support/files.ts'
import { asItems, readCorpus, statementsOf, writeCorpus } from '../support/formats.ts'

const features = Object.keys(featureNames) as Feature[]
const holds = (format: Format, feature: Feature) => format.holds?.includes(feature) ?? false
const named = (list: readonly Format[]) => list.map((format) => [format.id, format] as const)

/** Answers are scored, not imported. */
const writers = formats.filter(({ write }) => write)
const reimportable = writers.filter(({ id }) => id !== 'answers')

/** Writes a corpus, and reads it back as whatever it is detected to be. */
async function roundTrip(format: Format, corpus: CorpusItem[]): Promise<CorpusItem[]> {
  const { files } = await writeCorpus(format, corpus)
  const results = await Promise.all(files.map((file) => readCorpus(file)))
  for (const result of results) {
    expect(result.problems).toEqual([])
    if (format.read) expect(result.format).toBe(format.id)
  }
  return results.flatMap(({ items }) => items.map((item) => corpusItem.parse(item)))
}

test('ids are unique, and every writer declares what it holds', () => {
  expect(new Set(formats.map(({ id }) => id)).size).toBe(formats.length)
  expect(writers.filter((format) => !format.holds).map(({ id }) => id)).toEqual([])
})

describe.each(named(reimportable))('%s keeps', (_, format) => {
  test.each(features.filter((feature) => holds(format, feature)))('%s', async (feature) => {
    const { corpus, view } = probes[feature]
    expect(view(await roundTrip(format, corpus))).toEqual(view(corpus))
  })
})

describe.each(named(writers))('%s', (_, format) => {
  /** A detail goes unmentioned where the thing that it belongs to is reported, and the other way round. */
  const reportedAs = (feature: Feature): Feature[] => [
    feature,
    ...(['documents', 'facts'] as const).filter((whole) => !holds(format, whole)),
  ]

  test('reports every feature that it does not hold, and none that it does', async () => {
    for (const feature of features) {
      const reported = Object.keys((await writeCorpus(format, probes[feature].corpus)).losses)
      if (holds(format, feature) || (feature === 'repeats' && holds(format, 'loneMentions'))) {
        expect(reported).not.toContain(featureNames[feature])
      } else {
        expect(
          reportedAs(feature).some((name) => reported.some((what) => what.startsWith(featureNames[name]))),
          feature,
        ).toBe(true)
      }
    }
  })

  test('writes an empty project and loses nothing', async () => {
    expect((await writeCorpus(format, [])).losses).toEqual({})
  })
})

const word = fc.constantFrom(
  'tea',
  'Zoë',
  'e\u0301te\u0301',
  '🦉',
  '👩‍👩‍👧',
  '𝒳y',
  'שלום',
  '\u200Fكتاب',
  '東京',
  '"so"',
  '=1+2',
  'a,b;c',
  '<b>',
)
const gap = fc.constantFrom(' ', '  ', '\r\n', '\n', '\t', '\u00A0')
const phrase = fc
  .array(fc.tuple(word, gap), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.flat().join('').trimEnd())

/** One or two sentences in awkward scripts, with a labelled pair that may cross them, nest or run backwards. */
const awkwardDocument = fc
  .record({
    phrases: fc.tuple(phrase, phrase, phrase, phrase, phrase),
    gap,
    divided: fc.boolean(),
    nested: fc.boolean(),
    backwards: fc.boolean(),
    reversed: fc.boolean(),
  })
  .map(({ phrases, gap, divided, nested, backwards, reversed }): DocumentRecord => {
    const text = phrases.join(gap)
    const spanOf = (from: number, to: number) => ({
      start: phrases.slice(0, from).join(gap).length + (from > 0 ? gap.length : 0),
      end: phrases.slice(0, to).join(gap).length,
    })
    return {
      text,
      pairing: 'given',
      sentences: divided ? [spanOf(0, 3), spanOf(3, 5)] : [spanOf(0, 5)],
      mentions: [spanOf(1, 2), nested ? spanOf(1, 3) : spanOf(3, 4)].map((span) => ({
        spans: [span],
        type: 'Thing',
      })),
      pairs: [{ e1: backwards ? 1 : 0, e2: backwards ? 0 : 1, labels: [{ relation: 'likes', reversed }] }],
    }
  })

/** Formats of tokens or lines respace a text. */
const unspaced = (texts: string[]) => texts.map((text) => text.replace(/\s/g, '')).sort()
const surfacesOf = (items: CorpusItem[]) =>
  [...documentsOf(items)].flatMap(({ text, mentions }) => mentions.map((mention) => surfaceOf(text, mention)))

describe.each(named(reimportable.filter((format) => holds(format, 'documents'))))('%s', (_, format) => {
  test('keeps offsets under emoji, combining marks, CRLF and right-to-left text', async () => {
    const property = fc.asyncProperty(
      fc.array(awkwardDocument, { minLength: 1, maxLength: 3 }),
      async (documents) => {
        const corpus = asItems(...documents)
        const found = await roundTrip(format, corpus)
        expect(unspaced(surfacesOf(found))).toEqual(unspaced(surfacesOf(corpus)))
        if (holds(format, 'relations'))
          expect(unspaced(statementsOf(found))).toEqual(unspaced(statementsOf(corpus)))
      },
    )
    await fc.assert(property, { numRuns: 40 })
  })
})

describe.each(named(formats.filter(({ read }) => read)))('%s', (_, format) => {
  test('names a file that is missing', async () => {
    const path = `${scratchFolder()}/missing${format.extensions[0]}`
    await expect(readCorpus(path, { format })).rejects.toThrow(path)
  })

  test('refuses bytes that are no text, naming the file', async () => {
    const path = scratchFile(`noise${format.extensions[0]}`, Uint8Array.of(0xc3, 0x28, 0xff, 0x81))
    const error: unknown = await readCorpus(path, { format }).catch((thrown: unknown) => thrown)
    expect(error).toBeInstanceOf(RelataError)
    expect(String(error)).toContain(path)
  })
})

describe.skipIf(!hasData)("other tools' own files", () => {
  const table = hasData ? readFileSync(data('formats/expected.tsv'), 'utf8') : ''
  const samples = table
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'))
    .map(([file = '', ...counts]) => ({
      file,
      id: file.replace(/(-tsv)?\/.*/, ''),
      counts: counts.slice(0, 3).map(Number),
    }))
    .filter(({ id }) => formats.some((format) => format.id === id))

  test.each(samples)('$file is detected and gives its counts', async ({ file, id, counts }) => {
    const path = data(`formats/${file}`)
    expect((await detectFormat(path)).id).toBe(id)
    const { documents, problems } = await readCorpus(path)
    const total = (count: (document: DocumentRecord) => number) =>
      documents.reduce((sum, document) => sum + count(document), 0)
    // The table counts the source's records, so a pair with two labels is one.
    const relations = total(
      ({ pairs, assertions = [] }) =>
        pairs.filter(({ labels }) => labels.length > 0).length + assertions.length,
    )
    expect(problems).toEqual([])
    expect([documents.length, total(({ mentions }) => mentions.length), relations]).toEqual(counts)
  })
})
