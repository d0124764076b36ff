import { relation } from '../../../../shared/relations.ts'
import { plural } from '../../../../shared/text.ts'
import { useApiAction, useRelations } from '../../../api/index.ts'
import { useNavigation } from '../../../navigation.tsx'
import { Button, Dialog, useToasts } from '../../../widgets/index.ts'
import { RelationForm } from './RelationForm.tsx'
import { freeKey } from './schema.ts'

const blank = { ...relation.parse({ name: 'blank' }), name: '' }

export function RevisitDialog({
  name,
  pairs,
  onClose,
}: {
  name: string
  pairs: number
  onClose: () => void
}) {
  const { go } = useNavigation()
  function revisit() {
    onClose()
    go({ screen: 'label', queue: { kind: 'revisit', relation: name } })
  }
  return (
    <Dialog
      title={`Added “${name}”`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Not now</Button>
          <Button variant="primary" autoFocus onClick={revisit}>
            Revisit {plural(pairs, 'pair')}
          </Button>
        </>
      }
    >
      <p>
        It could apply to {plural(pairs, 'pair')} called “no relation” before it existed. Until you look
        again, they count as examples against it.
      </p>
    </Dialog>
  )
}

export function NewRelationDialog({ onClose }: { onClose: () => void }) {
  const relations = useRelations()
  const add = useApiAction('relations.add', { quiet: true })
  const toasts = useToasts()
  if (!relations) return null
  if (add.data?.revisit)
    return <RevisitDialog name={add.variables.name} pairs={add.data.revisit} onClose={onClose} />
  return (
    <RelationForm
      title="New relation"
      submit="Add relation"
      initial={{ ...blank, key: freeKey(relations) }}
      saving={add}
      onClose={onClose}
      onSave={(draft) =>
        add.mutate(draft, {
          onSuccess: ({ revisit }) => {
            if (revisit > 0) return
            toasts.show(`Added “${draft.name}”.`)
            onClose()
          },
        })
      }
    />
  )
}
