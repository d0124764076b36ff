import { Undo2 } from 'lucide-react'
import type { Verdict } from '../../shared/relations.ts'
import { nameOfClass } from './figures.ts'
import './charts.css'

/** A class's name. The mark of a reversed one stays in sight when the name is cut short. */
export function ClassLabel({ verdict }: { verdict: Verdict }) {
  return (
    <span className="class-label" title={nameOfClass(verdict)}>
      <bdi className="truncate">{verdict.relation ?? nameOfClass(verdict)}</bdi>
      {verdict.reversed && <Undo2 role="img" aria-label="reversed" />}
    </span>
  )
}
