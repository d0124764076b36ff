import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, it } from 'vitest'
import { scratchFile, scratchFolder } from '../../support/files.ts'
import {
  contentsAt,
  corpusOf,
  newProjectPath,
  relata,
  relataJson,
  semevalFile,
  semevalText,
  unlabelled,
} from '../../support/workspace.ts'

const folder = scratchFolder()
const project = join(folder, 'my books', 'é 1.relata')
const out = (name: string) => join(folder, name)
const testLines = corpusOf(12, 60)
const counts = {
  documents: 72,
  sentences: 72,
  mentions: 144,
  pairs: 72,
  labels: 72,
  impliedNegatives: 0,
  assertions: 0,
}
const broken = scratchFile('broken.txt', `${semevalText(corpusOf(2, 90))}3\t"No <e1>tail</e1>."\nOther\n`)
const seeds = scratchFile('seeds.tsv', '\uFEFFAuthor0\tBook0\r\n\r\nauthor4 \tBOOK4')

let imported: object
let trained: { run: number; fingerprint: string; scores: object }
let bootstrapped: { facts: object[]; patterns: object[] }

beforeAll(async () => {
  await relataJson('import', project, semevalFile(corpusOf(60)), '--split', 'train')
  imported = await relataJson('import', project, semevalFile(testLines, 8001), '--split', 'test')
  trained = await relataJson('train', project, '--model', 'live', '--set', 'cost=1.5', '--seed', '7')
  const rejects = scratchFile('rejects.tsv', 'Author8\tBook8\n')
  const verdicts = ['--seeds', seeds, '--rejects', rejects, '--method', 'dipre']
  bootstrapped = await relataJson('bootstrap', project, '--relation', 'penned', ...verdicts, '--limit', '3')
}, 120_000)

describe('import and stats', () => {
  it('print the counts, as JSON or as a table', async () => {
    expect(imported).toMatchObject({ ...counts, facts: 0 })
    expect(await relataJson('stats', project)).toEqual({ ...counts, facts: 18, statedFacts: 54 })
    expect((await relata(['stats', project])).stdout).toMatch(/^mentions +144$/m)
  })

  it('list a broken record and bring the rest in', async () => {
    const { status, stdout, stderr } = await relata(['import', newProjectPath(), broken, '--json'])
    expect([status, JSON.parse(stdout).labels]).toEqual([0, 2])
    expect(stderr).toContain(`${broken}, line 9: `)
  })

  it('leave no project behind when the first import is refused', async () => {
    const path = newProjectPath()
    expect((await relata(['import', path, broken, '--strict'])).status).toBe(1)
    expect(existsSync(path)).toBe(false)
  })
})

describe('train and predict', () => {
  it('report a run and its scores', () => {
    const perfect = { precision: 100, recall: 100, f1: 100 }
    const averages = { micro: perfect, macro: perfect }
    expect(trained).toMatchObject({
      run: 1,
      seconds: expect.any(Number),
      settings: { cost: 1.5 },
      scores: { directed: averages, undirected: averages, halfDirected: averages },
    })
  })

  it('replay the queue in the same way for the same seed', { tags: ['slow'] }, async () => {
    const replay = async (order: string, seed: string) => {
      const options = ['--model', 'live', '--labels', '12', '--order', order, '--seed', seed]
      const { fingerprint, scores, curve } = await relataJson('train', project, ...options)
      return { fingerprint, scores, curve }
    }
    const smart = await replay('smart', '1')
    expect(smart.curve).toMatchObject([{ labels: 10 }, { labels: 12, scores: smart.scores }])
    expect(await replay('smart', '1')).toEqual(smart)
    expect((await replay('random', '1')).fingerprint).not.toBe(smart.fingerprint)
  })

  it("answer with the file's own ids and spelling", async () => {
    const file = semevalFile(unlabelled(testLines), 8001)
    await relataJson(
      'predict',
      project,
      file,
      '--run',
      '1',
      '--format',
      'answers',
      '--out',
      out('answers.txt'),
    )
    expect(readFileSync(out('answers.txt'), 'utf8')).toBe(
      testLines.map(([, label], index) => `${8001 + index}\t${label}\n`).join(''),
    )
  })
})

describe('bootstrap', () => {
  it('creates the relation, and lists pending facts and patterns', () => {
    expect(bootstrapped.facts).toMatchObject(
      [12, 16, 20].map((n) => ({ head: `Author${n}`, tail: `Book${n}`, confidence: expect.closeTo(0.6) })),
    )
    expect(bootstrapped.patterns).toMatchObject([{ pattern: 'HEAD wrote TAIL', support: 2, rejected: 1 }])
  })
})

describe('export', () => {
  it('keeps labels, facts, patterns and runs in the relata format', async () => {
    const copy = newProjectPath()
    expect(
      await relataJson('export', project, '--format', 'relata', '--out', out('all.jsonl')),
    ).toMatchObject({
      losses: [],
    })
    await relataJson('import', copy, out('all.jsonl'))
    const contents = contentsAt(copy)
    expect(contents).toEqual(contentsAt(project))
    expect(contents.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['fact', 'pattern', 'run']))
  })

  it('says what another format cannot hold', async () => {
    const { status, stderr } = await relata([
      'export',
      project,
      '--format',
      'semeval',
      '--out',
      out('all.txt'),
    ])
    expect([status, stderr]).toEqual([0, expect.stringMatching(/facts[^]*/)])
    expect(stderr).toContain('trained runs')
    expect(readFileSync(out('all.txt'), 'utf8')).toContain('8001\t"<e1>Author60</e1> wrote <e2>Book60</e2>."')
  })
})

describe('a failure is one sentence, and leaves the project as it was', () => {
  const latin = scratchFile(
    'latin.txt',
    Buffer.from(semevalText([...corpusOf(1), ['[Zoë] met [Al].']]), 'latin1'),
  )
  const halfSeeds = scratchFile('half.tsv', 'Author0\tBook0\nAuthor4 Book4\n')

  it.each([
    [
      '--strict',
      ['import', project, semevalFile(corpusOf(2, 80)), broken, '--strict'],
      `${broken}, line 9: `,
    ],
    ['a wrong encoding', ['import', project, latin], `${latin}, line 5: the text is not valid UTF-8`],
    ['swapped arguments', ['import', broken, project], `${broken} is not a Relata project`],
    ['an unknown format', ['export', project, '--format', 'doc', '--out', out('x')], 'no format "doc"'],
    [
      'an export onto the project',
      ['export', project, '--format', 'csv', '--out', project],
      'it is a project',
    ],
    ['an unknown setting', ['train', project, '--model', 'live', '--set', 'c=1'], 'no setting "c"'],
    ['too many labels', ['train', project, '--model', 'live', '--labels', '61'], 'has 60 labelled pairs'],
    ['an unknown run', ['predict', project, broken, '--run', '99', '--out', out('x')], 'no run 99'],
    [
      'a broken seed',
      ['bootstrap', project, '--relation', 'new', '--seeds', halfSeeds],
      `${halfSeeds}, line 2: `,
    ],
    ['rejects but no seed', ['bootstrap', project, '--relation', 'new', '--rejects', seeds], 'no seeds'],
  ])('for %s', async (_what, args, cause) => {
    const before = contentsAt(project)
    const { status, stdout, stderr } = await relata([...args, '--json'])
    expect({ status, stdout, stderr }).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^.+\.\n$/),
    })
    expect(stderr).toContain(cause)
    expect(contentsAt(project)).toEqual(before)
  })
})
