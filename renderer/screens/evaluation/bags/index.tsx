import { TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import {
  describeBags,
  describePooling,
  rankingLimit,
  usualRanks,
  type BagScores,
  type KnowledgeSource,
  type Pooling,
} from '../../../../shared/views/bags.ts'
import type { RunView } from '../../../../shared/views/scores.ts'
import { useApiAction, useApiQuery } from '../../../api/index.ts'
import { formatCount, formatInterval, formatScore, PrecisionRecallCurve } from '../../../charts/index.ts'
import { FigureTable } from '../../../widgets/FigureTable.tsx'
import { Input, Notice, Panel, Segmented } from '../../../widgets/index.ts'
import { computeInterval, Headline } from '../Headline.tsx'
import { NeedsRuns } from '../NeedsRuns.tsx'
import { Pending } from '../Pending.tsx'
import '../metrics.css'

const sources = [
  { value: 'gold', label: 'Test gold' },
  { value: 'project', label: 'The project’s facts' },
  { value: 'file', label: 'A file…' },
] as const

const poolings = [
  { value: 'max', label: 'Highest' },
  { value: 'mean', label: 'Mean' },
] as const

const parseRanks = (text: string) => [...new Set(text.match(/[1-9]\d{0,8}/g)?.map(Number))].slice(0, 50)

/** A run's facts, ranked by confidence and judged by a knowledge base. */
export function Bags({ run }: { readonly run: RunView | undefined }) {
  const [knowledge, setKnowledge] = useState<KnowledgeSource>('gold')
  const [pooling, setPooling] = useState<Pooling>('max')
  const [ranks, setRanks] = useState(usualRanks)
  const [typedRanks, setTypedRanks] = useState(usualRanks.join(', '))
  const open = useApiAction('dialog.open')
  const { data: scores, error } = useApiQuery(
    'scores.bags',
    run ? { runId: run.id, knowledge, pooling, ranks } : null,
    { quiet: true, readsFile: typeof knowledge !== 'string' },
  )
  if (!run)
    return (
      <NeedsRuns title="No runs yet">
        A run is scored here by pairs of entities instead of sentences: its facts are ranked, and checked
        against a knowledge base.
      </NeedsRuns>
    )

  function chooseSource(source: (typeof sources)[number]['value']) {
    if (source !== 'file') setKnowledge(source)
    else
      open.mutate(
        { title: 'Choose a file of triples', pick: 'file' },
        { onSuccess: ([file]) => file && setKnowledge({ file }) },
      )
  }
  const applyRanks = () => setRanks(parseRanks(typedRanks))
  return (
    <>
      <div className="metric-switches" data-brief>
        <div className="metric-switch">
          <span className="row">Knowledge base</span>
          <Segmented
            label="Knowledge base"
            value={typeof knowledge === 'string' ? knowledge : 'file'}
            options={sources}
            onChange={chooseSource}
          />
        </div>
        <div className="metric-switch">
          <span className="row">A bag’s score</span>
          <Segmented label="A bag’s score" value={pooling} options={poolings} onChange={setPooling} />
        </div>
        <label className="metric-switch">
          <span className="row">N</span>
          <Input
            value={typedRanks}
            onChange={setTypedRanks}
            onBlur={applyRanks}
            onKeyDown={({ key }) => key === 'Enter' && applyRanks()}
          />
        </label>
      </div>
      {scores ? <Result scores={scores} /> : <Pending label="Scoring" error={error} />}
    </>
  )
}

function Result({ scores }: { readonly scores: BagScores }) {
  const { all, ranking } = scores
  const figures = {
    Precision: formatScore(all.precision),
    Recall: formatScore(all.recall),
    'Predicted facts': formatCount(scores.predictedFacts),
    'Known facts': formatCount(scores.knownFacts),
  }
  return (
    <div className="scores-overview scroll">
      {ranking ? (
        <Headline
          name="Area under the curve"
          value={formatScore(ranking.area.value)}
          note={computeInterval(ranking.area)}
          figures={{ 'Best F1': formatScore(ranking.best?.f1 ?? 0), F1: formatScore(all.f1), ...figures }}
        />
      ) : (
        <Headline
          name="F1 by bag"
          value={formatScore(all.f1)}
          note="Of all predicted facts"
          figures={figures}
        />
      )}
      {ranking && (
        <div className="scores-column">
          <Panel title="Precision and recall, as less confident facts are let in">
            <PrecisionRecallCurve points={ranking.points} />
          </Panel>
        </div>
      )}
      <div className="scores-column">
        {scores.warnings.map((warning) => (
          <Notice key={warning} tone="warn" icon={TriangleAlert}>
            {warning}
          </Notice>
        ))}
        {ranking && (
          <Panel title="Precision at N">
            <FigureTable
              label="Precision at N"
              columns={['N', 'Precision', '95% interval']}
              rows={ranking.precisionAt}
            >
              {({ rank, precision }) => (
                <>
                  <th scope="row">{formatCount(rank)}</th>
                  <td>{precision && formatScore(precision.value)}</td>
                  <td className="muted">{precision ? formatInterval(precision) : 'Too few facts'}</td>
                </>
              )}
            </FigureTable>
          </Panel>
        )}
        <p className="muted small">
          A bag is the test pairs of two entities. {describeBags(scores)}{' '}
          {ranking && describePooling(scores.pooling)}
        </p>
        {ranking && <p className="muted small">{rankingLimit}</p>}
      </div>
    </div>
  )
}
