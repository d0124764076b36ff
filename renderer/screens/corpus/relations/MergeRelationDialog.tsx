import { useState } from 'react'
import { getTitle } from '../../../../shared/relations.ts'
import { plural } from '../../../../shared/text.ts'
import type { RelationView } from '../../../../shared/views/project.ts'
import { useApiAction, useRelations } from '../../../api/index.ts'
import {
  Button,
  Checkbox,
  Dialog,
  Field,
  Notice,
  Reading,
  Select,
  useToasts,
} from '../../../widgets/index.ts'
import { useFactCount } from './useFactCount.ts'

export function MergeRelationDialog({ relation, onClose }: { relation: RelationView; onClose: () => void }) {
  const { name, title = name, labels } = relation
  const facts = useFactCount(name) ?? 0
  const others = useRelations()?.filter((other) => other.name !== name) ?? []
  const [chosen, setChosen] = useState<string>()
  const [swapped, setSwapped] = useState(false)
  const merge = useApiAction('relations.merge')
  const toasts = useToasts()
  const into = others.find((other) => other.name === chosen) ?? others[0]
  if (!into) return null
  const reversed = swapped && !into.symmetric

  function finish() {
    toasts.show(`Merged “${title}”. No label was lost.`)
    onClose()
  }

  return (
    <Dialog
      title={`Merge “${title}”`}
      description={`Its ${plural(labels, 'label')} and ${plural(facts, 'fact')} move to the other relation, which then takes its argument types too. None is lost.`}
      onClose={onClose}
      onSubmit={() => merge.mutate({ name, into: into.name, reversed }, { onSuccess: finish })}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={merge.isPending}>
            Merge
          </Button>
        </>
      }
    >
      <Field label="Into">
        <Select
          value={into.name}
          options={others.map((other) => ({ value: other.name, label: getTitle(other) }))}
          onChange={setChosen}
        />
      </Field>
      <Checkbox
        label="Swap head and tail"
        checked={reversed}
        disabled={into.symmetric}
        onChange={setSwapped}
      />
      <Notice>
        <Reading relation={relation} first="A" second="B" /> <span className="muted">becomes</span>{' '}
        <Reading relation={into} first="A" second="B" reversed={reversed} />
      </Notice>
    </Dialog>
  )
}
