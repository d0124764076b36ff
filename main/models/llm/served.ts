/** What a server's list of models says: their names, and which model stands behind a name. No text of the project is sent. */
import { z } from 'zod'
import { RelataError } from '../../../shared/errors.ts'
import type { Send } from '../../../shared/llm.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { refuseHopeless, requireEndpoint, sendWithin } from './chat.ts'
import { parseJson } from './reply.ts'

const listingSeconds = 10
/** Some servers give the time of the request as the time at which a model was created. */
const justNowSeconds = 5

const modelList = z.object({
  data: z
    .array(
      z.object({
        id: z.string(),
        /** Ollama's is when the model was last pulled or made. */
        created: z.number().optional().catch(undefined),
        /** llama.cpp's has the model's sizes. */
        meta: z.unknown().optional(),
        /** vLLM's is the model's folder. */
        root: z.unknown().optional(),
      }),
    )
    .nullable(),
})

const requestList = (send: Send, signal: AbortSignal) =>
  sendWithin(listingSeconds, signal, (limit) => send('models', undefined, limit))

export async function listServerModels(input: { endpoint: string }, { openServer, signal }: WorkContext) {
  const endpoint = requireEndpoint(input.endpoint)
  const reply = openServer && (await requestList(openServer(endpoint), signal))
  if (reply) refuseHopeless(reply)
  const list = reply && parseJson(reply.text, modelList)
  if (list) return (list.data ?? []).map(({ id }) => id)
  throw new RelataError(
    'bad-input',
    `The server at ${endpoint.href} gave no list of models: type the model’s name.`,
  )
}

/** A text that changes when the server has another model under a name. Undefined if the server does not say. */
export async function identifyModel(send: Send, name: string, signal: AbortSignal) {
  const started = Date.now() / 1000
  // A server that cannot be reached is reported by the first question that needs it.
  const reply = await requestList(send, signal).catch(() => signal.throwIfAborted())
  const models = (reply && parseJson(reply.text, modelList)?.data) ?? []
  // A server of one model may answer to any name.
  const model =
    models.find(({ id }) => id === name || id === `${name}:latest`) ??
    (models.length === 1 ? models[0] : undefined)
  if (!model) return undefined
  const { id, created = 0, meta, root } = model
  return JSON.stringify([id, meta ?? root ?? (created < started - justNowSeconds ? created : 0)])
}
