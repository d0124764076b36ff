import { useState } from 'react'
import { plural } from '../../../shared/text.ts'
import type { TermFit } from '../../../shared/views/terms.ts'
import { formatCount } from '../../charts/index.ts'
import { useCommand } from '../../commands/index.ts'
import { Badge, Dialog } from '../../widgets/index.ts'
import { nameOfSource } from './setup.ts'

/** What the fit learnt from, and what it had to leave out. */
export function FitSummary({ fit: { title, setup, coverage, hasVectors, stale } }: { fit: TermFit }) {
  const { heads, tails, facts, rejected, withoutVector, factsLeftOut, note } = coverage
  const [listing, setListing] = useState(false)
  useCommand('terms.missing', () => setListing(true), withoutVector.count > 0)
  const parts = [
    `${title}, ${nameOfSource(hasVectors ? setup.vectors : undefined)}`,
    plural(facts, 'fact') + (rejected > 0 ? ` and ${plural(rejected, 'rejection')}` : ''),
    `${plural(heads, 'head')} × ${plural(tails, 'tail')}`,
    note,
  ]
  const unlisted = withoutVector.count - withoutVector.first.length
  return (
    <div className="term-strip row small">
      <p className="muted truncate">{parts.filter(Boolean).join(' · ')}</p>
      {withoutVector.count > 0 && (
        <button className="text-button" onClick={() => setListing(true)}>
          {plural(withoutVector.count, 'term')} with no vector
        </button>
      )}
      <span className="grow" />
      {stale && <Badge tone="warn">The facts have changed: fit again to learn from them</Badge>}
      {listing && (
        <Dialog
          title="Terms with no vector"
          description={`They were left out, and ${plural(factsLeftOut, 'fact')} with them. Spelling and the encoder have a vector for every term.`}
          onClose={() => setListing(false)}
        >
          <ul>
            {withoutVector.first.map((name, index) => (
              <li key={index} dir="auto">
                {name}
              </li>
            ))}
            {unlisted > 0 && <li className="muted">… and {formatCount(unlisted)} more</li>}
          </ul>
        </Dialog>
      )}
    </div>
  )
}
