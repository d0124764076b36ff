/**
 * A language model behind an OpenAI-compatible server, as a relation model. It learns in context: each pair's prompt
 * has the relations that its types allow, and the nearest training labels. Fitting only keeps those, and sends nothing.
 */
import { z } from 'zod'
import { RelataError } from '../../../shared/errors.ts'
import { llmModel } from '../../../shared/llm.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { classKey, relation } from '../../../shared/relations.ts'
import { pause } from '../../math/pacing.ts'
import type { Checkpoints, Instance, Learner, Model } from '../learner.ts'
import { orDamaged } from '../loading.ts'
import { createAsker } from './asker.ts'
import { requireEndpoint } from './chat.ts'
import { indexDemonstrations, keepDemonstrations } from './nearest.ts'
import { buildMessages, demonstration, fitsTypes, listChoices } from './prompt.ts'
import { llmSettings, type LlmSettings } from './settings.ts'

const format = 'relata-llm-1'
const savedModel = z.object({
  format: z.literal(format),
  settings: llmSettings,
  /** Which model the server had under the name, as far as it said. The run's answers are cached by it. */
  identity: z.string().default(''),
  relations: z.array(relation),
  demonstrations: z.array(demonstration),
})

/** The answer always has over half the weight. Its likelihood only ranks it among the model's other answers. */
const weighAnswer = (likelihood = 0.5) => 0.51 + 0.48 * likelihood

function buildModel(saved: z.infer<typeof savedModel>, checkpoints?: Checkpoints): Model {
  const { settings, relations, demonstrations } = saved
  const choices = listChoices(relations)
  const findNearest = indexDemonstrations(demonstrations, settings.examples)
  const { ask, getIdentity, getUnanswered, describeProgress } = createAsker(settings, saved.identity)

  async function predictPair(pair: Instance, context: WorkContext | undefined): Promise<Float32Array> {
    const possible = choices.filter((choice) => fitsTypes(choice, pair))
    if (possible.length === 1)
      return Float32Array.from(choices, (choice) => Number(possible.includes(choice)))
    const keys = new Set(possible.map(({ relationClass }) => classKey(relationClass)))
    const nearest = findNearest(pair, ({ relationClass }) => keys.has(classKey(relationClass)))
    const answers = possible.map(({ answer }) => answer)
    const result = await ask(
      { messages: buildMessages(pair, possible, nearest), answers },
      pair.text,
      context,
    )
    if ('cause' in result) return new Float32Array(choices.length)
    const weight = weighAnswer(result.likelihood)
    return Float32Array.from(choices, (choice) =>
      choice.answer === result.answer
        ? weight
        : possible.includes(choice)
          ? (1 - weight) / (possible.length - 1)
          : 0,
    )
  }

  async function predict(instances: readonly Instance[], given?: WorkContext): Promise<Float32Array[]> {
    const rows: Float32Array[] = []
    const waiting = instances.entries()
    const failure = new AbortController()
    const context = given && { ...given, signal: AbortSignal.any([given.signal, failure.signal]) }
    let done = 0
    async function work() {
      for (const [index, pair] of waiting) {
        if (context) await pause(context, { stage: describeProgress(), fraction: done / instances.length })
        rows[index] = await predictPair(pair, context)
        done++
        // The answers are in the cache. An empty checkpoint is enough to list the training as one that can resume.
        checkpoints?.offer('', new Map())
      }
    }
    try {
      await Promise.all(Array.from({ length: settings.parallel }, work))
    } finally {
      failure.abort()
    }
    return rows
  }

  return {
    classes: choices.map(({ relationClass }) => relationClass),
    predict,
    getUnanswered,
    save: () =>
      Buffer.from(
        JSON.stringify({ ...saved, identity: getIdentity(), settings: { ...settings, reuseAnswers: true } }),
      ),
  }
}

export const llm: Learner<LlmSettings> = {
  id: llmModel,
  name: 'Language model',
  summary:
    'Asks a model in Ollama, LM Studio or llama.cpp, with your readings, guidelines and nearest labels in the prompt. It needs no labels.',
  settings: llmSettings,
  written: true,

  async fit(examples, settings, context) {
    if (settings.endpoint === '' || settings.name === '')
      throw new RelataError(
        'bad-input',
        'A language model needs two settings: "endpoint", its server’s address, and "name", the model’s name there.',
      )
    // This connects to nothing, but refuses a server that the user has not allowed.
    context.openServer?.(requireEndpoint(settings.endpoint))
    const relations = (context.relations ?? [])
      .filter(({ removed }) => !removed)
      .map((each) => relation.parse(each))
    if (relations.length === 0)
      throw new RelataError('bad-input', 'The project has no relations to ask about: add one first.')
    await pause(context, { stage: 'Keeping the examples' })
    const demonstrations = settings.examples > 0 ? keepDemonstrations(examples, context.random) : []
    return buildModel({ format, settings, identity: '', relations, demonstrations }, context.checkpoints)
  },

  load: (saved) => orDamaged(() => buildModel(savedModel.parse(JSON.parse(new TextDecoder().decode(saved))))),
}
