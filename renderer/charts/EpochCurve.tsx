import { axisX, axisY, dot, gridY, lineY, plot } from '@observablehq/plot'
import { useCallback } from 'react'
import type { TrainingPoint } from '../../shared/progress.ts'
import { axisStyle, Chart, gridStyle, margins } from './Chart.tsx'

interface EpochCurveProps {
  readonly history: readonly TrainingPoint[]
  readonly of: 'loss' | 'f1'
  readonly label: string
}

const height = 120

/** A network's loss or held-out F1 as it trains. */
export function EpochCurve({ history, of, label }: EpochCurveProps) {
  const draw = useCallback(
    (width: number) => {
      const points = history.filter((point) => point[of] !== undefined)
      const place = { x: 'epoch', y: of }
      const epochs = Math.ceil(history.at(-1)?.epoch ?? 1)
      return plot({
        width,
        height,
        ...margins,
        x: { domain: [0, epochs] },
        y: of === 'f1' ? { domain: [0, 100] } : { zero: true, nice: true },
        marks: [
          gridY({ ...gridStyle, ticks: 3 }),
          axisY({ ...axisStyle, ticks: 3 }),
          axisX({ ...axisStyle, ticks: Math.min(epochs, 6), tickFormat: 'd' }),
          lineY(points, { ...place, strokeWidth: 1.75 }),
          dot(of === 'f1' ? points : points.slice(-1), { ...place, r: 2.5, fill: 'currentColor' }),
        ],
      })
    },
    [history, of],
  )
  return <Chart label={label} height={height} draw={draw} />
}
