import {
  documentScoresNote,
  listDocumentScores,
  titleDocumentScores,
  type DocumentScores,
} from '../../../shared/views/by-document.ts'
import { formatCount, formatInterval } from '../../charts/index.ts'
import { FigureTable, RowName } from '../../widgets/FigureTable.tsx'
import { Panel } from '../../widgets/index.ts'
import { ScoreCells } from './tables.tsx'

const columns = [
  '',
  ['Facts', 'Gold facts'],
  'Precision',
  'Recall',
  'F1',
  ['95%', 'The 95% interval of F1, over documents'],
] as const

export function DocumentScoresPanel({ scores }: { scores: DocumentScores }) {
  return (
    <Panel title={titleDocumentScores(scores)}>
      <FigureTable label="Scores by document" columns={columns} rows={listDocumentScores(scores)}>
        {(row) => (
          <>
            <RowName title={row.name} />
            <td>{formatCount(row.gold)}</td>
            <ScoreCells {...row} />
            <td className="muted small">{formatInterval(row)}</td>
          </>
        )}
      </FigureTable>
      <p className="muted small">All are directed micro F1. {documentScoresNote}</p>
    </Panel>
  )
}
