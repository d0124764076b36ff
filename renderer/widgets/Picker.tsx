import { Command } from 'cmdk'
import { Dialog } from 'radix-ui'
import type { ReactNode } from 'react'
import { Modal } from './Dialog.tsx'
import './Picker.css'

interface PickerProps {
  readonly title: string
  readonly placeholder: string
  readonly query: string
  readonly onQuery: (query: string) => void
  readonly onClose: () => void
  /** What to say where nothing matches. */
  readonly empty?: string
  /** The `Command.Item`s that match the query. */
  readonly children: ReactNode
}

/** A dialog in which one item of a list is chosen by typing. */
export function Picker({
  title,
  placeholder,
  query,
  onQuery,
  onClose,
  empty = 'Nothing matches.',
  children,
}: PickerProps) {
  return (
    <Modal className="dialog-medium picker" onClose={onClose}>
      <Dialog.Title className="visually-hidden">{title}</Dialog.Title>
      <Command label={title} shouldFilter={false} loop>
        <Command.Input placeholder={placeholder} value={query} onValueChange={onQuery} />
        <Command.List>
          <Command.Empty>{empty}</Command.Empty>
          {children}
        </Command.List>
      </Command>
    </Modal>
  )
}
