import { Users } from 'lucide-react'
import { plural } from '../../../shared/text.ts'
import {
  describeInterval,
  formatCoefficient,
  type Agreement,
  type ShareView,
} from '../../../shared/views/campaigns.ts'
import { useApiQuery, useRelationTitle } from '../../api/index.ts'
import { formatCount } from '../../charts/index.ts'
import { Button, EmptyState, Panel } from '../../widgets/index.ts'
import { Pending } from '../evaluation/Pending.tsx'
import { SpanAgreementPanels } from './SpanAgreementPanels.tsx'
import { AgreementTable, ShareTable } from './tables.tsx'
import './team.css'

function Headline({ agreement }: { agreement: Agreement }) {
  const { annotators, pairs, agreed, intervals, disagreements } = agreement
  const names = { kappa: annotators.length > 2 ? 'Cohen’s κ, mean' : 'Cohen’s κ', alpha: 'Krippendorff’s α' }
  return (
    <section className="agreement-headline" aria-label="Agreement">
      <dl className="numeric">
        {(['kappa', 'alpha'] as const).map((name) => (
          <div key={name}>
            <dt>{names[name]}</dt>
            <dd>{formatCoefficient(agreement[name])}</dd>
            <dd>
              {intervals[name] && describeInterval(intervals[name])}
              {agreement[name] === null && 'Only one label was used'}
            </dd>
          </div>
        ))}
        <div>
          <dt>Agreed</dt>
          <dd>{Math.round((100 * agreed) / pairs)}%</dd>
          <dd>
            {formatCount(agreed)} of {plural(pairs, 'pair')}, before adjudication
          </dd>
        </div>
      </dl>
      {disagreements > 0 ? (
        <div className="row">
          {annotators.length > 2 && <Button command="team.majority">Settle by majority</Button>}
          <Button variant="primary" command="team.settle">
            Settle {plural(disagreements, 'disagreement')}
          </Button>
        </div>
      ) : (
        <p className="muted">No disagreement is open.</p>
      )}
    </section>
  )
}

function Shares({ shares }: { shares: readonly ShareView[] }) {
  const fixes = useApiQuery('fixes.list', { limit: 1 }).data?.count ?? 0
  return (
    <Panel
      title="Shares"
      actions={
        <>
          {fixes > 0 && <Button command="team.fixes">Review {plural(fixes, 'fix', 'fixes')}…</Button>}
          <Button command="team.handOut">Hand out…</Button>
          <Button command="team.merge">Merge…</Button>
        </>
      }
    >
      {shares.length > 0 ? (
        <ShareTable shares={shares} />
      ) : (
        <p className="small muted">None has been handed out.</p>
      )}
    </Panel>
  )
}

function NoAgreement({ shares }: { shares: readonly ShareView[] }) {
  const isOut = shares.some(({ merged, recalled }) => merged === 0 && !recalled)
  return (
    <EmptyState
      icon={Users}
      title="Nothing has two annotators yet"
      actions={
        <>
          <Button variant="primary" command={isOut ? 'team.merge' : 'team.handOut'}>
            {isOut ? 'Merge a share…' : 'Hand out a share…'}
          </Button>
          {shares.some(({ pairs }) => pairs > 0) && <Button command="team.overlap">Label the overlap</Button>}
        </>
      }
    >
      Hand a share to another person as a file, and merge it when it comes back. Its overlap shows how far you
      agree. Files that are imported under different annotators’ names count too.
    </EmptyState>
  )
}

export function AgreementTab() {
  const { data: agreement, error } = useApiQuery('team.agreement', {}, { quiet: true })
  const shares = useApiQuery('shares.list', {}).data
  const getTitle = useRelationTitle()
  if (!agreement || !shares) return <Pending label="Measuring the agreement" error={error} />
  if (agreement.pairs === 0 && !agreement.spans && shares.length === 0) return <NoAgreement shares={shares} />

  const { pairs, relations, couples, spans } = agreement
  return (
    <div className="scores-overview agreement scroll">
      {spans && pairs === 0 && <SpanAgreementPanels spans={spans} />}
      {pairs > 0 && <Headline agreement={agreement} />}
      {pairs > 0 ? (
        <Panel title="By relation">
          <AgreementTable
            heading="Relation"
            rows={relations.map((row) => ({
              ...row,
              name: row.relation === null ? 'No relation' : getTitle(row.relation),
            }))}
          />
          <p className="small muted">
            A relation’s pairs are those to which somebody gave it. Its direction counts.
          </p>
        </Panel>
      ) : (
        !spans && <NoAgreement shares={shares} />
      )}
      <div className="scores-column">
        {pairs > 0 && (
          <Panel title="By annotators" actions={<Button command="team.table">Export table…</Button>}>
            <AgreementTable
              heading="Annotators"
              rows={couples.map((row) => ({ ...row, name: `${row.first} and ${row.second}` }))}
            />
          </Panel>
        )}
        <Shares shares={shares} />
      </div>
      {spans && pairs > 0 && <SpanAgreementPanels spans={spans} />}
    </div>
  )
}
