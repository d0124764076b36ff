import { useState } from 'react'
import { flushSync } from 'react-dom'
import type { PairView } from '../../../shared/views/labelling.ts'
import { useApiAction } from '../../api/index.ts'
import { holdKeysUntil } from '../../commands/index.ts'
import { Button, Dialog, Field, Input } from '../../widgets/index.ts'
import { useSession } from './SessionProvider.tsx'
import type { PairEnd } from './spans.ts'

export interface PairDialogProps {
  readonly pair: PairView
  readonly side: PairEnd
  readonly onClose: () => void
}

/** Closes a dialog once its change is saved and the pair has been read again. Keys typed meanwhile wait for that pair. */
export function useCloseWhenSaved(onClose: () => void) {
  const session = useSession()
  async function close(saving: Promise<unknown>) {
    await saving
    await session.open()
    flushSync(onClose)
    return true
  }
  return (saving: Promise<unknown>) => holdKeysUntil(close(saving))
}

export function UnsureDialog({ pair: { pairId, mark, doubts }, onClose }: PairDialogProps) {
  const closeWhenSaved = useCloseWhenSaved(onClose)
  const [note, setNote] = useState(mark.note)
  const { mutateAsync } = useApiAction('label.mark')
  const flag = (unsure: boolean) =>
    closeWhenSaved(mutateAsync({ pairId, unsure, note: unsure ? note.trim() : '' }))

  return (
    <Dialog
      title="Flag as unsure"
      description="The pair joins the Unsure queue. You can still give it your best guess, or skip it."
      onClose={onClose}
      onSubmit={() => flag(true)}
      footer={
        <>
          {(mark.unsure || doubts) && <Button onClick={() => flag(false)}>Remove the flag</Button>}
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit">
            Flag
          </Button>
        </>
      }
    >
      <Field label="Note">
        <Input value={note} onChange={setNote} placeholder="What makes it hard?" />
      </Field>
    </Dialog>
  )
}

export function RejectDialog({ pair, side, onClose }: PairDialogProps) {
  const { mentionId, text } = pair[side]
  const closeWhenSaved = useCloseWhenSaved(onClose)
  const { mutateAsync, isPending } = useApiAction('mentions.reject')
  const reject = (everywhere: boolean) => closeWhenSaved(mutateAsync({ mentionId, everywhere }))
  return (
    <Dialog
      title={`Reject “${text}”?`}
      onClose={onClose}
      footer={
        <>
          {/* A rejection teaches the tagger, so one that is made in test text must not spread. */}
          {!pair.blind && (
            <Button disabled={isPending} onClick={() => reject(true)}>
              Reject everywhere
            </Button>
          )}
          <Button disabled={isPending} variant="primary" autoFocus onClick={() => reject(false)}>
            Reject here
          </Button>
        </>
      }
    >
      <p className="muted">
        It is set aside as no entity, with every pair that it is in. Undo brings them back.
      </p>
    </Dialog>
  )
}
