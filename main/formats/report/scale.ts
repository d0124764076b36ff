/** An axis that encloses some values, with round ticks. */
export interface Scale {
  readonly ticks: readonly number[]
  /** A value's place on the page. */
  readonly at: (value: number) => number
}

const mostGaps = 6

export function scaleOf(values: readonly number[], from: number, to: number): Scale {
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0)
  const high = values.reduce((a, b) => Math.max(a, b), low)
  const least = (high - low || Math.abs(high) || 1) / mostGaps
  const power = 10 ** Math.floor(Math.log10(least))
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10)
  // A rounding error must not add a tick.
  const last = Math.ceil(high / step - 1e-9)
  const first = Math.min(Math.floor(low / step + 1e-9), high > 0 ? last - 1 : last)
  const gaps = Math.max(1, last - first)
  return {
    ticks: Array.from({ length: gaps + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12))),
    at: (value) => from + ((value / step - first) / gaps) * (to - from),
  }
}
