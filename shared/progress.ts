export interface Progress {
  /** What is going on, as a short phrase: "Reading train.json". */
  readonly stage: string
  /** From 0 to 1; left out where the end is not known. */
  readonly fraction?: number
}

/** What long work is given, so that it can report and be stopped. */
export interface WorkContext {
  readonly signal: AbortSignal
  readonly progress: (progress: Progress) => void
}
