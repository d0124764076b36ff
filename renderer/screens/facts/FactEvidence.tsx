import { CornerDownRight, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Relation } from '../../../shared/relations.ts'
import type { FactDetail, FactView, GroundsView, Rival } from '../../../shared/views/facts.ts'
import { useApiQuery } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { Badge, MarkedText, Notice, Panel, Reading } from '../../widgets/index.ts'
import { PatternText } from './PatternText.tsx'
import { percent, rejections } from './verdicts.ts'

interface Props<Fact> {
  readonly relation: Relation
  readonly fact: Fact
  readonly onFilter: (patternId: number) => void
}

function Sentences({ fact: { evidence, ancestry } }: { fact: FactDetail }) {
  const { go } = useNavigation()
  if (evidence.length === 0)
    return <p className="muted">No sentence has these two names as a pair of mentions.</p>
  return (
    <ul className="evidence">
      {evidence.map((excerpt) => (
        <li key={excerpt.pairId}>
          <MarkedText excerpt={excerpt} swapped={!excerpt.headFirst} />
          <div className="row muted small">
            <span className="grow truncate">
              <bdi>{excerpt.documentName}</bdi>
              {ancestry.length > 0 && excerpt.patternIds.length === 0 && ' · no pattern matched here'}
            </span>
            <button className="text-button" onClick={() => go({ screen: 'label', pairId: excerpt.pairId })}>
              Open in Label
            </button>
          </div>
        </li>
      ))}
    </ul>
  )
}

interface FactLinkProps {
  readonly relation: Pick<Relation, 'name' | 'reading'>
  readonly fact: Rival
  readonly children?: ReactNode
}

function FactLink({ relation, fact, children }: FactLinkProps) {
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

/** From a seed or a rule down to the fact. */
function Descent({ relation, fact }: Omit<Props<FactDetail>, 'onFilter'>) {
  return (
    <ol className="descent">
      {fact.descent.map(({ parent, pattern }) => (
        <li key={pattern.id} className="descent">
          {parent && <FactLink relation={relation} fact={parent} />}
          <span className="descent-step row small">
            <CornerDownRight />
            <span className="grow">
              {parent ? 'taught ' : pattern.definition.kind === 'run' ? 'The model of ' : 'The rule '}
              <PatternText definition={pattern.definition} />, which found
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
function Ancestry({ relation, fact, onFilter }: Props<FactDetail>) {
  return (
    <ul className="ancestry">
      {fact.ancestry.map(({ pattern, parents }) => (
        <li key={pattern.id}>
          <div className="row">
            <span className="grow">
              <PatternText definition={pattern.definition} />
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
function Grounds({ relation, grounds }: { relation: Relation; grounds: GroundsView }) {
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

const sourceOf = (round: number | null) =>
  round === null ? 'Not found by a pattern' : round === 0 ? 'Found by a run' : `Found in round ${round}`

function originOf({ status, reason, round, confidence }: FactView, grounds?: GroundsView | null): string {
  return [
    status === 'rejected' && reason && `Rejected: ${rejections[reason].label.toLowerCase()}`,
    status === 'seed' ? 'Seed' : grounds ? `Proposed on Term pairs (${grounds.method})` : sourceOf(round),
    status === 'pending' && confidence !== null && `${percent(confidence)} confidence`,
  ]
    .filter(Boolean)
    .join(' · ')
}

export function FactEvidence({ relation, fact, onFilter }: Props<FactView>) {
  const detail = useApiQuery('facts.detail', { factId: fact.id }).data
  const { go } = useNavigation()
  const [first] = detail?.evidence ?? []
  const from = first && { pairId: first.pairId, reversed: !first.headFirst }
  useCommand(
    'facts.rule',
    () => go({ screen: 'patterns', relation: relation.name, from }),
    from !== undefined,
  )
  return (
    <div className="fact-evidence scroll">
      <header>
        <h2>
          <Reading relation={relation} first={fact.head} second={fact.tail} />
        </h2>
        <p className="muted small">{originOf(fact, detail?.grounds)}</p>
      </header>
      {detail && detail.rivals.length > 0 && (
        <Notice tone="warn" icon={TriangleAlert}>
          Another relation claims these two entities:
          {detail.rivals.map((rival) => (
            <FactLink key={rival.id} relation={{ name: rival.relation, reading: '' }} fact={rival} />
          ))}
        </Notice>
      )}
      {detail?.grounds && (
        <Panel title="Its nearest known facts">
          <Grounds relation={relation} grounds={detail.grounds} />
        </Panel>
      )}
      {detail && (
        <Panel title="Evidence">
          <Sentences fact={detail} />
        </Panel>
      )}
      {detail && detail.descent.length > 0 && (
        <Panel title="Line of descent">
          <Descent relation={relation} fact={detail} />
        </Panel>
      )}
      {detail && detail.ancestry.length > 0 && (
        <Panel title="Its patterns, and the facts that taught them">
          <Ancestry relation={relation} fact={detail} onFilter={onFilter} />
        </Panel>
      )}
    </div>
  )
}
