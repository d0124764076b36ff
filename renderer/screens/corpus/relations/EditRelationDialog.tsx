import type { RelationView } from '../../../../shared/views/project.ts'
import { useApiAction } from '../../../api/index.ts'
import { RelationForm } from './RelationForm.tsx'

export function EditRelationDialog({ relation, onClose }: { relation: RelationView; onClose: () => void }) {
  const update = useApiAction('relations.update', { quiet: true })
  return (
    <RelationForm
      title="Edit relation"
      description="Its labels and facts stay with it, also under a new name."
      submit="Save"
      initial={relation}
      saving={update}
      onClose={onClose}
      onSave={(edited) => update.mutate({ name: relation.name, relation: edited }, { onSuccess: onClose })}
    />
  )
}
