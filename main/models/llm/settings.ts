import { z } from 'zod'
import { endpointAdvice, parseEndpoint } from '../../../shared/llm.ts'
import { advanced } from '../learner.ts'

export const llmSettings = z.strictObject({
  endpoint: z
    .string()
    .max(2000)
    .refine((given) => given === '' || parseEndpoint(given) !== undefined, endpointAdvice)
    .default('')
    .describe('The address of an OpenAI-compatible server, such as http://localhost:11434/v1 for Ollama.'),
  name: z.string().trim().max(1000).default('').describe('The name by which the server knows the model.'),
  examples: z
    .int()
    .min(0)
    .max(100)
    .default(6)
    .describe('How many of the nearest training labels the prompt shows. With 0, it shows none.'),
  timeout: z
    .number()
    .positive()
    .max(3600)
    .default(120)
    .describe('How many seconds to wait for one answer.')
    .meta(advanced),
  parallel: z
    .int()
    .min(1)
    .max(32)
    .default(1)
    .describe('How many pairs to ask about at a time.')
    .meta(advanced),
  maxTokens: z
    .int()
    .min(16)
    .max(100_000)
    .default(1000)
    .describe('The most tokens that one answer may take. A model that thinks aloud may need more.')
    .meta(advanced),
  reuseAnswers: z
    .boolean()
    .default(true)
    .describe('Reuse earlier answers to the same prompts. Turn this off to ask about every pair afresh.')
    .meta(advanced),
})
export type LlmSettings = z.output<typeof llmSettings>
