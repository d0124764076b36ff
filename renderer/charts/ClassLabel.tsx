import { Undo2 } from 'lucide-react'
import type { RelationClass } from '../../shared/relations.ts'
import { createClassNamer, type ClassNamer } from '../../shared/views/scores.ts'
import { useRelations, useRelationTitle } from '../api/index.ts'
import './charts.css'

export const useClassNamer = (): ClassNamer => createClassNamer(useRelations() ?? [])

/** A class's name. The mark of a reversed one stays in sight when the name is cut short. */
export function ClassLabel({ relationClass }: { relationClass: RelationClass }) {
  const fullName = useClassNamer()(relationClass)
  const getTitle = useRelationTitle()
  return (
    <span className="class-label" title={fullName}>
      <bdi className="truncate">
        {relationClass.relation === null ? fullName : getTitle(relationClass.relation)}
      </bdi>
      {relationClass.reversed && <Undo2 role="img" aria-label="reversed" />}
    </span>
  )
}
