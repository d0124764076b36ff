import { ArchiveRestore, Merge, Pencil, Trash2 } from 'lucide-react'
import type { RelationView } from '../../../../shared/views/project.ts'
import { Button, IconButton, Kbd, Reading } from '../../../widgets/index.ts'
import { describeTypes } from './schema.ts'
import { useFactCount } from './useFactCount.ts'

export type RelationAction = 'edit' | 'merge' | 'remove' | 'restore'

interface RelationTableProps {
  readonly label: string
  readonly relations: readonly RelationView[]
  readonly onAction: (action: RelationAction, relation: RelationView) => void
}

function FactCount({ relation }: { relation: string }) {
  return <td className="numeric">{useFactCount(relation)?.toLocaleString('en')}</td>
}

export function RelationTable({ label, relations, onAction }: RelationTableProps) {
  function listActions(relation: RelationView) {
    const on = (action: RelationAction) => () => onAction(action, relation)
    return relation.removed ? (
      <Button variant="ghost" icon={ArchiveRestore} onClick={on('restore')}>
        Restore
      </Button>
    ) : (
      <>
        <IconButton icon={Pencil} label="Edit or rename" onClick={on('edit')} />
        <IconButton
          icon={Merge}
          label="Merge into another"
          disabled={relations.length < 2}
          onClick={on('merge')}
        />
        <IconButton icon={Trash2} label="Remove, keeping its labels" onClick={on('remove')} />
      </>
    )
  }

  return (
    <table className="corpus-table relation-table" aria-label={label}>
      <thead>
        <tr>
          <th>Key</th>
          <th>Name</th>
          <th>Types</th>
          <th>Reading</th>
          <th className="numeric">Labels</th>
          <th className="numeric" title="Seeds, and accepted and pending facts">
            Facts
          </th>
          <th aria-label="Actions" />
        </tr>
      </thead>
      <tbody>
        {relations.map((relation) => (
          <tr key={relation.name}>
            <td>{relation.key !== null && <Kbd chord={`Digit${relation.key}`} />}</td>
            <th scope="row" className="truncate" title={relation.guideline || relation.name}>
              {relation.name}{' '}
              {relation.title !== relation.name && <span className="muted">{relation.title}</span>}
            </th>
            <td className="muted truncate" title={describeTypes(relation)}>
              {describeTypes(relation)}
            </td>
            <td className="truncate">
              <Reading relation={relation} first="head" second="tail" />
            </td>
            <td className="numeric">{relation.labels.toLocaleString('en')}</td>
            <FactCount relation={relation.name} />
            <td>
              <div className="row">{listActions(relation)}</div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
