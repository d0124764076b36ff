import { CornerDownRight } from 'lucide-react'
import type { Relation } from '../../../shared/relations.ts'
import type { FactDetail, FactView } from '../../../shared/views/facts.ts'
import { useApiQuery } from '../../api/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { Badge, MarkedText, Panel, Reading } from '../../widgets/index.ts'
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

/** The patterns that found a fact, each above the facts that it was learned from. Following those leads to a seed. */
function Ancestry({ relation, fact, onFilter }: Props<FactDetail>) {
  const { go } = useNavigation()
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
            <button
              key={parent.id}
              className="ancestor row"
              onClick={() => go({ screen: 'facts', relation: relation.name, factId: parent.id })}
            >
              <CornerDownRight role="img" aria-label="learned from" />
              <span className="truncate">
                <Reading relation={relation} first={parent.head} second={parent.tail} />
              </span>
              <Badge>{parent.status}</Badge>
            </button>
          ))}
        </li>
      ))}
    </ul>
  )
}

function originOf({ status, reason, round, confidence }: FactView): string {
  return [
    status === 'rejected' && reason && `Rejected: ${rejections[reason].label.toLowerCase()}`,
    status === 'seed' ? 'Seed' : round === null ? 'Not found by a pattern' : `Found in round ${round}`,
    status === 'pending' && confidence !== null && `${percent(confidence)} confidence`,
  ]
    .filter(Boolean)
    .join(' · ')
}

export function FactEvidence({ relation, fact, onFilter }: Props<FactView>) {
  const detail = useApiQuery('facts.detail', { factId: fact.id }).data
  return (
    <div className="fact-evidence scroll">
      <header>
        <h2>
          <Reading relation={relation} first={fact.head} second={fact.tail} />
        </h2>
        <p className="muted small">{originOf(fact)}</p>
      </header>
      {detail && (
        <Panel title="Evidence">
          <Sentences fact={detail} />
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
