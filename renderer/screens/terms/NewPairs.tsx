import { CheckCheck, Send } from 'lucide-react'
import { useState } from 'react'
import type { Relation } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import { describeNearest, nothingNew } from '../../../shared/views/terms.ts'
import { useApiQuery } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { useRow } from '../../commands/useRow.ts'
import { FigureTable } from '../../widgets/FigureTable.tsx'
import { Button, EmptyState, Reading, Segmented } from '../../widgets/index.ts'
import { Pending } from '../evaluation/Pending.tsx'
import { useProposing } from './useProposing.ts'

const sizes = ['20', '50', '200'].map((value) => ({ value, label: `Best ${value}` }))

/** The likeliest pairs that the project has neither reviewed nor queued. */
export function NewPairs({ relation }: { relation: Relation }) {
  const [size, setSize] = useState('20')
  const best = useApiQuery('terms.best', { limit: Number(size) }, { keepPrevious: true, quiet: true })
  const pairs = best.data ?? []
  const selection = useRow(pairs, 'terms.previous', 'terms.next')
  useCommand('terms.more', () =>
    setSize(sizes.find(({ value }) => Number(value) > Number(size))?.value ?? '20'),
  )
  const canSend = useProposing(relation.name, best.isFetching ? 0 : pairs.length)
  if (!best.data) return <Pending label="Scoring every pair" error={best.error} />
  if (pairs.length === 0)
    return (
      <EmptyState
        icon={CheckCheck}
        title="No pair is left"
        actions={<Button command="terms.setup">Method and vectors…</Button>}
      >
        {nothingNew} To bring in more terms, pair every entity of the same types.
      </EmptyState>
    )

  return (
    <>
      <FigureTable
        label="New pairs"
        className="term-list term-new"
        columns={['New pair', 'Nearest known facts', 'Rank']}
        rows={pairs}
        selection={selection}
      >
        {(pair) => (
          <>
            <th scope="row">
              <Reading relation={relation} first={pair.head} second={pair.tail} />
            </th>
            <td className="muted truncate" title={describeNearest(pair)}>
              {describeNearest(pair)}
            </td>
            <td>{pairs.indexOf(pair) + 1}</td>
          </>
        )}
      </FigureTable>
      <footer className="term-footer row">
        <p className="muted small grow">The likeliest pairs come first. Your reviews feed the next fit.</p>
        <Segmented label="How many" value={size} options={sizes} onChange={setSize} />
        <Button variant="primary" icon={Send} command="terms.propose" disabled={!canSend}>
          Send {plural(pairs.length, 'pair')} to Facts
        </Button>
      </footer>
    </>
  )
}
