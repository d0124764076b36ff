import { Lock, TriangleAlert } from 'lucide-react'
import { formatP, signed } from '../../../../shared/views/comparison.ts'
import { describeMetric } from '../../../../shared/views/report-sections.ts'
import {
  describeSeal,
  listFurtherScores,
  listSealUses,
  listSealWarnings,
  type SealUse,
  type SealView,
} from '../../../../shared/views/seal.ts'
import { useApiQuery } from '../../../api/index.ts'
import { formatCount, formatInterval, formatScore } from '../../../charts/index.ts'
import { useEnabledCommands } from '../../../commands/index.ts'
import { FigureTable, RowName } from '../../../widgets/FigureTable.tsx'
import { Button, EmptyState, Notice } from '../../../widgets/index.ts'
import { Headline, computeInterval } from '../Headline.tsx'
import { formatPrecision, ScoreCells } from '../tables.tsx'

const purpose =
  'You read the test errors as you work, so that score drifts upwards. Sealed passages are left out of it: they are scored only when you ask, their errors are never shown, and each use is counted.'

const columns = ['Use', 'Precision', 'Recall', 'F1', '95% interval', 'Pairs', 'Sealed set', 'Date']

/** What is sealed, and every score that has been taken of it. */
export function Seal({ seal }: { readonly seal: SealView }) {
  const metric = useApiQuery('project.current', {}).data?.settings.metric
  const enabled = useEnabledCommands()
  const runs = useApiQuery('runs.list', {}).data
  if (!metric || !runs) return null
  if (seal.events.length === 0)
    return (
      <EmptyState
        icon={Lock}
        title="Keep a score that you can publish"
        actions={
          <Button variant="primary" command="seal.set">
            Seal a part…
          </Button>
        }
      >
        {purpose}
      </EmptyState>
    )

  const uses = listSealUses(seal, runs, metric)
  const latest = uses.at(-1)
  const rows = uses.toReversed().flatMap((use) => use.systems.map((system) => ({ use, ...system })))
  const tests = uses.toReversed().flatMap(({ number, test }) => (test ? { number, ...test } : []))
  const further = listFurtherScores(uses.toReversed())
  const warnings = listSealWarnings(seal, runs)
  const button = (command: string, label: string, variant?: 'primary') =>
    enabled.has(command) && (
      <Button command={command} variant={variant}>
        {label}
      </Button>
    )
  return (
    <article className="bench-detail scroll" aria-label="Sealed test split">
      <header className="row">
        <h2 className="grow">Sealed test split</h2>
        {button('seal.open', 'Open the seal…')}
        {button('seal.set', seal.share > 0 ? 'Enlarge…' : 'Seal again…')}
        {button('seal.score', 'Score…', 'primary')}
      </header>
      <p>{describeSeal(seal)}</p>
      {latest ? (
        <Latest use={latest} />
      ) : (
        <p className="muted">It has never been scored. Do that once you have settled on a model.</p>
      )}
      {warnings.length > 0 && (
        <Notice tone="warn" icon={TriangleAlert}>
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Notice>
      )}
      {latest && (
        <>
          <FigureTable label="Uses" columns={columns} rows={rows}>
            {({ use, title, score }) => (
              <>
                <RowName>
                  {use.number}. {title}
                </RowName>
                <td>{formatPrecision(score.precision)}</td>
                <td>{formatScore(score.recall)}</td>
                <td>
                  <strong>{formatScore(score.f1)}</strong>
                </td>
                <td>{formatInterval(score)}</td>
                <td>{formatCount(use.testPairs)}</td>
                <td>{use.testFingerprint ?? 'Not kept'}</td>
                <td>{new Date(use.at).toLocaleDateString([], { dateStyle: 'medium' })}</td>
              </>
            )}
          </FigureTable>
          {tests.length > (latest.test ? 1 : 0) && (
            <FigureTable
              label="Differences"
              columns={['Use', 'Difference', '95% interval', 'p']}
              rows={tests}
            >
              {({ number, title, difference, low, high, p }) => (
                <>
                  <RowName>
                    {number}. {title}
                  </RowName>
                  <td>
                    <strong>{signed(difference)}</strong>
                  </td>
                  <td>
                    {signed(low)} to {signed(high)}
                  </td>
                  <td>{formatP(p)}</td>
                </>
              )}
            </FigureTable>
          )}
          <footer className="small muted">Metric: {describeMetric(metric)}</footer>
          {further.length > 0 && (
            <FigureTable
              label="Scores by document and from text"
              columns={['Use', 'Score', 'Precision', 'Recall', 'F1', '95% interval']}
              rows={further}
            >
              {({ number, title, name, score }) => (
                <>
                  <RowName>
                    {number}. {title}
                  </RowName>
                  <td>{name}</td>
                  <ScoreCells {...score} />
                  <td>{formatInterval(score)}</td>
                </>
              )}
            </FigureTable>
          )}
        </>
      )}
    </article>
  )
}

function Latest({ use: { systems, test, testPairs } }: { readonly use: SealUse }) {
  const [first] = systems
  if (test)
    return (
      <>
        <Headline
          name="Latest difference in F1"
          value={signed(test.difference)}
          note={`95% interval ${signed(test.low)} to ${signed(test.high)}`}
          figures={{
            ...Object.fromEntries(systems.map(({ title, score }) => [title, formatScore(score.f1)])),
            'Randomisation test': `p = ${formatP(test.p)}`,
          }}
        />
        <p>{test.conclusion}</p>
      </>
    )
  return (
    first && (
      <Headline
        name="Latest F1 given the entities"
        value={formatScore(first.score.f1)}
        note={computeInterval(first.score)}
        figures={{
          Precision: formatPrecision(first.score.precision),
          Recall: formatScore(first.score.recall),
          'Test pairs': formatCount(testPairs),
        }}
      />
    )
  )
}
