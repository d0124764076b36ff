import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { measureAgreement } from '../../../../main/features/campaigns/agreement.ts'
import { handOut } from '../../../../main/features/campaigns/hand-out.ts'
import { writeSpanTable } from '../../../../main/features/campaigns/tables.ts'
import { addMarking } from '../../../../main/store/campaigns/markings.ts'
import { countChecks } from '../../../../main/store/entities/checks.ts'
import {
  listCheckedTestSentences,
  readTaggingExamples,
} from '../../../../main/store/entities/tagging-examples.ts'
import { listTestSentences, listTrainingSentences } from '../../../../main/store/labels/sentence-queue.ts'
import { voteOnMentions } from '../../../../shared/markings.ts'
import { context, copyProject, imported } from '../../../support/campaigns.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { checkNext } from '../../../support/team.ts'
import { contentsOf } from '../../../support/workspace.ts'

const at = (text: string, words: RegExp, type: string) => {
  const { index, 0: found } = words.exec(text)!
  return { start: index, end: index + found.length, type }
}
const drug = (text: string) => at(text, /zolam\d+/, 'Drug')
const truth = (text: string) => [drug(text), at(text, /fever/, 'Illness')]

async function campaign() {
  const documents = Array.from({ length: 30 }, (_, n) => {
    const texts = [`We gave zolam${n} for a high fever.`, `Then zolam${n + 100} cured the high fever.`]
    const sentences = texts.map((text, second) => {
      const start = second ? texts[0]!.length + 1 : 0
      return { start, end: start + text.length, analysed: true }
    })
    return {
      kind: 'document',
      document: { text: texts.join(' '), pairing: 'raw', sentences, mentions: [], pairs: [] },
    }
  })
  const entityTypes = [{ name: 'Drug', guideline: 'Any medicine.' }, { name: 'Illness' }]
  const records = [
    { format: 'relata', version: 2 },
    { kind: 'settings', settings: {}, entityTypes },
    ...documents,
  ]
  const project = await imported({
    paths: [scratchFile('notes.jsonl', records.map((each) => JSON.stringify(each)).join('\n'))],
  })
  const share = (annotator: string, sentences: number, overlap: number) =>
    handOut(
      { project: project.store.path, path: join(scratchFolder(), 'share'), annotator, sentences, overlap },
      context,
    )
  return { ...project, share }
}

