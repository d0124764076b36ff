import { Info, Table2, X } from 'lucide-react'
import { useEffect, useState } from 'react'
import type { JobStatus, RelationView } from '../../../shared/views/project.ts'
import {
  describeLeftOut,
  describeUnreachable,
  outdatedNote,
  type TermSetup,
} from '../../../shared/views/terms.ts'
import { useApiAction, useApiQuery } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { Button, EmptyState, IconButton, Notice } from '../../widgets/index.ts'
import { MethodTable } from './MethodTable.tsx'
import { RunTableDialog } from './RunTableDialog.tsx'

/** One for each training set, and one for the test. */
const factsToScore = 3

interface TableTabProps {
  readonly relations: readonly RelationView[]
  readonly relation: string
  readonly job: JobStatus | undefined
  readonly setup: TermSetup | undefined
  /** The number of the relation's facts that there are to learn from. */
  readonly facts: number | undefined
  readonly onAdopt: (setup: TermSetup) => void
}

export function TableTab({ relations, relation, job, setup, facts = 0, onAdopt }: TableTabProps) {
  const { data: table, refetch } = useApiQuery('terms.table', {})
  const score = useApiAction('terms.score')
  const scoreAll = useApiAction('terms.scoreAll')
  const [planning, setPlanning] = useState<TermSetup>()
  const [notes, setNotes] = useState<readonly string[]>([])
  // Each score is kept as soon as it is known, so the table fills as the job moves on.
  const stage = job?.progress?.stage
  useEffect(() => void refetch(), [stage, refetch])

  const scoreOne = () =>
    setup &&
    score.mutate(
      { ...setup, relation },
      {
        onSuccess: (result) =>
          setNotes([describeLeftOut(result.coverage), describeUnreachable(result)].filter(Boolean)),
      },
    )
  const canScore = !job && setup !== undefined && facts >= factsToScore
  useCommands({ 'terms.score': scoreOne, 'terms.scoreAll': () => setPlanning(setup) }, canScore)
  const buttons = (
    <>
      <Button command="terms.score" disabled={!canScore}>
        Score this method
      </Button>
      <Button variant="primary" command="terms.scoreAll" disabled={!canScore}>
        Compare methods…
      </Button>
    </>
  )

  return (
    <>
      {table?.rows.length === 0 && (
        <EmptyState icon={Table2} title="Which method suits these facts?" actions={buttons}>
          Each method learns from 70% of a relation’s facts, and has to find the rest among up to a hundred
          times as many random pairs.
          {setup && facts < factsToScore && ` That takes at least ${factsToScore} facts.`}
        </EmptyState>
      )}
      {table && table.rows.length > 0 && <MethodTable table={table} onAdopt={onAdopt} />}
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
            {table.rows.some(({ outdated }) => outdated) && ` ${outdatedNote}`}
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
