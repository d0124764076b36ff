import { z } from 'zod'

/** A trained run, as the facts that it found cite it. They outlive it, so this says what it was. */
export const runPattern = z.object({
  kind: z.literal('run'),
  run: z.int(),
  model: z.string(),
  /** When it was trained, in ISO 8601. */
  at: z.string(),
})
export type RunPattern = z.infer<typeof runPattern>

export const spellRun = ({ run, model, at }: RunPattern): string =>
  `run ${run} (${model}, ${at.slice(0, 10)})`
