import type { Send } from './llm.ts'

export interface Progress {
  /** What is going on, as a short phrase: "Reading train.json". */
  readonly stage: string
  /** From 0 to 1; left out where the end is not known. */
  readonly fraction?: number
  /** A network's training so far. */
  readonly history?: readonly TrainingPoint[]
}

export interface TrainingPoint {
  /** From 0, with a fraction. */
  readonly epoch: number
  /** The mean since the point before. */
  readonly loss: number
  /** Micro F1 on the development split, or else on held-out training pairs, at the end of an epoch. */
  readonly f1?: number
}

/** What long work is given, so that it can report and be stopped. */
export interface WorkContext {
  readonly signal: AbortSignal
  readonly progress: (progress: Progress) => void
  /** Given only to work that the user started and that may ask a language model. It throws if the server is not allowed. */
  readonly openServer?: (endpoint: URL) => Send
}
