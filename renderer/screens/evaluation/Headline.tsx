import { formatInterval } from '../../charts/index.ts'

export const computeInterval = (interval: { low: number; high: number }) =>
  `95% interval ${formatInterval(interval)}`

interface HeadlineProps {
  /** Names it for a screen reader. */
  readonly label?: string
  readonly name: string
  readonly value: string
  readonly note: string
  readonly figures: Readonly<Record<string, string>>
}

/** A result's main figure, large, with lesser ones beside it. */
export function Headline({ label = 'Result', name, value, note, figures }: HeadlineProps) {
  return (
    <section className="headline numeric" aria-label={label}>
      <div>
        <p>
          <span className="muted">{name}</span> <strong>{value}</strong>
        </p>
        <p className="muted small">{note}</p>
      </div>
      <dl>
        {Object.entries(figures).map(([term, figure]) => (
          <div key={term}>
            <dt className="muted small truncate" title={term}>
              {term}
            </dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </section>
  )
}
