import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { basename, join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { formatPercent } from '../../../shared/metrics/semeval.ts'
import { data, hasData, scratchFile, scratchFolder } from '../../support/files.ts'
import { corpusOf, relata, relataJson, semevalFile } from '../../support/workspace.ts'

describe('score', () => {
  it('takes a labelled corpus as its key', async () => {
    const answers = scratchFile('answers.txt', '1\twrote(e1,e2)\r\n2\twrote(e1,e2)\r\n4\tOther')
    const scores = await relataJson('score', semevalFile(corpusOf(4)), answers)
    // One of the two answers is reversed, and one of the three relations has no answer.
    expect(scores).toMatchObject({
      directed: { micro: { precision: 50, recall: expect.closeTo(100 / 3), f1: expect.closeTo(40) } },
      undirected: { macro: { precision: 50, recall: 50, f1: 50 } },
      halfDirected: { macro: { precision: 25, recall: 25, f1: 25 } },
    })
  })
})

describe.skipIf(!hasData)("score on the official scorer's samples", () => {
  const sample = (name: string) => data(`semeval2010-task8/scorer-samples/${name}.txt`)

  it.each([1, 2, 3, 5])('agrees with sample %i to the printed digit', async (number) => {
    const scores = await relataJson(
      'score',
      sample(`answer_key${number}`),
      sample(`proposed_answer${number}`),
    )
    const ours = ['directed', 'undirected', 'halfDirected'].flatMap((direction) =>
      ['micro', 'macro'].flatMap((average) =>
        ['precision', 'recall', 'f1'].map((figure) => formatPercent(scores[direction][average][figure])),
      ),
    )
    const averages = readFileSync(sample(`result_scores${number}`), 'utf8').match(/^P = .*/gm) ?? []
    expect(ours).toEqual(averages.join().match(/[\d.]+(?=%)/g))
  })

  it('refuses sample 4 with its line and cause', async () => {
    const answers = sample('proposed_answer4')
    const { status, stdout, stderr } = await relata(['score', sample('answer_key1'), answers])
    expect([status, stdout]).toEqual([1, ''])
    expect(stderr.replace(answers, 'FILE')).toMatch(/^FILE, line \d+: .+\.\n$/)
  })
})

describe('parse', () => {
  it('writes CoNLL-U', async () => {
    const out = join(scratchFolder(), 'parsed.conllu')
    await relataJson('parse', scratchFile('note.txt', 'She wrote a novel.\r\nIt sold well.'), '--out', out)
    const written = readFileSync(out, 'utf8')
    expect(written.match(/^# text = .*/gm)).toEqual(['# text = She wrote a novel.', '# text = It sold well.'])
    expect(written).toMatch(/^2\twrote\twrite\tVERB\tVBD\t\S+\t0\troot\t/m)
  })
})

describe('download', () => {
  /** A mirror on loopback, which answers 404 where `serve` gives nothing. */
  async function mirror(serve: (name: string) => Buffer | undefined) {
    const requests: string[] = []
    const server = createServer(({ url = '' }, response) => {
      requests.push(url)
      const body = serve(basename(url))
      response.writeHead(body ? 200 : 404).end(body)
    }).listen(0, '127.0.0.1')
    onTestFinished(() => void server.close())
    await once(server, 'listening')
    const home = scratchFolder()
    const env = {
      RELATA_HOME: home,
      RELATA_MIRROR: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    }
    return {
      requests,
      download: () => relata(['download', 'semeval', '--json'], env),
      kept: () =>
        readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()),
    }
  }

  it.each([
    ['a missing file', undefined, 'the server answered 404'],
    ['a file with another checksum', Buffer.from('<html>Sign in</html>'), 'not the expected file'],
  ])('keeps nothing of %s', async (_what, body, cause) => {
    const { download, kept } = await mirror(() => body)
    expect(await download()).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) })
    expect(kept()).toEqual([])
  })

  it.skipIf(!hasData)('fetches SemEval from its pinned commit, once', async () => {
    const { download, requests } = await mirror((name) => readFileSync(data(`semeval2010-task8/${name}`)))
    const { files } = JSON.parse((await download()).stdout)
    expect(files.map((path: string) => basename(path))).toEqual(['TRAIN_FILE.TXT', 'TEST_FILE_FULL.TXT'])
    expect((await download()).status).toBe(0)
    expect(requests).toEqual(Array(2).fill(expect.stringMatching(/\/[0-9a-f]{40}\//)))
  })
})
