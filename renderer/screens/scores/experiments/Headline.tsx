interface HeadlineProps {
  readonly name: string
  readonly value: string
  readonly note: string
  readonly figures: Readonly<Record<string, string>>
}

/** A result's main figure, large, with lesser ones beside it. */
export function Headline({ name, value, note, figures }: HeadlineProps) {
  return (
    <section className="headline numeric" aria-label="Result">
      <div>
        <p>
          <span className="muted">{name}</span> <strong>{value}</strong>
        </p>
        <p className="muted small">{note}</p>
      </div>
      <dl>
        {Object.entries(figures).map(([term, figure]) => (
          <div key={term}>
            <dt className="muted small">{term}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </section>
  )
}
