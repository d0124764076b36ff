import { Command } from 'cmdk'
import { useState } from 'react'
import { noRelation, classKey, type Relation, type RelationClass } from '../../../../shared/relations.ts'
import type { Excerpt } from '../../../../shared/views/labelling.ts'
import { Picker } from '../../../widgets/Picker.tsx'
import { classForChoice } from '../../labelling/choices.ts'
import { findChoices } from '../../labelling/finding.ts'
import { RelationClasses } from '../../labelling/RelationClasses.tsx'

interface RelationClassPickerProps {
  readonly pair: Excerpt
  readonly relations: readonly Relation[]
  readonly onChoose: (relationClass: RelationClass) => void
  readonly onClose: () => void
}

/** Every relation as a sentence about the pair, in both directions, found by typing. */
export function RelationClassPicker({ pair, relations, onChoose, onClose }: RelationClassPickerProps) {
  const [query, setQuery] = useState('')
  const relationClasses = [
    ...(query.trim() ? [] : [noRelation]),
    ...findChoices(relations, query).flatMap((relation) =>
      relation
        ? (relation.symmetric ? [false] : [false, true]).map((opposite) =>
            classForChoice(relation, pair, opposite),
          )
        : noRelation,
    ),
  ]
  return (
    <Picker
      title="Change the label"
      placeholder="Type to find a relation"
      query={query}
      onQuery={setQuery}
      onClose={onClose}
    >
      {relationClasses.map((relationClass) => (
        <Command.Item
          key={classKey(relationClass)}
          value={JSON.stringify(relationClass)}
          onSelect={() => {
            onClose()
            onChoose(relationClass)
          }}
        >
          <span className="truncate">
            <RelationClasses relationClasses={[relationClass]} pair={pair} relations={relations} />
          </span>
          <span className="picker-detail">{relationClass.relation}</span>
        </Command.Item>
      ))}
    </Picker>
  )
}
