import { SearchX } from 'lucide-react'
import { useRef, useState } from 'react'
import type { FactStatus } from '../../../shared/corpus.ts'
import { plural } from '../../../shared/text.ts'
import { acceptedStatuses, type GraphSummary } from '../../../shared/views/graph.ts'
import { useCommand } from '../../commands/index.ts'
import { Button, EmptyState, Input, Select } from '../../widgets/index.ts'
import { useSettled } from '../corpus/useSettled.ts'
import { FactTable } from './FactTable.tsx'
import { Filters, useFilters } from './Filters.tsx'
import { useKept } from './useKept.ts'

const statusChoices = {
  open: { label: 'Accepted and pending', statuses: [...acceptedStatuses, 'pending'] },
  accepted: { label: 'Accepted', statuses: acceptedStatuses },
  pending: { label: 'Pending', statuses: ['pending'] },
  rejected: { label: 'Rejected', statuses: ['rejected'] },
  all: { label: 'Any status', statuses: [...acceptedStatuses, 'pending', 'rejected'] },
} satisfies Record<string, { label: string; statuses: readonly FactStatus[] }>
type StatusChoice = keyof typeof statusChoices

export function TableTab({ summary }: { summary: GraphSummary }) {
  const filters = useFilters()
  const [typed, setTyped] = useKept('query', () => '')
  const [status, setStatus] = useKept<StatusChoice>('status', () => 'open')
  const [total, setTotal] = useState<number>()
  const query = useSettled(typed)
  const field = useRef<HTMLInputElement>(null)
  useCommand('graph.find', () => field.current?.select())

  function showEverything() {
    filters.clear()
    setTyped('')
    setStatus('all')
  }

  return (
    <>
      <div className="corpus-toolbar graph-toolbar row" role="search">
        <Input
          ref={field}
          type="search"
          aria-label="Search facts"
          placeholder="Search names and relations"
          value={typed}
          onChange={setTyped}
          // The keys that follow are for the rows.
          onKeyDown={({ key, currentTarget }) => ['Enter', 'ArrowDown'].includes(key) && currentTarget.blur()}
        />
        <Select
          aria-label="Status"
          value={status}
          options={Object.entries(statusChoices).map(([value, { label }]) => ({
            value: value as StatusChoice,
            label,
          }))}
          onChange={setStatus}
        />
        <Filters summary={summary} filters={filters} />
        <span className="grow" />
        <p className="muted small numeric" role="status" aria-label="Facts found">
          {total !== undefined && plural(total, 'fact')}
        </p>
      </div>
      <FactTable
        name="all"
        search={{ filter: { ...filters.settled, statuses: [...statusChoices[status].statuses] }, query }}
        onTotal={setTotal}
        empty={
          <EmptyState
            icon={SearchX}
            title="No fact matches"
            actions={
              <Button variant="primary" onClick={showEverything}>
                Show all facts
              </Button>
            }
          >
            Try fewer words, or wider filters.
          </EmptyState>
        }
      />
    </>
  )
}
