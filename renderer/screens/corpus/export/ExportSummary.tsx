import { Check, Info } from 'lucide-react'
import { neo4jCommand } from '../../../../shared/exports.ts'
import type { ExportReport } from '../../../../shared/views/corpus.ts'
import { Field, Notice, TextArea } from '../../../widgets/index.ts'
import { DoneDialog } from '../../common/DoneDialog.tsx'
import { fileName } from '../paths.ts'

interface ExportSummaryProps {
  readonly report: ExportReport
  readonly formatId: string
  readonly onClose: () => void
}

export function ExportSummary({ report, formatId, onClose }: ExportSummaryProps) {
  const { path, losses, companions = [], notes = [] } = report
  return (
    <DoneDialog title="Exported" description={fileName(path)} path={path} onClose={onClose}>
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      {companions.length > 0 && <p>Written with it, for its tool: {companions.map(fileName).join(', ')}</p>}
      {formatId === 'neo4j' && (
        <Field label="To load it, stop Neo4j and run this in the folder" hint="README.txt has it too.">
          <TextArea
            readOnly
            rows={4}
            value={neo4jCommand}
            onChange={() => undefined}
            onFocus={({ target }) => target.select()}
          />
        </Field>
      )}
      {losses.length === 0 ? (
        <Notice tone="good" icon={Check}>
          {notes.length > 0 ? 'The format holds all of it.' : 'Nothing was left out.'}
        </Notice>
      ) : (
        <>
          <Notice icon={Info}>
            The export is written. This format cannot hold the following, which the project still has.
          </Notice>
          <ul className="corpus-box" aria-label="Left out">
            {losses.map(({ what, count }) => (
              <li key={what} className="row">
                <span className="grow">{what}</span>
                <span className="numeric muted">{count.toLocaleString('en')}</span>
              </li>
            ))}
          </ul>
        </>
      )}
    </DoneDialog>
  )
}
