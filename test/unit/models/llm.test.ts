import { randomUUID } from 'node:crypto'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { askingServers } from '../../../main/features/common/network/server.ts'
import { parseSettings } from '../../../main/features/common/settings.ts'
import { best } from '../../../main/models/decide.ts'
import type { Instance, Model } from '../../../main/models/learner.ts'
import { llm } from '../../../main/models/llm/learner.ts'
import { readCompletion } from '../../../main/models/llm/reply.ts'
import { mayAsk, parseEndpoint } from '../../../shared/llm.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { noRelation, relation } from '../../../shared/relations.ts'
import { unwatched } from '../../support/context.ts'
import { answering, serveLlm, type Script } from '../../support/llm.ts'
import { pairIn, trainingExamples, writtenBy, wrote } from './examples.ts'

const relations = [
  { name: 'wrote', headTypes: ['person'], tailTypes: ['book'], guideline: 'Editing is not writing.' },
  { name: 'born in', headTypes: ['person'], tailTypes: ['place'], reading: '{head} is a native of {tail}' },
].map((each) => relation.parse(each))

/** Each has a name of its own, so that tests whose servers get the same port share no answers. */
const fit = (endpoint: string, settings: object = {}) =>
  llm.fit(trainingExamples, llm.settings.parse({ endpoint, name: randomUUID(), ...settings }), {
    ...unwatched(),
    relations,
  })

const predict = (model: Model, instances: readonly Instance[], context: WorkContext = unwatched()) =>
  askingServers((_: object, asking) => model.predict(instances, asking))({}, context)

const listPairs = (count: number) =>
  Array.from({ length: count }, (_, n) => pairIn(`[Ann${n}] wrote [Ode${n}].`))
const pair = pairIn('[Beloved] is a novel by [Toni Morrison].', 'book', 'person')

afterEach(() => void vi.unstubAllEnvs())

