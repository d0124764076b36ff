import { plural } from '../../../shared/text.ts'
import {
  countItems,
  formatCoefficient,
  nameItem,
  type ShareView,
  type CountedCoefficients,
} from '../../../shared/views/campaigns.ts'
import { formatCount, ScoreBar } from '../../charts/index.ts'
import { FigureTable, RowName } from '../../widgets/FigureTable.tsx'
import { Badge } from '../../widgets/index.ts'
import { useRecall } from './useRecall.ts'

interface AgreementTableProps {
  readonly heading: string
  readonly rows: readonly (CountedCoefficients & { readonly name: string })[]
}

export function AgreementTable({ heading, rows }: AgreementTableProps) {
  return (
    <FigureTable
      label={heading}
      columns={[heading, 'Pairs', 'Agreed', ['κ', 'Cohen’s kappa'], ['α', 'Krippendorff’s alpha'], '']}
      rows={rows}
    >
      {({ name, pairs, agreed, kappa, alpha }) => (
        <>
          <RowName title={name} />
          <td>{formatCount(pairs)}</td>
          <td>{formatCount(agreed)}</td>
          <td>{formatCoefficient(kappa)}</td>
          <td>
            <strong>{formatCoefficient(alpha)}</strong>
          </td>
          <td>{alpha !== null && <ScoreBar percentage={100 * Math.max(0, alpha)} />}</td>
        </>
      )}
    </FigureTable>
  )
}

export function ShareTable({ shares }: { shares: readonly ShareView[] }) {
  const recall = useRecall()
  return (
    <FigureTable label="Shares" columns={['Annotator', 'Holds', 'Merged', '']} rows={shares}>
      {(share) => (
        <>
          <RowName title={share.annotator} />
          <td>{plural(countItems(share), nameItem(share))}</td>
          <td>{formatCount(share.merged)}</td>
          <td>
            {share.merged === countItems(share) ? (
              <Badge tone="good">Done</Badge>
            ) : share.recalled ? (
              <Badge>Recalled</Badge>
            ) : (
              <button
                className="text-button small"
                title={`Put its unfinished ${nameItem(share)}s back in your queues`}
                onClick={() => recall(share)}
              >
                Recall
              </button>
            )}
          </td>
        </>
      )}
    </FigureTable>
  )
}
