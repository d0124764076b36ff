/** Keeps a model's results in the user's cache, a line for each, so that stopped work resumes without asking again. */
import { hash } from 'node:crypto'
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { z } from 'zod'
import { cachePath } from '../../language/cache.ts'
import type { Question } from './chat.ts'
import { parseJson, result, type Result } from './reply.ts'

const line = z.tuple([z.string(), result])

const digest = (value: unknown) => hash('sha256', JSON.stringify(value)).slice(0, 32)

export interface AnswerCache {
  get(question: Question): Result | undefined
  set(question: Question, result: Result): void
}

/** A later line replaces an earlier one for the same question. With `fresh`, earlier lines are not read. */
export function openCache(
  endpoint: URL,
  name: string,
  identity: string,
  { fresh }: { fresh: boolean },
): AnswerCache {
  const path = cachePath('answers', `${digest([endpoint.href, name, identity])}.jsonl`)
  const lines = fresh || !existsSync(path) ? [] : readFileSync(path, 'utf8').split('\n')
  const results = new Map(lines.map((text) => parseJson(text, line)).filter((entry) => entry !== undefined))
  return {
    get: (question) => results.get(digest(question)),
    set(question, given) {
      const key = digest(question)
      results.set(key, given)
      mkdirSync(dirname(path), { recursive: true })
      // A detail may quote the user's text. The break comes first, so that a line cut by a crash spoils no other.
      appendFileSync(path, `\n${JSON.stringify([key, 'cause' in given ? { ...given, detail: '' } : given])}`)
    },
  }
}