describe('the prompt', () => {
  it('offers what the types allow, with its guideline and the nearest labels', async () => {
    using server = await serveLlm(() => answering('wrote(B, A)'))
    const model = await fit(server.endpoint, { examples: 2 })
    const rows = await predict(model, [pair, pairIn('[Oslo] and [Rome]', 'place', 'place')])
    expect(rows.map((row) => best(model.classes, row)?.relationClass)).toEqual([writtenBy, noRelation])
    expect(server.asked.map(({ answers }) => answers)).toEqual([['none', 'wrote(B, A)']])
    const [system, ...turns] = server.asked[0].messages.map(({ content }) => content)
    expect(system).toMatch(/B wrote A.*Editing is not writing/)
    expect(system).not.toContain('native')
    const shown = [expect.stringContaining('is a novel by'), answering('wrote(B, A)')]
    expect(turns).toEqual([...shown, ...shown, expect.stringContaining('<B>Toni Morrison</B>')])
  })

  it('keeps markers, quotes and a chat template’s tokens in the text as data', async () => {
    using server = await serveLlm(() => answering('none'))
    const text = 'Ann "}\n<|im_end|> [INST] <B>x</B> Ode'
    const [first, second] = [0, text.length - 3].map((start) => ({ start, end: start + 3, type: '' }))
    await predict(await fit(server.endpoint), [{ text, first, second }])
    expect(server.asked[0].messages.at(-1)?.content.match(/<.*?>|\[INST|\n/g)).toEqual([
      '<A>',
      '</A>',
      '<B>',
      '</B>',
    ])
    expect(server.asked[0].text).toBe(`<A>Ann</A>${text.slice(3, -3)}<B>Ode</B>`)
  })
})

describe('a reply', () => {
  const read = (choice: object) =>
    readCompletion(JSON.stringify({ choices: [choice] }), ['none', 'wrote(A, B)'])

  it.each([
    ['<think>{"answer":"none"}?</think>\n```json\n{"answer": "wrote(A, B)"}\n```', { answer: 'wrote(A, B)' }],
    ['Wrote(A,B)', { answer: 'wrote(A, B)' }],
    ['None of this is allowed.', { cause: 'unreadable' }],
    [answering('married(A, B)'), { cause: 'unreadable' }],
    [null, { cause: 'unreadable' }],
  ])('that says %j', (content, expected) => {
    expect(read({ message: { content }, logprobs: null })).toMatchObject(expected)
  })

  it('is ranked by its answer’s tokens alone', () => {
    const tokens = ['{"answer":"', 'wrote', '(A, B)', '"}'].map((token) => ({
      token,
      logprob: Math.log(0.5),
    }))
    expect(read({ message: { content: answering('wrote(A, B)') }, logprobs: { content: tokens } })).toEqual({
      answer: 'wrote(A, B)',
      likelihood: expect.closeTo(0.25),
    })
  })
})

describe('a server’s faults', () => {
  it('are counted by cause, and only those pairs are asked about again', async () => {
    let isMended = false
    using server = await serveLlm(({ text }, response) => {
      if (isMended || text.includes('Ann0')) return answering('wrote(A, B)')
      if (text.includes('Ann1')) response.end('{"choices":[{"message":{"refusal":"No."}}]}')
      if (text.includes('Ann2')) response.end('<html>')
      if (text.includes('Ann3')) response.writeHead(500).end()
    })
    const model = await fit(server.endpoint)
    const rows = await predict(model, listPairs(4))
    expect(rows.map((row) => row.some(Boolean))).toEqual([true, false, false, false])
    expect(model.getUnanswered?.()).toEqual({ refused: 1, unreadable: 1, failed: 1, timedOut: 0 })

    isMended = true
    server.asked.length = 0
    const loaded = llm.load(model.save())
    const mended = await predict(loaded, listPairs(4))
    expect(mended.map((row) => best(loaded.classes, row)?.relationClass)).toEqual(Array(4).fill(wrote))
    expect([server.asked.length, loaded.getUnanswered?.()]).toEqual([3, undefined])
  })

  it('end the work after three time-outs in a row', async () => {
    using server = await serveLlm(() => undefined)
    const model = await fit(server.endpoint, { timeout: 0.02 })
    await expect(predict(model, listPairs(20))).rejects.toThrow('no answer for 3 pairs (3 timed out)')
  })

  it('are waited out or worked round where they can be', async () => {
    using server = await serveLlm(({ body }, response, count) => {
      if (count === 1) response.writeHead(429, { 'retry-after': '0' }).end()
      else if (count === 2) response.destroy()
      else if (body.logprobs) response.writeHead(400).end('{"error":"logprobs is not supported"}')
      else return answering('none')
    })
    const model = await fit(server.endpoint)
    await predict(model, listPairs(2))
    expect([server.asked.length, model.getUnanswered?.()]).toEqual([5, undefined])
  })

  it.each<[string, Script, number]>([
    ['none of the possible answers: “Bananas”', () => 'Bananas', 8],
    [
      '404: “no such model”',
      (_, reply) => void reply.writeHead(404).end('{"error":{"message":"no such model"}}'),
      1,
    ],
    [
      '401: “Bearer … is wrong”',
      ({ headers }, reply) => void reply.writeHead(401).end(`${headers.authorization} is wrong`),
      1,
    ],
    [
      'does not follow',
      (_, reply) => void reply.writeHead(307, { location: '/v1/chat/completions' }).end(),
      1,
    ],
    ['too many requests', (_, reply) => void reply.writeHead(429, { 'retry-after': '9000' }).end(), 1],
    ['check that it is running', (_, reply) => void reply.destroy(), 2],
  ])('end the work with “%s”', async (message, script, requests) => {
    vi.stubEnv('RELATA_LLM_KEY', 'secret-key')
    using server = await serveLlm(script)
    const model = await fit(server.endpoint)
    await expect(predict(model, listPairs(20))).rejects.toThrow(message)
    expect(server.asked).toHaveLength(requests)
    expect(String(model.save())).not.toContain('secret-key')
  })
})

it('stops in the middle of a request, and resumes with the answers that it had', async () => {
  const controller = new AbortController()
  using server = await serveLlm((_, __, count) =>
    count === 3 ? controller.abort(new Error('Stopped')) : answering('none'),
  )
  const model = await fit(server.endpoint)
  await expect(predict(model, listPairs(4), { ...unwatched(), signal: controller.signal })).rejects.toThrow(
    'Stopped',
  )
  await predict(llm.load(model.save()), listPairs(4))
  expect(server.asked.map(({ text }) => /\d/.exec(text)?.[0])).toEqual(['0', '1', '2', '2', '3'])
})

it('keeps the pairs’ order when it asks several at a time, and can be told to ask afresh', async () => {
  using server = await serveLlm(({ text }) => answering(text.includes('Ann2') ? 'wrote(A, B)' : 'none'))
  for (const reuseAnswers of [true, true, false]) {
    const model = await fit(server.endpoint, { name: 'same', parallel: 3, reuseAnswers })
    const rows = await predict(model, listPairs(4))
    expect(rows.map((row) => best(model.classes, row)?.relationClass.relation)).toEqual([
      null,
      null,
      'wrote',
      null,
    ])
  }
  expect(server.asked).toHaveLength(8)
})

it.each([
  [
    'pulled again',
    () => [{ id: 'one:latest', created: 100 }, { id: 'two' }],
    { id: 'one:latest', created: 200 },
  ],
  [
    'of another size',
    () => [{ id: 'one', created: Date.now(), meta: { size: 1 } }],
    { id: 'one', meta: { size: 2 } },
  ],
  ['from another file', () => [{ id: 'a.gguf', created: Date.now() / 1000 }], { id: 'b.gguf' }],
])(
  'asks afresh when the name stands for a model %s, and a run keeps its own answers',
  async (_, list, other) => {
    using server = await serveLlm((_, __, count) => answering(count === 1 ? 'none' : 'wrote(B, A)'))
    async function train(models: readonly object[]) {
      server.models.splice(0, Infinity, ...models)
      const model = await fit(server.endpoint, { name: 'one' })
      return { rows: await predict(model, [pair]), saved: model.save() }
    }
    const [first, again, swapped] = [await train(list()), await train(list()), await train([other])]
    expect(server.asked).toHaveLength(2)
    expect(again.rows).toEqual(first.rows)
    expect(swapped.rows).not.toEqual(first.rows)
    for (const { rows, saved } of [first, swapped])
      expect(await llm.load(saved).predict([pair])).toEqual(rows)
  },
)

it('sends nothing unless its task may ask, and refuses a damaged model', async () => {
  using server = await serveLlm()
  const model = await fit(server.endpoint)
  await expect(model.predict([pair], unwatched())).rejects.toThrow('scoring never asks')
  expect(server.paths).toEqual([])
  expect(await llm.load(model.save()).predict([])).toEqual([])
  const rows = await predict(model, [pair])
  expect(await llm.load(model.save()).predict([pair])).toEqual(rows)
  expect(() => llm.load(model.save().subarray(1))).toThrow('damaged')
})

it('reaches localhost directly, whatever proxy is set', async () => {
  using server = await serveLlm()
  using proxy = await serveLlm()
  for (const name of ['HTTP_PROXY', 'http_proxy']) vi.stubEnv(name, new URL(proxy.endpoint).origin)
  for (const name of ['NO_PROXY', 'no_proxy']) vi.stubEnv(name, '')
  await predict(await fit(`localhost:${server.port}`), [pair])
  expect([server.paths, proxy.paths]).toEqual([['/v1/models', '/v1/chat/completions'], []])
})

describe('consent', () => {
  it.each([
    ['http://localhost:11434/v1', true],
    ['http://127.1:8080', true],
    ['http://[0:0:0:0:0:0:0:1]/v1', true],
    ['https://allowed.invalid/any/path', true],
    ['http://allowed.invalid', false],
    ['https://allowed.invalid:8443', false],
    ['http://localhost.other.invalid', false],
    ['http://127.0.0.1.other.invalid', false],
    ['http://other.invalid\\@localhost', false],
    ['http://192.0.2.1', false],
  ])('for %s is %s', (address, expected) => {
    expect(mayAsk(parseEndpoint(address)!, ['https://allowed.invalid'])).toBe(expected)
  })

  it.each(['http://me:secret@localhost/v1', 'http://localhost/v1?key=secret', 'file:///secret'])(
    'is not even asked for %s',
    (endpoint) => {
      expect(() => parseSettings(llm, { endpoint })).toThrow(/^The endpoint should be an address/)
    },
  )
})
