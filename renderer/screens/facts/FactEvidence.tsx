import { TriangleAlert } from 'lucide-react'
import type { Relation } from '../../../shared/relations.ts'
import type { FactDetail, FactView, GroundsView } from '../../../shared/views/facts.ts'
import { useApiQuery } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { Notice, Panel, Reading } from '../../widgets/index.ts'
import { EntityLink } from '../graph/EntityLink.tsx'
import { Ancestry, Descent, FactLink, Grounds } from './origins.tsx'
import { LabelledOtherwise, Sentences } from './Sentences.tsx'
import { StatusBadge } from './StatusBadge.tsx'
import { percent, rejections } from './rejections.ts'

interface FactEvidenceProps {
  readonly relation: Relation
  readonly fact: FactView
  /** For a screen whose tabs do not say it. */
  readonly withStatus?: boolean
  readonly onFilter: (patternId: number) => void
}

const getSource = (round: number | null) =>
  round === null ? 'Typed or imported' : round === 0 ? 'Found by a run' : `Found in round ${round}`

function getOrigin(fact: FactView, grounds?: GroundsView | null): string {
  const { status, reason, round, confidence, calibrated, inBulk } = fact
  if (fact.byLabels)
    return status === 'accepted'
      ? 'Accepted, since a label or a document’s assertion states it'
      : 'Rejected, since every pair in which it was found is labelled otherwise'
  if (status === 'rejected' && round === null && fact.isStated && reason)
    return `Rejected: ${rejections[reason].label.toLowerCase()}`
  return [
    status === 'rejected' && reason && `Rejected: ${rejections[reason].label.toLowerCase()}`,
    status === 'seed' ? 'Seed' : grounds ? `Proposed on Term pairs (${grounds.method})` : getSource(round),
    inBulk && `${status === 'accepted' ? 'Accepted' : 'Rejected'} in bulk, so not counted in any precision`,
    status === 'pending' && calibrated && confidence !== null && `${percent(confidence)} likely to be true`,
  ]
    .filter(Boolean)
    .join(' · ')
}

/** What to say where a review and the labels differ. */
function describeContradiction({ status, byLabels, isStated, evidence, labelledOtherwise }: FactDetail) {
  if (status === 'rejected' && isStated)
    return 'You rejected this fact, but a label or an assertion states it. Your review stands until you follow the labels.'
  const lacksEvidence = !isStated && evidence.length === 0 && labelledOtherwise.length > 0
  return status === 'accepted' && !byLabels && lacksEvidence
    ? 'You accepted this fact, but its pairs are labelled otherwise. Your review stands, with no sentence as evidence.'
    : undefined
}

export function FactEvidence({ relation, fact, withStatus, onFilter }: FactEvidenceProps) {
  const detail = useApiQuery('facts.detail', { factId: fact.id }).data
  const { go } = useNavigation()
  const [first] = detail?.evidence ?? []
  const contradiction = detail && describeContradiction(detail)
  const isStatusUnsaid =
    fact.status === 'pending' || (fact.status === 'accepted' && !fact.byLabels && !fact.inBulk)
  const from = first && { pairId: first.pairId, reversed: !first.headFirst }
  useCommands(
    {
      'facts.rule': () => go({ screen: 'patterns', relation: relation.name, from }),
      'facts.label': () => go({ screen: 'label', pairId: from?.pairId }),
    },
    from !== undefined,
  )
  return (
    <div className="fact-evidence scroll" tabIndex={0}>
      <header aria-live={withStatus ? 'polite' : undefined}>
        <h2>
          <Reading relation={relation} first={fact.head} second={fact.tail} />
        </h2>
        <p className="muted small">
          {withStatus && isStatusUnsaid && <StatusBadge status={fact.status} />}{' '}
          {getOrigin(fact, detail?.grounds)}
        </p>
        {detail && (
          <p className="row muted small">
            About <EntityLink id={detail.headId} name={fact.head} /> and{' '}
            <EntityLink id={detail.tailId} name={fact.tail} />
          </p>
        )}
      </header>
      {contradiction && (
        <Notice tone="warn" icon={TriangleAlert}>
          {contradiction}
        </Notice>
      )}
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
      {detail && detail.labelledOtherwise.length > 0 && (
        <Panel title="Labelled otherwise, so no evidence">
          <LabelledOtherwise fact={detail} />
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
