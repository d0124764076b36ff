import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { assertedExamples, assertionsToLearn } from '../../../main/features/training/assertions.ts'
import { openScratch } from '../../../main/features/corpus/import/scratch-project.ts'
import { assertingDocuments, readAsserted } from '../../../main/store/entities/entity-pairs.ts'
import { pairBetween } from '../../../main/store/entities/mention-edits.ts'
import { readGold } from '../../../main/store/labels/gold.ts'
import { nextEventTime, recordSealEvent } from '../../../main/store/labels/seal.ts'
import { slice } from '../../../shared/text.ts'
import { scratchFile, scratchFolder } from '../../support/files.ts'
import { contentsAt, newProjectPath, relataJson, said } from '../../support/workspace.ts'

const context = { signal: new AbortController().signal, progress: () => {} }

/** A PubTator article. Mentions are `[text:Type]`, with the text in lower case as their id. */
function article(id: number, title: string, abstract: string, ...relations: string[]): string {
  const plain = (marked: string) => marked.replace(/\[(.*?):\w+\]/g, '$1')
  const marked = `${title} ${abstract}`
  const mentions = Array.from(marked.matchAll(/\[(.*?):(\w+)\]/g), ({ 1: text, 2: type, index }) => {
    const start = plain(marked.slice(0, index)).length
    return [start, start + text.length, text, type, text.toLowerCase()].join('\t')
  })
  const rows = [...mentions, ...relations.map((relation) => relation.replaceAll(' ', '\t'))]
  return `${id}|t|${plain(title)}\n${id}|a|${plain(abstract)}\n${rows.map((row) => `${id}\t${row}\n`).join('')}\n`
}

const trial = (n: number, ...more: string[]) =>
  article(
    n,
    `[Drug${n}:Chemical] causes [rash${n}:Disease].`,
    `We also saw [fever${n}:Disease]. Nothing else changed in group ${n}. Some had [gout${n}:Disease] before.`,
    `CID drug${n} rash${n}`,
    `CID drug${n} fever${n}`,
    ...more,
  )

const fileOf = (...articles: string[]) => scratchFile('corpus.pubtator', articles.join(''))
const scratchOf = (...articles: string[]) =>
  openScratch({ paths: [fileOf(...articles)], split: 'train' }, context)

describe('a document’s pairs of entities', () => {
  it('are their closest mentions, with what the document asserts of them', async () => {
    using scratch = await scratchOf(
      article(
        1,
        'On [rash:Disease].',
        'We gave [aspirin:Chemical]. Nothing changed. Then came [gout:Disease] and a [Rash:Disease] after [Aspirin:Chemical]. So did [fever:Disease].',
        ...['CID aspirin rash', 'Treats aspirin rash', 'CID aspirin fever', 'CID aspirin unmentioned'],
      ),
      article(2, '[Salt:Chemical] and [thirst:Disease].', 'Nobody has read this one.'),
    )
    const { pairs, unpaired } = readAsserted(scratch.store, assertingDocuments(scratch.store).train)
    const rows = assertedExamples(scratch.store, pairs).map(
      ({ instance: { text, first, second, place }, relationClass }) => [
        `${slice(text, first)} ${slice(text, second)} ${place?.sentencesApart} ${place?.topical.join()}`,
        relationClass,
      ],
    )
    expect(rows).toEqual([
      ['Rash Aspirin 0 true,false', said('CID', true)],
      ['Rash Aspirin 0 true,false', said('Treats', true)],
      ['gout Rash 0 false,true', said(null)],
      ['gout Aspirin 0 false,false', said(null)],
      ['Rash fever 1 true,false', said(null)],
      ['Aspirin fever 1 false,false', said('CID')],
      ['gout fever 1 false,false', said(null)],
    ])
    expect(unpaired.map(({ relationClass }) => relationClass)).toEqual([said('CID')])
  })

  it('bear the relation of a label, where the document asserts nothing of them', async () => {
    using scratch = await scratchOf(
      article(
        1,
        '[Salt:Chemical] brings [thirst:Disease].',
        '[Tea:Chemical] eased [gout:Disease].',
        'CID salt thirst',
      ),
    )
    const { store } = scratch
    const listRelated = () =>
      readAsserted(store, [1])
        .pairs.filter(({ relationClasses }) => relationClasses[0]?.relation)
        .map(({ first, second }) => `${first.text} ${second.text}`)
    expect(listRelated()).toEqual(['Salt thirst'])
    const { pairId } = pairBetween(store, 3, 4)
    store.insert('stored_labels', {
      pair_id: pairId,
      annotator: 'me',
      relation_id: 1,
      reversed: false,
      origin: 'typed',
      adjudicated: false,
      at: '',
    })
    expect(listRelated()).toEqual(['Salt thirst', 'Tea gout'])
  })

  it('are left alone by a replay, or on request', async () => {
    using scratch = await scratchOf(trial(1))
    const learn = (options: object) => assertionsToLearn(scratch.store, readGold(scratch.store), options)
    expect(learn({})).toMatchObject({ assertions: 2, pairs: { length: 6 } })
    expect([learn({ assertions: false }), learn({ replay: {} })]).toEqual([undefined, undefined])
  })

  it('are neither learnt nor tested on once their document is sealed', async () => {
    using scratch = await openScratch({ paths: [fileOf(trial(1))], split: 'test' }, context)
    const { store } = scratch
    expect(assertingDocuments(store)).toEqual({ train: [], dev: [], test: [1] })
    recordSealEvent(store, {
      kind: 'sealed',
      at: nextEventTime(store),
      side: 'test',
      share: 1,
      labelledBefore: 0,
    })
    expect(assertingDocuments(store)).toEqual({ train: [], dev: [], test: [] })
  })

  it('are refused past the limit, before any is made', async () => {
    const crowd = Array.from({ length: 1415 }, (_, n) => `See [d${n}:Disease].`).join(' ')
    using scratch = await scratchOf(article(1, 'A list.', crowd, 'CID d1 d2'))
    expect(() => assertionsToLearn(scratch.store, readGold(scratch.store), {})).toThrow(
      /1,000,405 pairs of entities, and the limit is 1,000,000/,
    )
  })
})

it(
  'trains on assertions, scores by document and predicts across sentences, leaving the corpus as it was',
  { tags: ['slow'] },
  async () => {
    const project = newProjectPath()
    await relataJson(
      'import',
      project,
      fileOf(...Array.from({ length: 12 }, (_, n) => trial(n + 1))),
      '--split',
      'train',
    )
    const stats = await relataJson(
      'import',
      project,
      fileOf(trial(20), trial(21, 'CID drug21 unmentioned')),
      '--split',
      'test',
    )
    const corpus = () => contentsAt(project).filter(({ kind }) => kind !== 'run' && kind !== 'weights')
    const before = corpus()

    const run = await relataJson('train', project, '--model', 'sift')
    expect(run).toMatchObject({ trainPairs: 72, testPairs: 12, settings: { assertions: 24 } })
    expect(run.scores.directed.micro).toMatchObject({ precision: 100, recall: 80 })
    expect(stats).toMatchObject(await relataJson('stats', project))
    expect(corpus()).toEqual(before)

    const out = join(scratchFolder(), 'found.pubtator')
    const unread = fileOf(trial(30).replace(/^.*\tCID\t.*\n/gm, ''))
    await relataJson(
      'predict',
      project,
      unread,
      '--run',
      String(run.run),
      '--format',
      'pubtator',
      '--out',
      out,
    )
    expect(readFileSync(out, 'utf8').trim().split('\n').sort()).toEqual(trial(30).trim().split('\n').sort())
  },
)
