import type { ReactNode } from 'react'
import { Button, Dialog } from '../../../widgets/index.ts'

interface ConfirmProps {
  readonly title: string
  /** The main button's label. */
  readonly verb: string
  readonly variant?: 'primary' | 'danger'
  readonly onConfirm: () => void
  readonly onClose: () => void
  readonly children: ReactNode
}

/** Asks before something that undo cannot take back. */
export function Confirm({ title, verb, variant = 'primary', onConfirm, onClose, children }: ConfirmProps) {
  return (
    <Dialog
      title={title}
      onClose={onClose}
      onSubmit={() => {
        onClose()
        onConfirm()
      }}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant={variant} type="submit" autoFocus>
            {verb}
          </Button>
        </>
      }
    >
      {children}
    </Dialog>
  )
}
