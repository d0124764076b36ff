import type { Verdict } from '../../shared/relations.ts'

export interface Decision {
  readonly verdict: Verdict
  /** The model's probability for it, from 0 to 1. Ruling out its rivals does not raise it. */
  readonly confidence: number
}

/** The likeliest class that is allowed, the earlier one on a tie; null if none is allowed. */
export function best(
  classes: readonly Verdict[],
  probabilities: ArrayLike<number>,
  allow: (verdict: Verdict) => boolean = () => true,
): Decision | null {
  let decision: Decision | null = null
  for (const [index, verdict] of classes.entries()) {
    const confidence = probabilities[index]!
    if (confidence > (decision?.confidence ?? -1) && allow(verdict)) decision = { verdict, confidence }
  }
  return decision
}
