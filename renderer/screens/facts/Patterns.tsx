import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { plural } from '../../../shared/text.ts'
import { describeDrift, type PatternExample, type PatternView } from '../../../shared/views/facts.ts'
import { call, useApiAction, useApiQuery } from '../../api/index.ts'
import { formatCount } from '../../charts/index.ts'
import { useCommand, useCommands, useRunCommand } from '../../commands/index.ts'
import { useRow } from '../../commands/useRow.ts'
import { FigureTable } from '../../widgets/FigureTable.tsx'
import { Badge, Button, IconButton, SpannedText, useToasts } from '../../widgets/index.ts'
import { PatternText } from './PatternText.tsx'
import { computePrecision } from './rejections.ts'
import { useWithdraw } from './Withdrawal.tsx'

/** Accepts or rejects everything that a pattern has pending, or the pattern itself. */
function PatternReviewButtons({ pattern: { id: patternId, pending, barred } }: { pattern: PatternView }) {
  const toasts = useToasts()
  const run = useRunCommand()
  const withConfirmation = useWithdraw()
  const allow = useApiAction('facts.allowPattern')
  const report = (message: string) => toasts.show(message, { label: 'Undo', run: () => run('history.undo') })
  const review = (status: 'accepted' | 'rejected') => () =>
    void withConfirmation('Reject its facts', (reach) =>
      call('facts.judgePattern', { patternId, status, reach }),
    ).then((result) => result.done && report(`${plural(result.reviewed, 'fact')} ${status}.`), toasts.error)
  const bar = () =>
    void withConfirmation('Reject the pattern', (reach) =>
      call('facts.rejectPattern', { patternId, reach }),
    ).catch(toasts.error)
  useCommand('facts.barPattern', barred ? () => allow.mutate({ patternId }) : bar)
  useCommands(
    { 'facts.acceptPattern': review('accepted'), 'facts.rejectPattern': review('rejected') },
    pending > 0,
  )
  return (
    <>
      <Button command="facts.acceptPattern" disabled={pending === 0}>
        Accept all {pending > 0 && formatCount(pending)}
      </Button>
      <Button command="facts.rejectPattern" disabled={pending === 0}>
        Reject all {pending > 0 && formatCount(pending)}
      </Button>
      <Button command="facts.barPattern">{barred ? 'Allow the pattern' : 'Reject the pattern'}</Button>
    </>
  )
}

/** The strip above a queue that shows one pattern's facts. */
export function PatternFilter({ pattern, onClear }: { pattern: PatternView; onClear: () => void }) {
  useCommand('facts.unfilter', () => onClear())
  return (
    <div className="pattern-filter row" role="group" aria-label="Pattern filter">
      <span className="muted">Found by</span>
      <span className="grow">
        <PatternText {...pattern} />
      </span>
      <PatternReviewButtons pattern={pattern} />
      <IconButton icon={X} label="Show the facts of every pattern" command="facts.unfilter" />
    </div>
  )
}

function Example({ example }: { example: PatternExample | null | undefined }) {
  if (!example) return null
  const { text, head, tail } = example
  return (
    <p className="pattern-example muted small">
      For example: <SpannedText text={text} first={[head]} second={[tail]} />
    </p>
  )
}

interface PatternsProps {
  readonly patterns: readonly PatternView[]
  /** How many patterns the relation has. `patterns` may hold only the first of them. */
  readonly total: number | undefined
  readonly empty: ReactNode
  readonly onFilter: (patternId: number) => void
}

const columns = [
  'Pattern',
  'Round',
  ['Support', 'The known facts that it was learned from'],
  'Pending',
  'Accepted',
  'Rejected',
  ['Precision so far', 'Of its facts that you reviewed one by one, the share that you accepted'],
] as const

export function Patterns({ patterns: given, total = 0, empty, onFilter }: PatternsProps) {
  // Reviews do not change this order, so the selected row never moves while the user types.
  const patterns = given.toSorted((a, b) => b.support - a.support || a.id - b.id)
  const { selected, ...selection } = useRow(patterns, 'facts.previous', 'facts.next')
  useCommand('facts.filter', () => selected && onFilter(selected.id), selected !== undefined)
  const examples = useApiQuery('facts.patternExamples', { patternIds: patterns.map(({ id }) => id) }).data
  if (!selected) return empty

  return (
    <div className="patterns">
      <FigureTable
        label="Patterns"
        columns={columns}
        rows={patterns}
        selection={selection}
        onOpen={({ id }) => onFilter(id)}
      >
        {(pattern) => (
          <>
            <th scope="row">
              <PatternText {...pattern} /> {pattern.barred && <Badge tone="bad">Rejected</Badge>}
              {pattern.drift && (
                <Badge tone="warn" title={describeDrift(pattern.drift)}>
                  Drifts
                </Badge>
              )}
              <Example example={examples?.[patterns.indexOf(pattern)]} />
            </th>
            <td>{pattern.round || '–'}</td>
            <td>{formatCount(pattern.support)}</td>
            <td>{formatCount(pattern.pending)}</td>
            <td>{formatCount(pattern.accepted)}</td>
            <td>{formatCount(pattern.rejected)}</td>
            <td>{computePrecision(pattern.reviewed)}</td>
          </>
        )}
      </FigureTable>
      <footer className="row">
        <Button variant="primary" command="facts.filter">
          Show its pending facts
        </Button>
        <PatternReviewButtons pattern={selected} />
        {total > patterns.length && (
          <span className="muted small">
            Showing the {formatCount(patterns.length)} with the most pending facts.
          </span>
        )}
      </footer>
    </div>
  )
}