it('hands out blind sentences, of which the agreed ones become checked and the others are settled', async () => {
  const { workspace, store, share, merge } = await campaign()
  const nextTests = listTestSentences(store, 3)
  const [ann, ben, cy] = [await share('Ann', 15, 10), await share('Ben', 10, 10), await share('Cy', 10, 10)]
  expect([ann, ben]).toMatchObject([
    { sentences: 15, overlapTests: 2, overlapToLabel: 10 },
    { overlapToLabel: 0 },
  ])
  expect(readFileSync(ann.path, 'utf8')).toContain('Any medicine.')
  expect(listTestSentences(store, 99).length + listTrainingSentences(store, 99).length).toBe(45)

  const seen = checkNext(ann.path, 99, truth)
  expect(seen.map(({ blind, mentions, before, after }) => [blind, mentions, before + after !== ''])).toEqual(
    Array(15).fill([true, [], true]),
  )
  // Ben gives two sentences' illness other boundaries, and Cy gives the first of those another type.
  const odd = checkNext(ben.path, 2, (text) => [drug(text), at(text, /high fever/, 'Illness')]).map(
    ({ text }) => text,
  )
  checkNext(ben.path, 99, truth)
  checkNext(cy.path, 99, (text) => (text === odd[0] ? [drug(text), at(text, /fever/, 'Drug')] : truth(text)))

  expect(merge(ann.path)).toMatchObject({ item: 'sentence', added: 15, disagreements: 0 })
  expect(countChecks(store)).toMatchObject({ training: 12, test: 3 })
  const afterAnn = contentsOf(store)
  expect(merge(ben.path)).toMatchObject({ added: 10, disagreements: 2 })
  expect(countChecks(store).training).toBeLessThan(12)
  expect(readTaggingExamples(store)).toHaveLength(countChecks(store).training)
  await workspace.invoke('history.undo', {})
  expect(contentsOf(store)).toEqual(afterAnn)
  for (const { path } of [ben, cy]) merge(path)
  expect(merge(ann.path)).toMatchObject({ added: 0, unchanged: 15 })

  // Each two compare 40 mentions. Of the 120, the first odd sentence has 6 without a twin, and the second 4.
  const { spans } = measureAgreement(store)
  expect(spans).toMatchObject({ sentences: 10, agreed: 8, mentions: 120, disagreements: 2 })
  expect([spans!.exact, spans!.boundaries]).toEqual([
    expect.closeTo(11000 / 120),
    expect.closeTo(11200 / 120),
  ])
  expect(spans!.types).toMatchObject([
    { type: 'Drug', mentions: 62, boundaries: expect.closeTo(6100 / 62) },
    { mentions: 58 },
  ])
  expect(await writeSpanTable(store, join(scratchFolder(), 'spans.csv'))).toMatchObject({ rows: 22 })
  expect(measureAgreement((await copyProject(store)).store).spans).toEqual(spans)

  expect(await workspace.invoke('team.majority', { items: 'sentences' })).toEqual({ settled: 1, ties: 1 })
  const { sentenceId, text } = (await workspace.invoke('team.sentences', { limit: 1 })).items[0]!
  await workspace.invoke('team.settleSentence', { sentenceId, mentions: truth(text) })
  expect(measureAgreement(store).spans).toEqual({ ...spans, disagreements: 0 })
  expect(listCheckedTestSentences(store).map(({ id, mentions }) => [id, mentions.length])).toEqual(
    nextTests.toSorted((a, b) => a - b).map((id) => [id, 2]),
  )
})

it('asks the lead for the overlap blind, before or after the merge', async () => {
  const { store, share, merge } = await campaign()
  const { path } = await share('Ann', 4, 2)
  checkNext(path, 99, truth)
  const first = checkNext(store.path, 1, truth)
  merge(path)
  const seen = [...first, ...checkNext(store.path, 2, (text) => [drug(text)])]
  expect(seen.map(({ independent, mentions }) => independent && mentions)).toEqual([[], [], undefined])
  expect(measureAgreement(store).spans).toMatchObject({
    annotators: ['Ann', 'me'],
    agreed: 1,
    disagreements: 1,
  })
})

it('leaves a span’s cell empty for an annotator who was not asked for its type', async () => {
  const { store } = await campaign()
  const mentions = [{ start: 8, end: 14, type: 'Drug' }]
  for (const marking of [
    { annotator: 'Ann', types: ['Drug'], mentions },
    { annotator: 'Ben', types: ['Illness'], mentions: [] },
    { annotator: 'Cy', types: ['Drug'], mentions: [] },
  ])
    addMarking(store, 1, { ...marking, at: '', mergedAt: '' })
  const { path } = await writeSpanTable(store, join(scratchFolder(), 'spans.csv'))
  expect(readFileSync(path, 'utf8')).toContain('zolam0,Drug,,(none)')
})

it('calls it a tie when one of two annotators marked a mention', () => {
  const marking = (annotator: string, ...starts: number[]) => ({
    annotator,
    types: ['Drug'],
    mentions: starts.map((start) => ({ start, end: start + 2, type: 'Drug' })),
  })
  expect(voteOnMentions([marking('a', 0, 5), marking('b', 0)]).isTied).toBe(true)
  expect(voteOnMentions([marking('a', 0, 5), marking('b', 0), marking('c')])).toMatchObject({
    isTied: false,
    mentions: [{ start: 0 }],
  })
})
