/** Gets a result for each question, from the cache or the server, and stops when the server seems to be of no use. */
import { RelataError } from '../../../shared/errors.ts'
import { describeUnanswered, type UnansweredPairs } from '../../../shared/llm.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { plural } from '../../../shared/text.ts'
import { openCache, type AnswerCache } from './cache.ts'
import { createChat, requireEndpoint, type Question } from './chat.ts'
import type { Result } from './reply.ts'
import { identifyModel } from './served.ts'
import type { LlmSettings } from './settings.ts'

/**
 * How many failures in a row end the work. All but time-outs are counted in distinct texts, since a model that refuses
 * one sentence refuses all its pairs.
 */
const patience = { timeOuts: 3, textsAtFirst: 8, texts: 25 }

const notCached = () =>
  new RelataError(
    'not-found',
    'This needs answers that the language model has not given on this computer, and scoring never asks for any: train the run again.',
  )

/** `identity` is what the server last said of the model. It holds until the server says otherwise. */
export function createAsker(settings: LlmSettings, identity: string) {
  const endpoint = requireEndpoint(settings.endpoint)
  const chat = createChat(settings)
  const unanswered: UnansweredPairs = { refused: 0, timedOut: 0, unreadable: 0, failed: 0 }
  const failing = { texts: new Set<string>(), timeOuts: 0 }
  let answered = 0
  let opening: Promise<AnswerCache> | undefined

  async function openAnswers(context: WorkContext | undefined): Promise<AnswerCache> {
    if (context?.openServer)
      identity =
        (await identifyModel(context.openServer(endpoint), settings.name, context.signal)) ?? identity
    return openCache(endpoint, settings.name, identity, { fresh: !settings.reuseAnswers })
  }

  function count(result: Result, text: string): void {
    if ('answer' in result) {
      answered++
      failing.texts.clear()
      failing.timeOuts = 0
      return
    }
    unanswered[result.cause]++
    failing.texts.add(text)
    if (result.cause === 'timedOut') failing.timeOuts++
  }

  function stopIfFailing(last: Result): void {
    const mostTexts = answered > 0 ? patience.texts : patience.textsAtFirst
    if ('cause' in last && (failing.timeOuts >= patience.timeOuts || failing.texts.size >= mostTexts))
      throw new RelataError(
        'bad-input',
        `Stopped, because ${settings.name} gave ${describeUnanswered(unanswered)}. The last time, ${last.detail}.`,
      )
  }

  /** Without `openServer` in the context, nothing is sent. With it, a question that went unanswered is asked again. */
  async function ask(question: Question, text: string, context: WorkContext | undefined): Promise<Result> {
    const cache = await (opening ??= openAnswers(context))
    const kept = cache.get(question)
    if (kept && ('answer' in kept || !context?.openServer)) {
      count(kept, text)
      return kept
    }
    if (!context?.openServer) throw notCached()
    const result = await chat(context.openServer(endpoint), question, context)
    cache.set(question, result)
    count(result, text)
    stopIfFailing(result)
    return result
  }

  return {
    ask,
    getIdentity: () => identity,
    getUnanswered: (): UnansweredPairs | undefined =>
      Object.values(unanswered).some(Boolean) ? { ...unanswered } : undefined,
    describeProgress: () => `Asking ${settings.name}: ${plural(answered, 'pair')} answered`,
  }
}
