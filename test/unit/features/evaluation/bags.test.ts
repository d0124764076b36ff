import { describe, expect, it } from 'vitest'
import { scoreBags } from '../../../../main/features/evaluation/bags/score.ts'
import { setSeal } from '../../../../main/features/evaluation/experiments/sealing.ts'
import { readTestGold } from '../../../../main/store/labels/gold.ts'
import { Store } from '../../../../main/store/store.ts'
import { scoreRanking } from '../../../../shared/metrics/held-out.ts'
import { seededRandom } from '../../../../shared/random.ts'
import type { ImportRequest } from '../../../../shared/views/corpus.ts'
import { scratchFile } from '../../../support/files.ts'
import { semevalFile, type Line } from '../../../support/workspace.ts'
import { addRun, answersFile, projectOf } from './project.ts'

describe('a ranking of facts', () => {
  const rank = (facts: [confidence: number, hit: boolean][], ranks: number[]) =>
    scoreRanking(
      [
        ...facts.map(([confidence, hit]) => ({ predictions: [{ confidence, hit }], known: Number(hit) })),
        { predictions: [], known: 1 },
      ],
      ranks,
      100,
      seededRandom(1),
    )

  it('has the trapezoid area from its first point, and no precision beyond its end', () => {
    const { area, best, precisionAt } = rank(
      [
        [0.9, true],
        [0.8, false],
        [0.7, true],
        [0.6, true],
        [0.5, false],
      ],
      [2, 5, 6],
    )
    expect(area.value).toBeCloseTo((100 * ((1 / 2 + 2 / 3) / 2 + (2 / 3 + 3 / 4) / 2)) / 4)
    expect(best).toMatchObject({ threshold: 0.6, f1: 75 })
    expect(precisionAt.map(({ precision }) => precision?.value)).toEqual([50, 60, undefined])
  })

  it('gains nothing from the order of a tie', () => {
    const tied = [true, true, false, false].map((hit): [number, boolean] => [0.5, hit])
    for (const facts of [tied, tied.toReversed()]) {
      const { precisionAt, area, best } = rank(facts, [1, 2])
      expect(precisionAt.map(({ precision }) => precision?.value)).toEqual([50, 50])
      expect(area.value).toBeCloseTo((100 * 1.5 * 0.5) / 3)
      expect(best?.precision).toBe(50)
    }
  })
})

describe('a run by bag', () => {
  /** Forty bags of two sentences, which mention their entities in opposite orders. Those with an even number hold a fact. */
  const lines = Array.from({ length: 40 }, (_, n): Line[] => [
    [`<e1>Author ${n}</e1> and <e2>Book ${n}</e2>.`, n % 2 === 0 ? 'wrote(e1,e2)' : 'Other'],
    [`<e1>Book ${n}</e1> near <e2>Author ${n}</e2>.`, 'Other'],
  ]).flat()
  /** Bags 0 to 9 get their fact from the second sentence, and bags 0 to 3 from the first too. Bag 10 gets it reversed. */
  const answers = Array.from({ length: 40 }, (_, n) => [
    n < 4 ? 'wrote(e1,e2)\t0.5' : n === 10 ? 'wrote(e2,e1)\t0.95' : 'Other\t1',
    n < 10 ? `wrote(e2,e1)\t${0.9 - n / 100}` : 'Other\t1',
  ]).flat()
  const triples = () =>
    scratchFile('base.tsv', [0, 1, 2, 3, 4, 20, 99].map((n) => `author ${n}\twrote\tBook ${n}\n`).join(''))

  async function prepare(given = answers, ...more: ImportRequest[]) {
    const project = await projectOf({ paths: [semevalFile(lines)], split: 'test' }, ...more)
    const { id } = await addRun(project, answersFile(given))
    const score = (options: Partial<Parameters<typeof scoreBags>[0]> = {}) =>
      scoreBags({
        project,
        runId: id,
        knowledge: 'gold',
        pooling: 'max',
        ranks: [1, 4],
        points: 100,
        ...options,
      })
    return { project, score }
  }
  const listPrecisions = ({ ranking }: Awaited<ReturnType<typeof scoreBags>>) =>
    ranking?.precisionAt.map(({ precision }) => precision?.value)

  it('pools the sentences of two entities, and leaves sealed pairs out', async () => {
    const { project, score } = await prepare()
    const highest = await score()
    expect(highest).toMatchObject({
      bags: 40,
      testPairs: 80,
      knownFacts: 20,
      predictedFacts: 11,
      all: { recall: 25 },
    })
    expect(listPrecisions(highest)).toEqual([0, 50])
    expect(listPrecisions(await score({ pooling: 'mean' }))).toEqual([100, 50])

    setSeal({ project, share: 0.3 })
    using store = new Store(project)
    const open = readTestGold(store).test.length
    expect(open).toBeLessThan(80)
    expect((await score()).testPairs).toBe(open)
  })

  it('takes a file of triples, or the imported facts with those of the labels', async () => {
    const { score } = await prepare(answers, { paths: [triples()] })
    const ofFile = await score({ knowledge: { file: triples() } })
    expect(ofFile.knownFacts).toBe(6)
    expect(ofFile.all.precision).toBeCloseTo(500 / 11)
    expect((await score({ knowledge: 'project' })).knownFacts).toBe(22)
    const foreign = scratchFile('other.tsv', 'Author 1\tsold\tBook 1\nAuthor 2\tsold\tBook 2\n')
    await expect(score({ knowledge: { file: foreign } })).rejects.toThrow(/there are 0 in other.tsv.*“sold”/)
  })

  it('does not rank answers that have no confidence', async () => {
    const { score } = await prepare(answers.map((answer) => answer.split('\t')[0]))
    expect(await score()).toMatchObject({
      ranking: null,
      all: { recall: 25 },
      warnings: [expect.stringContaining('no confidences')],
    })
  })
})
