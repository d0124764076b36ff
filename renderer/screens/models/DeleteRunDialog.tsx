import { useApiAction } from '../../api/index.ts'
import { Button, Dialog } from '../../widgets/index.ts'

export function DeleteRunDialog({ runId, onClose }: { runId: number; onClose: () => void }) {
  const remove = useApiAction('runs.delete')
  return (
    <Dialog
      title={`Delete run ${runId}?`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Keep it</Button>
          <Button variant="danger" onClick={() => remove.mutate({ runId }, { onSuccess: onClose })}>
            Delete
          </Button>
        </>
      }
    >
      <p>Its weights and predictions are deleted, and this cannot be undone. Your labels stay.</p>
    </Dialog>
  )
}
