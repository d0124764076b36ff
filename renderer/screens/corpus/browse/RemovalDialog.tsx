import { useQuery } from '@tanstack/react-query'
import { describeRemoval, type RemovalTarget } from '../../../../shared/views/documents.ts'
import { call, useApiAction, useRelationTitle } from '../../../api/index.ts'
import { Button, Dialog, Notice, useToasts } from '../../../widgets/index.ts'
import { JobProgress, useJob } from '../jobs.tsx'

interface RemovalDialogProps {
  readonly target: RemovalTarget
  readonly onClose: () => void
  readonly onRemoved?: () => void
}

export function RemovalDialog({ target, onClose, onRemoved }: RemovalDialogProps) {
  // It is worked out each time the dialog opens, and not again while the removal changes the project.
  const { data: preview, error } = useQuery({
    queryKey: ['corpus.previewRemoval', target],
    queryFn: () => call('corpus.previewRemoval', { target }),
    gcTime: 0,
    meta: { quiet: true },
  })
  const removal = useApiAction('corpus.remove')
  const { job, cancel } = useJob(preview ? 'remove' : 'preview')
  const toasts = useToasts()
  const getTitle = useRelationTitle()

  // The dialog may be gone by the end, with the last document, so this does not go through the mutation's callbacks.
  async function remove() {
    const { what } = await removal.mutateAsync({ target })
    toasts.show(`Removed ${what}. Undo brings it back.`)
    onRemoved?.()
    onClose()
  }

  function close() {
    cancel()
    onClose()
  }

  const lines = preview ? describeRemoval(preview) : []
  return (
    <Dialog
      title={preview ? `Remove ${preview.what}?` : 'Remove'}
      description="Your files stay as they are. Undo brings everything back, also after a restart."
      size="medium"
      onClose={close}
      onSubmit={() => void remove().catch(() => undefined)}
      footer={
        <>
          {(removal.isPending || !(preview ?? error)) && <JobProgress job={job} />}
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="danger" disabled={!preview || removal.isPending}>
            Remove
          </Button>
        </>
      }
    >
      {error && <Notice tone="warn">{error.message}</Notice>}
      {lines.length > 0 && (
        <ul className="corpus-box" aria-label="What goes">
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      {preview && lines.length === 0 && <p>No text, label or fact goes with it.</p>}
      {preview && preview.facts > 0 && (
        <div className="corpus-group">
          <span className="corpus-legend">
            {preview.facts > preview.factExamples.length ? 'Some of those facts' : 'Those facts'}
          </span>
          <ul>
            {preview.factExamples.map(({ head, relation, tail }, index) => (
              <li key={index} className="truncate">
                <bdi>{head}</bdi> <span className="muted">{getTitle(relation)}</span> <bdi>{tail}</bdi>
              </li>
            ))}
          </ul>
        </div>
      )}
      {'importId' in target && (
        <p className="muted small">The relations, entity types, rules and runs that it brought stay.</p>
      )}
    </Dialog>
  )
}
