import type { ReactNode } from 'react'
import { Button } from './Button.tsx'
import { Dialog } from './Dialog.tsx'

interface ConfirmProps {
  readonly title: string
  /** The main button's label. */
  readonly verb: string
  readonly variant?: 'primary' | 'danger'
  readonly disabled?: boolean
  readonly onConfirm: () => void
  readonly onClose: () => void
  readonly children: ReactNode
}

/** Asks for confirmation of something that cannot be undone. Pressing Enter alone destroys nothing. */
export function Confirm({
  title,
  verb,
  variant = 'primary',
  disabled,
  onConfirm,
  onClose,
  children,
}: ConfirmProps) {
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
          <Button autoFocus={variant === 'danger'} onClick={onClose}>
            Cancel
          </Button>
          <Button variant={variant} type="submit" disabled={disabled} autoFocus={variant !== 'danger'}>
            {verb}
          </Button>
        </>
      }
    >
      {children}
    </Dialog>
  )
}
