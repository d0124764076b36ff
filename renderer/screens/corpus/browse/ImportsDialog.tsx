import { useState } from 'react'
import { nameImport } from '../../../../shared/views/documents.ts'
import { useApiQuery } from '../../../api/index.ts'
import { Button, Dialog } from '../../../widgets/index.ts'
import { describeCounts } from '../Counts.tsx'
import { RemovalDialog } from './RemovalDialog.tsx'
import './browse.css'

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

export function ImportsDialog({ onClose }: { onClose: () => void }) {
  const imports = useApiQuery('corpus.imports', {}).data
  const [importId, setImportId] = useState<number>()
  if (importId !== undefined)
    return <RemovalDialog target={{ importId }} onClose={() => setImportId(undefined)} onRemoved={onClose} />
  return (
    <Dialog title="Imports" size="medium" onClose={onClose} footer={<Button onClick={onClose}>Close</Button>}>
      {imports?.length === 0 ? (
        <p className="muted">The project has no imports.</p>
      ) : (
        <ul className="corpus-box browse-imports" aria-label="Imports">
          {imports?.map((each) => (
            <li key={each.id} className="row">
              <span className="grow">
                <bdi className="truncate" title={nameImport(each)}>
                  {nameImport(each)}
                </bdi>
                <span className="muted small">
                  {[each.at && dates.format(new Date(each.at)), describeCounts(each)]
                    .filter(Boolean)
                    .join(' · ')}
                </span>
              </span>
              <Button aria-label={`Remove ${nameImport(each)}`} onClick={() => setImportId(each.id)}>
                Remove…
              </Button>
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  )
}
