import { areaY, axisX, dot, lineY, plot, pointerX, ruleX, tip } from '@observablehq/plot'
import { useCallback } from 'react'
import { plural } from '../../shared/text.ts'
import { axisStyle, Chart, levelMarks, margins, tipStyle } from './Chart.tsx'
import { formatCount, formatInterval, formatScore } from './figures.ts'
import { levelsFor } from './levels.ts'

export interface CurveStep {
  /** How much the model had learned from. */
  readonly size: number
  readonly f1: number
  readonly interval?: { readonly low: number; readonly high: number }
}

interface CurveProps {
  readonly steps: readonly CurveStep[]
  /** What `size` counts, in the singular. */
  readonly unit: string
  readonly height: number
}

function describe({ size, f1, interval }: CurveStep, unit: string) {
  const range = interval ? ` (${formatInterval(interval)})` : ''
  return `F1 ${formatScore(f1)}${range}\n${plural(size, unit)}`
}

function draw({ steps, unit, height }: CurveProps, width: number) {
  const latest = steps.slice(-1)
  const sizes = steps.map(({ size }) => size)
  const largest = Math.max(1, ...sizes)
  // The axis starts at the first point. From zero, fifty labels added to 8,000 imported ones would hardly show.
  const smallest = Math.min(...sizes) < largest ? Math.min(...sizes) : 0
  const place = { x: 'size', y: 'f1' }
  const band = {
    x: 'size',
    y1: (step: CurveStep) => step.interval?.low,
    y2: (step: CurveStep) => step.interval?.high,
  }
  const levels = levelsFor(
    steps.flatMap(({ f1, interval }) => (interval ? [f1, interval.low, interval.high] : [f1])),
    height < 140 ? 3 : 6,
  )
  return plot({
    width,
    height,
    ...margins,
    x: { domain: [smallest, largest] },
    y: { domain: [Math.min(...levels), Math.max(...levels)] },
    marks: [
      levelMarks(levels),
      axisX({ ...axisStyle, ticks: Math.min(largest - smallest, width / 80), tickFormat: formatCount }),
      areaY(steps, { ...band, fillOpacity: 0.14 }),
      // A lone point has no band to show its interval.
      ruleX(latest, { ...band, strokeOpacity: 0.4, strokeWidth: 2 }),
      lineY(steps, { ...place, strokeWidth: 1.75 }),
      dot(latest, { ...place, r: 3, fill: 'currentColor' }),
      dot(steps, pointerX({ ...place, r: 3, fill: 'var(--surface)', stroke: 'currentColor' })),
      tip(
        steps,
        pointerX({
          ...place,
          title: (step: CurveStep) => describe(step, unit),
          ...tipStyle,
        }),
      ),
    ],
  })
}

/** F1 against the amount of training data, as wide as its container. */
export function Curve({ steps, unit, height }: CurveProps) {
  const drawAt = useCallback((width: number) => draw({ steps, unit, height }, width), [steps, unit, height])
  const latest = steps.at(-1)
  const label = `F1 by ${unit}s${latest ? `, ending at ${describe(latest, unit).replace('\n', ' with ')}` : ''}`
  return <Chart label={label} height={height} draw={drawAt} />
}
