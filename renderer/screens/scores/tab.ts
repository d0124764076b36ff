import type { ComponentType } from 'react'

/** A view of the Scores screen. The command `scores.VALUE` shows it. */
export interface ScoresTab {
  readonly value: string
  readonly label: string
  /** `runId` is left out for the live model. */
  readonly component: ComponentType<{ readonly runId?: number }>
}
