import { useState } from 'react'
import type { Relation } from '../../../shared/relations.ts'
import type { NamePair } from '../../../shared/views/facts.ts'
import { Button, Dialog, Field, Input, Reading } from '../../widgets/index.ts'

interface CorrectDialogProps {
  readonly relation: Relation
  readonly fact: NamePair
  readonly onSave: (names: NamePair) => void
  readonly onClose: () => void
}

export function CorrectDialog({ relation, fact, onSave, onClose }: CorrectDialogProps) {
  const [head, setHead] = useState(fact.head)
  const [tail, setTail] = useState(fact.tail)
  const names = { head: head.trim(), tail: tail.trim() }
  const changed = names.head !== fact.head || names.tail !== fact.tail
  return (
    <Dialog
      title="Correct the fact"
      description="Yours is accepted, and the one that was found is rejected for its boundary."
      onClose={onClose}
      onSubmit={() => {
        onSave(names)
        onClose()
      }}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!names.head || !names.tail || !changed}>
            Accept corrected
          </Button>
        </>
      }
    >
      <Field label="Head">
        <Input value={head} onChange={setHead} />
      </Field>
      <Field label="Tail">
        <Input value={tail} onChange={setTail} />
      </Field>
      <Reading relation={relation} first={names.head} second={names.tail} />
    </Dialog>
  )
}
