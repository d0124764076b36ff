/** Work before the first label: trying readings, the queue with an entailment model, and facts with no seeds. */
import { join } from 'node:path'
import { expect, it, vi } from 'vitest'
import { curate, curateAndRun } from '../../../../main/features/facts/curation.ts'
import { pageOfFacts } from '../../../../main/features/facts/handlers/facts.ts'
import { bootstrap } from '../../../../main/features/facts/round.ts'
import { judgingTasks } from '../../../../main/features/labelling/judging/tasks.ts'
import { liveTasks } from '../../../../main/features/labelling/live/tasks.ts'
import { createReadingsWorkbenchTasks } from '../../../../main/features/labelling/readings/workbench-tasks.ts'
import { readInstance } from '../../../../main/store/corpus/excerpts.ts'
import { isTestPair, trainingPool } from '../../../../main/store/labels/queues.ts'
import { writeSettings } from '../../../../main/store/settings.ts'
import { relation } from '../../../../shared/relations.ts'
import { unwatched } from '../../../support/context.ts'
import { tinyEncoder } from '../../../support/encoder.ts'
import { root, scratchFolder } from '../../../support/files.ts'
import { corpusOf, label, openWorkspace, said, semevalFile, unlabelled } from '../../../support/workspace.ts'

vi.mock('../../../../main/language/encoder/classifier.ts', () => import('../../../support/entailment.ts'))

const wrote = relation.parse({ name: 'wrote', reading: '{head} wrote {tail}' })

it(
  'finds sentences, suggests labels and proposes facts from a reading alone',
  { tags: ['slow'] },
  async () => {
    const workspace = await openWorkspace()
    const { store } = workspace.session
    const project = store.path
    await workspace.invoke('import.run', { paths: [semevalFile(unlabelled(corpusOf(40)))], split: 'train' })
    await workspace.invoke('import.run', { paths: [semevalFile(corpusOf(8, 100), 101)], split: 'test' })
    await workspace.invoke('relations.update', { name: 'wrote', relation: wrote })
    const readText = (pairId: number) => readInstance(store, pairId).text

    // The preview finds a synonym in the passive too. The test labels give it no score, and no test text is read.
    const { previewReadings } = createReadingsWorkbenchTasks(() => store)
    const preview = (labels: number) =>
      previewReadings({
        project,
        revisions: { corpus: 0, labels, facts: 0 },
        relation: wrote,
        savedName: 'wrote',
      })
    expect(preview(0).preview).toMatchObject({ read: 40, found: 20, score: null })
    expect(preview(0).toJudge.sample.some(({ pairId }) => isTestPair(store, pairId))).toBe(false)

    const live = liveTasks()
    const sync = (judged?: readonly number[]) => live.liveSync({ project, corpusChanged: false, judged })
    expect(await sync()).toMatchObject({ unjudged: 0 })
    const [first] = (await live.liveRank()).entries
    expect([readText(first.pairId), first.suggestion]).toEqual([expect.stringMatching(/wrote|founded/), null])

    const entailment = tinyEncoder()
    writeSettings(store, { entailment })
    expect(await sync()).toMatchObject({ unjudged: 8 })
    const { toJudge, entries } = await live.liveRank()
    expect(entries[0]).toEqual({ pairId: toJudge[0].pairId })
    const { judgeSome } = judgingTasks()
    for (let done = 0; done < toJudge.length;)
      done += (await judgeSome({ project, pairs: toJudge.slice(done) }, unwatched())).length
    expect(await sync(toJudge.map(({ pairId }) => pairId))).toMatchObject({ unjudged: 0 })
    const judged = await live.liveRank()
    expect(judged.toJudge).toEqual([])
    expect(judged.entries.slice(0, 3).map(({ suggestion }) => suggestion?.relationClass)).toContainEqual(
      said('wrote'),
    )

    // Another reading makes every judgement stale.
    await workspace.invoke('relations.update', {
      name: 'wrote',
      relation: { ...wrote, reading: '{tail} was penned by {head}' },
    })
    expect(await sync()).toMatchObject({ unjudged: 8 })

    const listHeads = () =>
      pageOfFacts(store, { relation: 'wrote', status: 'pending', offset: 0, limit: -1 }).map(
        ({ head }) => Number(/\d+/.exec(head)?.[0]) % 4,
      )
    await bootstrap({ project, relation: 'wrote' }, unwatched())
    expect(listHeads()).toEqual(Array(10).fill(1))
    curate(store, { relation: 'wrote', seeds: [{ head: 'Author1', tail: 'Book1' }], rejects: [] })
    await bootstrap({ project, relation: 'wrote' }, unwatched())
    expect(listHeads().slice(0, 9)).toEqual(Array(9).fill(1))

    writeSettings(store, { entailment: 'none' })
    await bootstrap({ project, relation: 'founded' }, unwatched())
    const founded = pageOfFacts(store, { relation: 'founded', status: 'pending', offset: 0, limit: -1 })
    expect(founded.map(({ head }) => head.slice(0, 5))).toEqual(Array(10).fill('Owner'))
    const unseeded = { seeds: [], rejects: [] }
    await expect(curateAndRun(workspace.session, { relation: 'fonuded', ...unseeded })).rejects.toThrow(
      'no seeds',
    )

    const [example] = preview(0).preview.examples
    await label(workspace, example.pairId, said('wrote', example.reversed))
    expect(preview(1).preview.score).toMatchObject({ labels: 1, gold: 1, f1: 100 })
  },
)

it('keeps judging in the background as labels change the shortlists', { tags: ['slow'] }, async () => {
  const workspace = await openWorkspace({ preferencesPath: join(scratchFolder(), 'preferences.json') })
  const { store, live } = workspace.session
  await workspace.invoke('import.run', { paths: [semevalFile(unlabelled(corpusOf(24)))], split: 'train' })
  await workspace.invoke('import.run', { paths: [semevalFile(corpusOf(4, 100), 101)], split: 'test' })
  for (let n = 0; n < 10; n++) await workspace.invoke('relations.add', { name: `sold ${n}` })
  await workspace.invoke('entailment.use', { name: join(root, 'test/fixtures/encoders/deberta-v2') })
  await expect.poll(() => live.status.learning, { timeout: 120_000 }).toBe(false)
  const pool = trainingPool(store, 24)
  expect(await workspace.invoke('label.suggest', { pairId: pool[23] })).not.toBeNull()

  for (const pairId of pool.slice(0, 16)) await label(workspace, pairId, said('sold 9', true))
  await expect
    .poll(() => live.status, { timeout: 120_000 })
    .toMatchObject({ learning: false, unjudged: 0, failure: null, evaluation: { trainPairs: 16 } })
  expect(await workspace.invoke('label.suggest', { pairId: pool[23] })).toMatchObject({
    relationClass: said('sold 9', true),
  })
})
