import { X } from 'lucide-react'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import { plural } from '../../../shared/text.ts'
import { describeDrift, type PatternView } from '../../../shared/views/facts.ts'
import { call, useApiAction } from '../../api/index.ts'
import { formatCount } from '../../charts/index.ts'
import { useCommand, useCommands, useRunCommand } from '../../commands/index.ts'
import { Badge, Button, IconButton, useToasts } from '../../widgets/index.ts'
import { PatternText } from './PatternText.tsx'
import { precisionOf } from './verdicts.ts'
import { useStrike } from './Withdrawal.tsx'

/** Accepts or rejects everything that a pattern has pending, or the pattern itself. */
function PatternVerdicts({ pattern: { id: patternId, pending, barred } }: { pattern: PatternView }) {
  const toasts = useToasts()
  const run = useRunCommand()
  const strike = useStrike()
  const allow = useApiAction('facts.allowPattern')
  const report = (message: string) => toasts.show(message, { label: 'Undo', run: () => run('history.undo') })
  const judge = (status: 'accepted' | 'rejected') => () =>
    void strike('Reject its facts', (reach) => call('facts.judgePattern', { patternId, status, reach })).then(
      (result) => result.done && report(`${plural(result.judged, 'fact')} ${status}.`),
      toasts.error,
    )
  const bar = () =>
    void strike('Reject the pattern', (reach) => call('facts.rejectPattern', { patternId, reach })).catch(
      toasts.error,
    )
  useCommand('facts.barPattern', barred ? () => allow.mutate({ patternId }) : bar)
  useCommands(
    { 'facts.acceptPattern': judge('accepted'), 'facts.rejectPattern': judge('rejected') },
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
        <PatternText definition={pattern.definition} />
      </span>
      <PatternVerdicts pattern={pattern} />
      <IconButton icon={X} label="Show the facts of every pattern" command="facts.unfilter" />
    </div>
  )
}

interface PatternsProps {
  readonly patterns: readonly PatternView[]
  readonly empty: ReactNode
  readonly onFilter: (patternId: number) => void
}

export function Patterns({ patterns: given, empty, onFilter }: PatternsProps) {
  // No verdict changes this order, so a row never moves from under the keys.
  const patterns = given.toSorted((a, b) => b.support - a.support || a.id - b.id)
  const [index, setIndex] = useState(0)
  const selected = patterns[index] ?? patterns.at(-1)
  const selectedRow = useRef<HTMLTableRowElement>(null)

  useEffect(() => selectedRow.current?.scrollIntoView({ block: 'nearest' }), [index])
  useCommands(
    {
      'facts.next': () => setIndex(Math.min(index + 1, patterns.length - 1)),
      'facts.previous': () => setIndex(Math.max(index - 1, 0)),
      'facts.filter': () => selected && onFilter(selected.id),
    },
    selected !== undefined,
  )
  if (!selected) return empty

  return (
    <div className="patterns">
      <div className="scroll" tabIndex={0}>
        <table className="figures" role="grid" aria-label="Patterns">
          <thead>
            <tr>
              <th>Pattern</th>
              <th>Round</th>
              <th title="The known facts that it was learned from">Support</th>
              <th>Pending</th>
              <th>Accepted</th>
              <th>Rejected</th>
              <th title="The accepted part of its facts that you have reviewed">Precision so far</th>
            </tr>
          </thead>
          <tbody>
            {patterns.map((pattern, row) => (
              <tr
                key={pattern.id}
                ref={pattern === selected ? selectedRow : undefined}
                aria-selected={pattern === selected}
                onClick={() => setIndex(row)}
                onDoubleClick={() => onFilter(pattern.id)}
              >
                <th scope="row">
                  <PatternText definition={pattern.definition} />{' '}
                  {pattern.barred && <Badge tone="bad">Rejected</Badge>}
                  {pattern.drift && (
                    <Badge tone="warn" title={describeDrift(pattern.drift)}>
                      Drifts
                    </Badge>
                  )}
                </th>
                <td>{pattern.round || '–'}</td>
                <td>{formatCount(pattern.support)}</td>
                <td>{formatCount(pattern.pending)}</td>
                <td>{formatCount(pattern.accepted)}</td>
                <td>{formatCount(pattern.rejected)}</td>
                <td>{precisionOf(pattern)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <footer className="row">
        <Button variant="primary" command="facts.filter">
          Show its pending facts
        </Button>
        <PatternVerdicts pattern={selected} />
      </footer>
    </div>
  )
}
