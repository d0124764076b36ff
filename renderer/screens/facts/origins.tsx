/** Where a fact came from: the facts and patterns that led to it. */
import { CornerDownRight } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Relation } from '../../../shared/relations.ts'
import type { FactDetail, GroundsView, ConflictingFact } from '../../../shared/views/facts.ts'
import { useCommand } from '../../commands/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { Badge, Reading } from '../../widgets/index.ts'
import { PatternText } from './PatternText.tsx'

interface OriginProps {
  readonly relation: Relation
  readonly fact: FactDetail
}

interface FactLinkProps {
  readonly relation: Pick<Relation, 'name' | 'reading'>
  readonly fact: ConflictingFact
  readonly children?: ReactNode
}

export function FactLink({ relation, fact, children }: FactLinkProps) {
  const { go } = useNavigation()
  return (
    <button
      className="ancestor row"
      onClick={() => go({ screen: 'facts', relation: fact.relation, factId: fact.id })}
    >
      {children}
      <span className="truncate">
        <Reading relation={relation} first={fact.head} second={fact.tail} />
      </span>
      <Badge>{fact.status}</Badge>
    </button>
  )
}

/** How to introduce the kinds of pattern that are not learned. Any other that no fact taught came from labels. */
const orphanOrigins: Readonly<Record<string, string>> = {
  run: 'The model of ',
  rule: 'The rule ',
  reading: 'The relation ',
}

/** From a seed or a rule down to the fact. */
export function Descent({ relation, fact }: OriginProps) {
  return (
    <ol className="descent">
      {fact.descent.map(({ parent, pattern }) => (
        <li key={pattern.id} className="descent">
          {parent && <FactLink relation={relation} fact={parent} />}
          <span className="descent-step row small">
            <CornerDownRight />
            <span className="grow">
              {parent ? 'taught ' : (orphanOrigins[pattern.definition.kind] ?? 'Your labels taught ')}
              <PatternText {...pattern} />, which found
            </span>
          </span>
        </li>
      ))}
      <li className="small">
        <Reading relation={relation} first={fact.head} second={fact.tail} />
      </li>
    </ol>
  )
}

/** The patterns that found a fact, each above the facts that it was learned from. */
export function Ancestry({
  relation,
  fact,
  onFilter,
}: OriginProps & { onFilter: (patternId: number) => void }) {
  const first = fact.ancestry.find(({ pattern }) => pattern.pending > 0)?.pattern
  useCommand('facts.filter', () => first && onFilter(first.id), first !== undefined)
  return (
    <ul className="ancestry">
      {fact.ancestry.map(({ pattern, parents }) => (
        <li key={pattern.id}>
          <div className="row">
            <span className="grow">
              <PatternText {...pattern} />
            </span>
            {pattern.pending > 0 && (
              <button className="text-button small" onClick={() => onFilter(pattern.id)}>
                Show its {pattern.pending} pending
              </button>
            )}
          </div>
          {parents.map((parent) => (
            <FactLink key={parent.id} relation={relation} fact={parent}>
              <CornerDownRight role="img" aria-label="learned from" />
            </FactLink>
          ))}
        </li>
      ))}
    </ul>
  )
}

/** The reason for a pair that a term-pair method proposed. */
export function Grounds({ relation, grounds }: { relation: Relation; grounds: GroundsView }) {
  if (grounds.nearest.length === 0) return <p className="muted">The facts that it resembled have gone.</p>
  return (
    <ul>
      {grounds.nearest.map(({ fact, similarity }) => (
        <li key={fact.id} className="row">
          <span className="grow">
            <FactLink relation={relation} fact={fact} />
          </span>
          <span className="muted small numeric">similarity {similarity.toFixed(2)}</span>
        </li>
      ))}
    </ul>
  )
}
