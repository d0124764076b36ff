/** An OpenAI-compatible server on loopback, whose replies a test scripts. */
import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

export interface Asked {
  readonly headers: IncomingHttpHeaders
  readonly body: Record<string, unknown>
  readonly messages: { role: string; content: string }[]
  /** The marked text of the pair. */
  readonly text: string
  readonly answers: string[]
}

/** Gives the content of the model's message, or nothing if it has written the response itself, or never will. */
export type Script = (asked: Asked, response: ServerResponse, count: number) => string | void

export const answering = (answer: string) => JSON.stringify({ answer })

/** Knows the wordings of `corpusOf`. */
export function answerByWording({ text }: Asked): string {
  if (text.includes(' wrote ')) return answering('wrote(A, B)')
  if (text.includes(' penned ')) return answering('wrote(B, A)')
  return answering(text.includes(' founded ') ? 'founded(A, B)' : 'none')
}

export async function serveLlm(script: Script = answerByWording) {
  const asked: Asked[] = []
  const paths: string[] = []
  const models: object[] = [{ id: 'small' }, { id: 'large' }]
  const server = createServer(async (request, response) => {
    paths.push(request.url ?? '')
    if (request.url === '/v1/models') return response.end(JSON.stringify({ data: models }))
    // A client that has run out of time may hang up before it has sent everything.
    const sent = await text(request).catch(() => undefined)
    if (sent === undefined) return
    const body = JSON.parse(sent)
    const question = {
      headers: request.headers,
      body,
      messages: body.messages,
      text: JSON.parse(body.messages.at(-1).content).text,
      answers: body.response_format.json_schema.schema.properties.answer.enum,
    }
    const content = script(question, response, asked.push(question))
    if (typeof content === 'string') response.end(JSON.stringify({ choices: [{ message: { content } }] }))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  const close = () => server.close().closeAllConnections()
  return {
    endpoint: `http://127.0.0.1:${port}/v1`,
    port,
    asked,
    paths,
    models,
    close,
    [Symbol.dispose]: close,
  }
}
