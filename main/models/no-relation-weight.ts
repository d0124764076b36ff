import { z } from 'zod'

export const noRelationWeight = z
  .number()
  .min(0.01)
  .max(100)
  .default(0.5)
  .describe('What a “no relation” label weighs beside any other. Lower favours recall, higher precision.')
