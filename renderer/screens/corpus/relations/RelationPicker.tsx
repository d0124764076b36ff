import { Command } from 'cmdk'
import { useState, type ReactNode } from 'react'
import { getTitle } from '../../../../shared/relations.ts'
import type { RelationView } from '../../../../shared/views/project.ts'
import { Picker } from '../../../widgets/Picker.tsx'
import { findChoices } from '../../labelling/finding.ts'
import { describeTypes } from './schema.ts'

interface RelationPickerProps {
  readonly title: string
  readonly relations: readonly RelationView[]
  readonly describe?: (relation: RelationView) => ReactNode
  /** Until something is typed, the relations that fit come first. */
  readonly fits?: (relation: RelationView) => boolean
  readonly onChoose: (relation: RelationView) => void
  /** Given where "no relation" is a choice too. */
  readonly onChooseNone?: () => void
  readonly onClose: () => void
}

export function RelationPicker({
  title,
  relations,
  describe = describeTypes,
  fits = () => true,
  onChoose,
  onChooseNone,
  onClose,
}: RelationPickerProps) {
  const [query, setQuery] = useState('')
  const found = findChoices(relations, query)
  const rank = (relation: RelationView | null) => Number(relation !== null && !fits(relation))
  const choices = query.trim() ? found : [...found.toSorted((a, b) => rank(a) - rank(b)), null]
  return (
    <Picker title={title} placeholder={title} query={query} onQuery={setQuery} onClose={onClose}>
      {choices
        .filter((relation) => relation ?? onChooseNone)
        .map((relation) => (
          <Command.Item
            key={relation?.name ?? ''}
            value={JSON.stringify(relation?.name ?? null)}
            onSelect={() => {
              onClose()
              if (relation) onChoose(relation)
              else onChooseNone?.()
            }}
          >
            <span className="truncate">{relation ? getTitle(relation) : 'No relation'}</span>
            <span className="picker-detail">
              {relation &&
                (fits(relation) ? describe(relation) : `Takes other types: ${describeTypes(relation)}`)}
            </span>
          </Command.Item>
        ))}
    </Picker>
  )
}
