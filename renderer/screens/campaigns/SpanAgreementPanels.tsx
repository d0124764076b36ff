import { plural } from '../../../shared/text.ts'
import {
  describeInterval,
  formatPercentage,
  spanScoreNames,
  type SpanAgreement,
  type SpanScores,
} from '../../../shared/views/campaigns.ts'
import { formatCount, ScoreBar } from '../../charts/index.ts'
import { FigureTable, RowName } from '../../widgets/FigureTable.tsx'
import { Button, Panel } from '../../widgets/index.ts'

function SpanTable({
  heading,
  rows,
}: {
  heading: string
  rows: readonly (SpanScores & { readonly name: string })[]
}) {
  return (
    <FigureTable
      label={`${heading} of spans`}
      columns={[
        heading,
        'Mentions',
        ['Exact', spanScoreNames.exact],
        ['Bounds', spanScoreNames.boundaries],
        '',
      ]}
      rows={rows}
    >
      {({ name, mentions, exact, boundaries }) => (
        <>
          <RowName title={name} />
          <td>{formatCount(mentions)}</td>
          <td>
            <strong>{formatPercentage(exact)}</strong>
          </td>
          <td>{formatPercentage(boundaries)}</td>
          <td>{exact !== null && <ScoreBar percentage={exact} />}</td>
        </>
      )}
    </FigureTable>
  )
}

export function SpanAgreementPanels({ spans }: { spans: SpanAgreement }) {
  const { sentences, agreed, intervals, types, couples, disagreements } = spans
  return (
    <>
      <section className="agreement-headline" aria-label="Agreement on spans">
        <dl className="numeric">
          {(['exact', 'boundaries'] as const).map((name) => (
            <div key={name}>
              <dt>{spanScoreNames[name]}</dt>
              <dd>{formatPercentage(spans[name])}</dd>
              <dd>{intervals[name] && describeInterval(intervals[name], formatPercentage)}</dd>
            </div>
          ))}
          <div>
            <dt>Marked alike</dt>
            <dd>{Math.round((100 * agreed) / sentences)}%</dd>
            <dd>
              {formatCount(agreed)} of {plural(sentences, 'sentence')}, before adjudication
            </dd>
          </div>
        </dl>
        {disagreements > 0 ? (
          <Button variant="primary" command="team.settleSentences">
            Settle {plural(disagreements, 'sentence')}
          </Button>
        ) : (
          <p className="muted">No sentence is disputed.</p>
        )}
      </section>
      <Panel title="Spans by type">
        <SpanTable heading="Type" rows={types.map((row) => ({ ...row, name: row.type }))} />
      </Panel>
      <Panel title="Spans by annotators" actions={<Button command="team.spanTable">Export spans…</Button>}>
        <SpanTable
          heading="Annotators"
          rows={couples.map((row) => ({ ...row, name: `${row.first} and ${row.second}` }))}
        />
      </Panel>
    </>
  )
}
