import { Info, Table2, X } from 'lucide-react'
import { useEffect, useState } from 'react'
import { plural } from '../../../shared/text.ts'
import type { JobStatus, RelationView } from '../../../shared/views/project.ts'
import {
  describeLeftOut,
  type TermCell,
  type TermSetup,
  type TermTable,
} from '../../../shared/views/terms.ts'
import { useApiAction, useApiQuery } from '../../api/index.ts'
import { formatScore } from '../../charts/index.ts'
import { useCommands } from '../../commands/index.ts'
import { Button, EmptyState, IconButton, Notice } from '../../widgets/index.ts'
import { useRow } from '../../commands/useRow.ts'
import { Confirm } from '../scores/experiments/Confirm.tsx'
import { ExportTableDialog, RunTableDialog } from './TableDialogs.tsx'

interface TableTabProps {
  readonly relations: readonly RelationView[]
  readonly relation: string
  readonly job: JobStatus | undefined
  readonly withSetup: (then: (setup: TermSetup) => void) => void
  readonly onAdopt: (setup: TermSetup) => void
}

export function TableTab({ relations, relation, job, withSetup, onAdopt }: TableTabProps) {
  const { data: table, refetch } = useApiQuery('terms.table', {})
  const score = useApiAction('terms.score')
  const scoreAll = useApiAction('terms.scoreAll')
  const [planning, setPlanning] = useState<TermSetup>()
  const [notes, setNotes] = useState<readonly string[]>([])
  // Each score is kept as soon as it is known, so the table fills as the job moves on.
  const stage = job?.progress?.stage
  useEffect(() => void refetch(), [stage, refetch])

  const scoreOne = (setup: TermSetup) =>
    score.mutate(
      { ...setup, relation },
      { onSuccess: ({ coverage }) => setNotes([describeLeftOut(coverage)].filter(Boolean)) },
    )
  useCommands(
    { 'terms.score': () => withSetup(scoreOne), 'terms.scoreAll': () => withSetup(setPlanning) },
    !job,
  )
  const buttons = (
    <>
      <Button command="terms.score" disabled={job !== undefined}>
        Score this method
      </Button>
      <Button variant="primary" command="terms.scoreAll" disabled={job !== undefined}>
        Run the paper’s table…
      </Button>
    </>
  )

  return (
    <>
      {table?.rows.length === 0 && (
        <EmptyState icon={Table2} title="Which method suits these facts?" actions={buttons}>
          Each method learns from 70% of a relation’s facts, and has to find the rest among up to a hundred
          times as many random pairs.
        </EmptyState>
      )}
      {table && table.rows.length > 0 && <Scores table={table} onAdopt={onAdopt} />}
      {notes.length > 0 && (
        <div className="term-notes scroll small">
          <Notice icon={Info} actions={<IconButton icon={X} label="Dismiss" onClick={() => setNotes([])} />}>
            {notes.map((note) => (
              <p key={note}>{note}</p>
            ))}
          </Notice>
        </div>
      )}
      {table && table.rows.length > 0 && (
        <footer className="term-footer row">
          <p className="muted small grow">
            Test F1, with each relation’s best in bold. One seed is noisy.
            {table.rows.some(({ cells }) => cells.some((cell) => cell?.stale)) &&
              ' * Measured before the facts last changed.'}
          </p>
          <Button variant="ghost" command="terms.open">
            Use this row
          </Button>
          <Button variant="ghost" command="terms.export">
            Export…
          </Button>
          {buttons}
        </footer>
      )}
      {planning && (
        <RunTableDialog
          setup={planning}
          relations={relations}
          relation={relation}
          onRun={(input) => scoreAll.mutate(input, { onSuccess: (report) => setNotes(report.notes) })}
          onClose={() => setPlanning(undefined)}
        />
      )}
    </>
  )
}

const detailOf = ({ precision, recall, testFacts, seeds }: TermCell) =>
  `Precision ${formatScore(precision)}, recall ${formatScore(recall)}, on ${plural(testFacts, 'test fact')}; mean of ${plural(seeds.length, 'seed')}`

function Scores({
  table: { relations, rows },
  onAdopt,
}: { table: TermTable } & Pick<TableTabProps, 'onAdopt'>) {
  const { selected, rowProps } = useRow('terms', rows)
  const forget = useApiAction('terms.forget')
  const [dialog, setDialog] = useState<'export' | 'forget'>()
  const close = () => setDialog(undefined)
  useCommands({
    'terms.open': () => selected && onAdopt(selected.setup),
    'terms.export': () => setDialog('export'),
    'terms.forget': () => setDialog('forget'),
  })
  const best = relations.map((_, column) => Math.max(...rows.map(({ cells }) => cells[column]?.f1 ?? 0)))
  const bestMean = Math.max(...rows.map(({ meanF1 }) => meanF1 ?? 0))

  return (
    <div className="term-list term-table scroll">
      <table className="figures" aria-label="Test F1 of each method on each relation">
        <thead>
          <tr>
            <th>Method</th>
            <th data-text>Vectors</th>
            {relations.map((name) => (
              <th key={name} className="truncate" title={name}>
                {name}
              </th>
            ))}
            <th>Mean</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ title, source, cells, meanF1 }, row) => (
            <tr key={row} {...rowProps(row)}>
              <th>{title}</th>
              <td className="muted" data-text>
                {source || '–'}
              </td>
              {cells.map((cell, column) => (
                <td
                  key={column}
                  title={cell ? detailOf(cell) : undefined}
                  data-best={cell?.f1 === best[column] || undefined}
                >
                  {cell ? `${cell.stale ? '* ' : ''}${formatScore(cell.f1)}` : '–'}
                </td>
              ))}
              <td data-best={meanF1 === bestMean || undefined}>
                {meanF1 === null ? '–' : formatScore(meanF1)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {dialog === 'export' && <ExportTableDialog onClose={close} />}
      {dialog === 'forget' && selected && (
        <Confirm
          title="Remove the row?"
          verb="Remove"
          variant="danger"
          onConfirm={() => forget.mutate({ row: selected.setup })}
          onClose={close}
        >
          <p>The scores of “{selected.title}” go for good. Running it again gives the same ones.</p>
        </Confirm>
      )}
    </div>
  )
}
