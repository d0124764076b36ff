import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, vi } from 'vitest'
import { estimateTraining } from '../../../main/features/training/estimate.ts'
import { predictFile } from '../../../main/features/training/predict.ts'
import { replayQueue } from '../../../main/features/training/replay.ts'
import { buildRequest } from '../../../main/features/training/request.ts'
import { train } from '../../../main/features/training/train.ts'
import { readGold } from '../../../main/store/labels/gold.ts'
import { writeSettings } from '../../../main/store/settings.ts'
import { unwatched } from '../../support/context.ts'
import { curieDocument } from '../../support/documents.ts'
import { scratchFile, scratchFolder } from '../../support/files.ts'
import { corpusOf, openWorkspace, semevalFile, unlabelled, type Line } from '../../support/workspace.ts'

vi.mock('../../../main/language/encoder/classifier.ts', () => import('../../support/entailment.ts'))

it('trains, scores and predicts with no training label, by the project’s entailment model', async () => {
  const workspace = await openWorkspace()
  await workspace.invoke('relations.add', {
    name: 'wrote',
    reading: '{head} wrote {tail}\n{tail} was penned by {head}',
  })
  await workspace.invoke('import.run', { paths: [semevalFile(corpusOf(12))], split: 'test' })
  const { store } = workspace.session
  const request = (model: string) => buildRequest(store, { model, settings: {}, seed: 1 })
  await expect(train(request('live'), unwatched())).rejects.toThrow(/no labelled pair/)

  store.transaction(() => writeSettings(store, { entailment: 'two' }))
  for (const model of ['entailment', 'live']) {
    expect(await estimateTraining(request(model), unwatched())).toEqual({ seconds: expect.any(Number) })
    const run = await train(request(model), unwatched())
    expect(run).toMatchObject({
      trainPairs: 0,
      testPairs: 12,
      calibrated: false,
      settings: { entailment: 'two' },
    })
    expect(run.scores?.directed.micro.f1).toBe(100)

    const path = join(scratchFolder(), 'answers.txt')
    const file = semevalFile(unlabelled(corpusOf(2, 40)))
    await predictFile({ project: store.path, runId: run.id, file, format: 'answers', path }, unwatched())
    expect(readFileSync(path, 'utf8')).toMatch(/^1\twrote\(e1,e2\)\s+2\twrote\(e2,e1\)\s*$/)
  }
})

it('replays the queue by the judgements, where the readings’ words mislead', async () => {
  const workspace = await openWorkspace()
  await workspace.invoke('relations.add', { name: 'wrote', reading: '{head} wrote {tail}' })
  const lines = Array.from({ length: 30 }, (_, n): Line =>
    n === 17 ? ['[Ann] wrote [Odes].', 'wrote(e1,e2)'] : [`[Bo] nearly wrote [Ode${n}].`, 'Other'],
  )
  await workspace.invoke('import.run', { paths: [semevalFile(lines)], split: 'train' })
  const { store } = workspace.session
  async function findFirst(entailment: string) {
    const replay = { labels: 1, order: 'smart', seed: 1, encoder: 'none', entailment } as const
    const [{ relationClasses }] = await replayQueue(store, readGold(store), replay, unwatched())
    return relationClasses[0].relation
  }
  expect([await findFirst('none'), await findFirst('two')]).toEqual([null, 'wrote'])
})

it('judges documents as a model, and refuses to add judgements to the live model of documents', async () => {
  const workspace = await openWorkspace()
  await workspace.invoke('relations.add', { name: 'P19', reading: '{head} was born in {tail}' })
  const text = JSON.stringify([curieDocument])
  await workspace.invoke('import.run', { paths: [scratchFile('a.json', text)], split: 'train' })
  const other = text.replaceAll('Curie', 'Noether').replaceAll('Warsaw', 'Lodz')
  await workspace.invoke('import.run', { paths: [scratchFile('b.json', other)], split: 'test' })
  const { store } = workspace.session
  store.transaction(() => writeSettings(store, { entailment: 'two' }))
  const request = (model: string, settings = {}) => buildRequest(store, { model, settings, seed: 1 })

  expect((await estimateTraining(request('entailment'), unwatched()))?.seconds).toBeGreaterThan(0)
  const judged = await train(request('entailment'), unwatched())
  expect(judged.scores?.directed.micro).toMatchObject({ precision: 100, recall: 50 })
  expect(await train(request('live'), unwatched())).toMatchObject({ settings: { entailment: 'none' } })
  for (const work of [estimateTraining, train])
    await expect(work(request('live', { entailment: 'two' }), unwatched())).rejects.toThrow(
      'takes no judgements',
    )
})
