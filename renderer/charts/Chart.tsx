import { useEffect, useRef, useState } from 'react'
import './charts.css'

export const axisStyle = { tickSize: 0, tickPadding: 6, label: null, color: 'var(--text-faint)' }
export const tipStyle = { fill: 'var(--raised)', stroke: 'var(--border-strong)', lineHeight: 1.3 }

interface ChartProps {
  /** What it shows, for a screen reader. */
  readonly label: string
  readonly height: number
  readonly draw: (width: number) => Element
}

/** A plot as wide as its container. */
export function Chart({ label, height, draw }: ChartProps) {
  const box = useRef<HTMLDivElement>(null)
  const [width, setWidth] = useState(0)

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0))
    if (box.current) observer.observe(box.current)
    return () => observer.disconnect()
  }, [])

  useEffect(() => {
    if (width === 0) return
    const svg = draw(width)
    // The CSP refuses Plot's own style sheet; charts.css stands in for it.
    svg.querySelector('style')?.remove()
    // The label speaks for the chart; Plot's names for its marks would only be noise.
    svg.ariaHidden = 'true'
    box.current?.replaceChildren(svg)
  }, [draw, width])

  return <div ref={box} className="curve" style={{ height }} role="img" aria-label={label} />
}
