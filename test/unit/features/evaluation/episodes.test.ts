import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { exportProject } from '../../../../main/features/corpus/export/export.ts'
import { chooseAnswer } from '../../../../main/features/evaluation/episodes/answer.ts'
import { drawFromProject, listEpisodePairs } from '../../../../main/features/evaluation/episodes/draw.ts'
import { drawEpisodes } from '../../../../main/features/evaluation/episodes/sampler.ts'
import { episodesTasks } from '../../../../main/features/evaluation/episodes/tasks.ts'
import { setSeal } from '../../../../main/features/evaluation/experiments/sealing.ts'
import { listEpisodesSections } from '../../../../main/features/evaluation/report/episodes.ts'
import { readSealed } from '../../../../main/store/labels/gold.ts'
import { Store } from '../../../../main/store/store.ts'
import { episodeDesign } from '../../../../shared/episodes.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { said, semevalFile, type Line } from '../../../support/workspace.ts'
import { context, projectOf } from './project.ts'

const { runEpisodes, exportEpisodes, scoreEpisodeAnswers } = episodesTasks
const design = episodeDesign.parse({ ways: 3, shots: 2, queries: 2, episodes: 20 })
const verbs = ['wrote', 'founded', 'painted', 'sold']

function makeProject(wording = (verb: string) => verb) {
  const lines = Array.from({ length: 80 }, (_, n): Line => {
    const verb = verbs[n % verbs.length]
    return n % 3 === 0
      ? [`<e1>Thing ${n}</e1> , which <e2>Name ${n}</e2> ${wording(verb)} .`, `${verb}(e2,e1)`]
      : [`<e1>Name ${n}</e1> ${wording(verb)} <e2>Thing ${n}</e2> .`, `${verb}(e1,e2)`]
  })
  return projectOf({
    paths: [semevalFile([...lines, ['<e1>A</e1> and <e2>B</e2>.', 'Other']])],
    split: 'test',
  })
}

function readRows(project: string) {
  using store = new Store(project)
  return listEpisodesSections(store).map(({ rows }) => rows)
}

describe('drawing episodes', () => {
  it('never uses a sentence twice, although the relations share theirs', () => {
    const relations = verbs.map((verb) =>
      Array.from({ length: 14 }, (_, n) => ({ verb, sentences: [String(n)] })),
    )
    const episodes = drawEpisodes(relations, design)
    for (const { support, queries } of episodes) {
      const items = [...support.flat(), ...queries.map(({ item }) => item)]
      expect(new Set(items.flatMap(({ sentences }) => sentences)).size).toBe(12)
      for (const { item, answer } of queries)
        expect(support[answer].map(({ verb }) => verb)).toEqual([item.verb, item.verb])
    }
    expect(new Set(episodes.map(({ queries }) => queries[0].answer)).size).toBe(3)
    expect(drawEpisodes(relations, design)).toEqual(episodes)
    expect(drawEpisodes(relations, { ...design, seed: 2 })).not.toEqual(episodes)
    expect(() => drawEpisodes(relations, { ...design, shots: 3 })).toThrow('share so many sentences')
  })

  it('leaves sealed pairs out, and refuses more ways than there are relations', async () => {
    const project = await makeProject()
    setSeal({ project, share: 0.4 })
    using store = new Store(project)
    const sealed = new Set(readSealed(store).map(({ pairId }) => pairId))
    expect(sealed.size).toBeGreaterThan(10)
    const drawn = drawFromProject(store, design).episodes.flatMap(listEpisodePairs)
    expect(drawn.filter(({ pairId }) => sealed.has(pairId))).toEqual([])
    expect(() => drawFromProject(store, { ...design, ways: 5 })).toThrow('has 4 such relations')
  })
})

describe('answering episodes', () => {
  it('uses a query’s direction only if the model has it for every relation', () => {
    const classes = [said('a'), said('a', true), said('b'), said('b', true)]
    expect(chooseAnswer(['a', 'b'], classes, [0.6, 0.1, 0.1, 0.2], true)).toBe(1)
    expect(chooseAnswer(['a', 'b'], classes.slice(0, 3), [0.3, 0.3, 0.4], true)).toBe(0)
  })

  it('learns from the support set, and from nothing else', { tags: ['slow'] }, async () => {
    const [telling, silent] = [await makeProject(), await makeProject(() => 'saw')]
    for (const project of [telling, silent])
      await runEpisodes({ project, design, model: 'live', settings: {} }, context)
    expect(readRows(telling)[0][0][2]).toBeGreaterThan(70)
    expect(readRows(silent)[0][0][2]).toBeLessThan(45)
    const ask = (model: string) => runEpisodes({ project: telling, design, model, settings: {} }, context)
    await expect(ask('rules')).rejects.toThrow('not fitted on a support set')
    await expect(ask('entailment')).rejects.toThrow('withhold')
  })

  it('scores another system on a written file, and carries the result through an export', async () => {
    const project = await makeProject()
    const path = join(scratchFolder(), 'episodes.json')
    await exportEpisodes({ project, design, path }, context)
    interface Sentence {
      tokens: string[]
      h: [string, string, number[][]]
    }
    const questions = JSON.parse(readFileSync(path, 'utf8')) as {
      meta_train: Sentence[][]
      meta_test: Sentence
    }[]
    expect(questions).toHaveLength(120)
    for (const { meta_test: query } of questions) expect(query.tokens[query.h[2][0][0]]).toBe('Name')
    const findVerb = ({ tokens }: Sentence) => tokens.find((token) => verbs.includes(token))
    const right = questions.map((each) =>
      each.meta_train.findIndex(([one]) => findVerb(one) === findVerb(each.meta_test)),
    )
    const score = (answers: number[]) =>
      scoreEpisodeAnswers({
        project,
        episodes: path,
        answers: scratchFile('rival.json', JSON.stringify(answers)),
      })

    // Half of the episodes are all right, and half all wrong.
    await score(right.map((answer, index) => (index < 60 ? answer : (answer + 1) % 3)))
    const margin = (1.96 * 50) / Math.sqrt(19)
    expect(readRows(project)).toEqual([
      [['1', 'rival', 50, expect.closeTo(50 - margin), expect.closeTo(50 + margin)]],
    ])
    await expect(score(right.slice(1))).rejects.toThrow('119 answers')
    await expect(score(right.with(4, 3))).rejects.toThrow('answer 5 is "3"')

    const exported = join(scratchFolder(), 'exported.jsonl')
    await exportProject({ project, format: 'relata', path: exported }, context)
    const copy = await projectOf({ paths: [exported] })
    expect(readRows(copy)).toEqual(readRows(project))

    setSeal({ project, share: 0.2 })
    await expect(score(right)).rejects.toThrow('have changed since')
  })
})
