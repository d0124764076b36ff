/** What every format of the catalogue must do. A writer's `holds` list decides what is asked of it. */
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { formats } from '../../main/formats/catalogue.ts'
import { featureNames, type Feature } from '../../main/formats/common/features.ts'
import type { Format } from '../../main/formats/format.ts'
import { corpusItem, type CorpusItem } from '../../shared/corpus.ts'
import { RelataError } from '../../shared/errors.ts'
import { overlaps } from '../../shared/text.ts'
import { awkwardDocument, surfacesOf, unspaced } from '../support/awkward.ts'
import { probes } from '../support/features.ts'
import { scratchFile, scratchFolder } from '../support/files.ts'
import { asItems, readCorpus, statementsOf, writeCorpus } from '../support/formats.ts'

const features = Object.keys(featureNames) as Feature[]
const holds = (format: Format, feature: Feature) => format.holds?.includes(feature) ?? false
const named = (list: readonly Format[]) => list.map((format) => [format.id, format] as const)

const writers = formats.filter(({ write }) => write)
/** Answers are scored, not imported, and the others are for other programs. */
const reimportable = writers.filter(
  ({ id }) => !['answers', 'facts-jsonl', 'n-triples', 'turtle', 'graphml', 'neo4j'].includes(id),
)
/** Evidence points at pairs, so without the documents it is only quoted. The curation tests read those quotes. */
const restores = (format: Format, feature: Feature) =>
  holds(format, feature) && (feature !== 'evidence' || holds(format, 'documents'))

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
  test.each(features.filter((feature) => restores(format, feature)))('%s', async (feature) => {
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

describe.each(named(reimportable.filter((format) => holds(format, 'documents'))))('%s', (_, format) => {
  test('keeps offsets under emoji, combining marks, CRLF and right-to-left text', async () => {
    // doccano cannot load nested mentions, so its export reports them as lost.
    const documents = awkwardDocument.filter(
      ({ mentions: [first, second] }) =>
        format.id !== 'doccano' || !overlaps(first!.spans[0]!, second!.spans[0]!),
    )
    const property = fc.asyncProperty(fc.array(documents, { minLength: 1, maxLength: 3 }), async (drawn) => {
      const corpus = asItems(...drawn)
      const found = await roundTrip(format, corpus)
      expect(unspaced(surfacesOf(found))).toEqual(unspaced(surfacesOf(corpus)))
      if (holds(format, 'relations'))
        expect(unspaced(statementsOf(found))).toEqual(unspaced(statementsOf(corpus)))
    })
    await fc.assert(property, { numRuns: 25 })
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
