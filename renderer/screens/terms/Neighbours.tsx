import type { TermRef } from '../../../shared/views/terms.ts'
import { useApiQuery } from '../../api/index.ts'
import type { Named } from './TermPicker.tsx'

const neighboursShown = 6

const columns = [
  { stage: 'before', title: 'Neighbours before', absence: 'The terms have no vectors.' },
  { stage: 'after', title: 'Neighbours after', absence: 'This method makes no space.' },
] as const

/** The terms that are nearest to one, in their own vectors and in the method's space. */
export function Neighbours({ term, onChoose }: { term: TermRef; onChoose: (term: Named) => void }) {
  const near = useApiQuery(
    'terms.neighbours',
    { term: term, limit: neighboursShown },
    { keepPrevious: true, quiet: true },
  ).data
  return (
    <div className="term-neighbours small">
      {columns.map(({ stage, title, absence }) => (
        <section key={stage} aria-label={title}>
          <h3 className="muted">{title}</h3>
          {near?.[stage] === null && <p className="muted">{absence}</p>}
          {near?.[stage]?.map((other) => (
            <button
              key={other.id}
              className="row"
              title={`${other.name}, a ${other.role}`}
              onClick={() => onChoose(other)}
            >
              <span className="term-mark" data-role={other.role} />
              <bdi className="grow truncate">{other.name}</bdi>
              <span className="muted numeric">{other.similarity.toFixed(2)}</span>
            </button>
          ))}
        </section>
      ))}
    </div>
  )
}
