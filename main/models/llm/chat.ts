/** Speaks OpenAI's API to a server. A fault that concerns one pair is a result, and one that concerns all is thrown. */
import { setTimeout as delay } from 'node:timers/promises'
import { RelataError } from '../../../shared/errors.ts'
import { endpointAdvice, parseEndpoint, type Send, type ServerReply } from '../../../shared/llm.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { plural } from '../../../shared/text.ts'
import type { Message } from './prompt.ts'
import { readComplaint, readCompletion, type Result } from './reply.ts'
import type { LlmSettings } from './settings.ts'

export interface Question {
  readonly messages: readonly Message[]
  /** The model must give one of these. */
  readonly answers: readonly string[]
}

/** Too many requests, or a model that is still being loaded. */
const busyStatuses = [429, 503]
const mostWaits = 6
const longestWaitSeconds = 300

export function requireEndpoint(given: string): URL {
  const endpoint = parseEndpoint(given)
  if (endpoint) return endpoint
  throw new RelataError('bad-input', endpointAdvice)
}

/** Throws for a status that no other prompt would change. */
export function refuseHopeless({ status, text }: ServerReply): void {
  const advice =
    status >= 300 && status < 400
      ? 'it redirects to another address, which Relata does not follow; give that address as the endpoint'
      : [401, 402, 403, 407].includes(status)
        ? `${readComplaint(text)}; if it wants a key, put that in the environment variable RELATA_LLM_KEY`
        : [404, 405].includes(status)
          ? `${readComplaint(text)}; check the model’s name, and the endpoint, which usually ends in /v1`
          : undefined
  if (advice) throw new RelataError('bad-input', `The server answered ${status}: ${advice}.`)
}

/** Retry-After is a number of seconds or a date. Without it, each wait is twice the last. */
async function waitForServer(
  { status, retryAfter = '', text }: ServerReply,
  waits: number,
  context: WorkContext,
) {
  const given = /^[\d.]+$/.test(retryAfter)
    ? Number(retryAfter)
    : (Date.parse(retryAfter) - Date.now()) / 1000
  const seconds = Number.isNaN(given) ? 2 ** waits : Math.max(0, Math.ceil(given))
  if (waits >= mostWaits || seconds > longestWaitSeconds)
    throw new RelataError(
      'storage',
      `The server is busy or has had too many requests (${status}: ${readComplaint(text)}); try again later.`,
    )
  context.progress({ stage: `The server is busy: trying again in ${plural(seconds, 'second')}` })
  await delay(1000 * seconds, undefined, { signal: context.signal }).catch(() =>
    context.signal.throwIfAborted(),
  )
}

/** Undefined if the time runs out. */
export async function sendWithin(
  seconds: number,
  signal: AbortSignal,
  send: (signal: AbortSignal) => Promise<ServerReply>,
) {
  const limit = AbortSignal.timeout(Math.ceil(1000 * seconds))
  try {
    return await send(AbortSignal.any([signal, limit]))
  } catch (error) {
    signal.throwIfAborted()
    if (limit.aborted) return undefined
    throw error
  }
}

const buildFormat = (answers: readonly string[]) => ({
  type: 'json_schema',
  json_schema: {
    name: 'relation',
    strict: true,
    schema: {
      type: 'object',
      properties: { answer: { type: 'string', enum: answers } },
      required: ['answer'],
      additionalProperties: false,
    },
  },
})

/** Returns a function that asks one question. It remembers if the server does not take `logprobs`. */
export function createChat({ name, timeout, maxTokens }: LlmSettings) {
  let takesLogprobs = true

  return async (send: Send, { messages, answers }: Question, context: WorkContext): Promise<Result> => {
    let [waits, isRetry] = [0, false]
    for (;;) {
      const logprobs = takesLogprobs
      const body = JSON.stringify({
        model: name,
        messages,
        temperature: 0,
        max_tokens: maxTokens,
        response_format: buildFormat(answers),
        ...(logprobs && { logprobs }),
      })
      const ask = () =>
        sendWithin(timeout, context.signal, (signal) => send('chat/completions', body, signal))
      // A server may close a kept connection just as it is used again, so a broken one gets a second try.
      const reply = await ask().catch(ask)
      if (!reply) return { cause: 'timedOut', detail: `no answer came in ${timeout} s; allow it more time` }
      const { status, text } = reply
      if (status < 300) return readCompletion(text, answers)
      if (logprobs && /logprobs/i.test(text)) {
        takesLogprobs = false
        continue
      }
      refuseHopeless(reply)
      if (busyStatuses.includes(status)) await waitForServer(reply, waits++, context)
      else if (status >= 500 && !isRetry) isRetry = true
      else return { cause: 'failed', detail: `the server answered ${status}: ${readComplaint(text)}` }
    }
  }
}
