import { useState } from 'react'
import { plural } from '../../../shared/text.ts'
import type { TermCell, TermSetup, TermTable } from '../../../shared/views/terms.ts'
import { call, useApiAction, useRelationTitle } from '../../api/index.ts'
import { formatScore } from '../../charts/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useRow } from '../../commands/useRow.ts'
import { Confirm } from '../../widgets/Confirm.tsx'
import { FigureTable } from '../../widgets/FigureTable.tsx'
import { ReportExportDialog } from '../common/ReportExportDialog.tsx'

const getDetail = ({ precision, recall, testFacts, seeds }: TermCell) =>
  `Precision ${formatScore(precision)}, recall ${formatScore(recall)}, on ${plural(testFacts, 'test fact')}; mean of ${plural(seeds.length, 'seed')}`

interface MethodTableProps {
  readonly table: TermTable
  readonly onAdopt: (setup: TermSetup) => void
}

/** The test F1 of each method on each relation. */
export function MethodTable({ table: { relations, rows }, onAdopt }: MethodTableProps) {
  const { selected, ...selection } = useRow(rows, 'terms.previous', 'terms.next')
  const getTitle = useRelationTitle()
  const forget = useApiAction('terms.forget')
  const [dialog, setDialog] = useState<'export' | 'forget'>()
  const close = () => setDialog(undefined)
  useCommands({
    'terms.open': () => selected && onAdopt(selected.setup),
    'terms.export': () => setDialog('export'),
    'terms.forget': () => setDialog('forget'),
  })
  const comparable = rows.filter(({ outdated }) => !outdated)
  const best = relations.map((_, column) =>
    Math.max(...comparable.map(({ cells }) => cells[column]?.f1 ?? 0)),
  )
  const bestMean = Math.max(...comparable.map(({ meanF1 }) => meanF1 ?? 0))

  return (
    <>
      <FigureTable
        label="Test F1 of each method on each relation"
        className="term-list term-table"
        columns={['Method', 'Vectors', ...relations.map((name) => [getTitle(name), name] as const), 'Mean']}
        rows={rows}
        selection={selection}
        onOpen={({ setup }) => onAdopt(setup)}
      >
        {({ title, source, cells, meanF1, outdated }) => (
          <>
            <th scope="row">{title}</th>
            <td className="muted">{source || '–'}</td>
            {cells.map((cell, column) => (
              <td
                key={column}
                title={cell ? getDetail(cell) : undefined}
                className={outdated ? 'muted' : undefined}
                data-best={(!outdated && cell?.f1 === best[column]) || undefined}
              >
                {cell ? `${cell.stale ? '* ' : ''}${formatScore(cell.f1)}` : '–'}
              </td>
            ))}
            <td
              className={outdated ? 'muted' : undefined}
              data-best={(!outdated && meanF1 === bestMean) || undefined}
            >
              {meanF1 === null ? '–' : formatScore(meanF1)}
            </td>
          </>
        )}
      </FigureTable>
      {dialog === 'export' && (
        <ReportExportDialog
          title="Export the table"
          description="With precision and recall, the seeds and the data’s fingerprint."
          stem="term-pairs"
          write={(to) => call('terms.export', to)}
          onClose={close}
        />
      )}
      {dialog === 'forget' && selected && (
        <Confirm
          title="Remove the row?"
          verb="Remove"
          variant="danger"
          onConfirm={() => forget.mutate({ row: selected.setup, outdated: selected.outdated })}
          onClose={close}
        >
          <p>
            The scores of “{selected.title}” go for good.
            {!selected.outdated && ' Running it again gives the same ones.'}
          </p>
        </Confirm>
      )}
    </>
  )
}
