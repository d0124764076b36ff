import { Command } from 'cmdk'
import { useState } from 'react'
import { noRelation, verdictKey, type Relation, type Verdict } from '../../../../shared/relations.ts'
import type { Excerpt } from '../../../../shared/views/labelling.ts'
import { Picker } from '../../../widgets/Picker.tsx'
import { findRelations, verdictFor } from '../../label/choices.ts'
import { Verdicts } from '../../label/Verdicts.tsx'

interface VerdictPickerProps {
  readonly pair: Excerpt
  readonly relations: readonly Relation[]
  readonly onChoose: (verdict: Verdict) => void
  readonly onClose: () => void
}

/** Every relation as a sentence about the pair, in both directions, found by typing. */
export function VerdictPicker({ pair, relations, onChoose, onClose }: VerdictPickerProps) {
  const [query, setQuery] = useState('')
  const verdicts = [
    ...('no relation'.startsWith(query.trim().toLowerCase()) ? [noRelation] : []),
    ...findRelations(relations, query).flatMap((relation) =>
      (relation.symmetric ? [false] : [false, true]).map((opposite) => verdictFor(relation, pair, opposite)),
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
      {verdicts.map((verdict) => (
        <Command.Item
          key={verdictKey(verdict)}
          value={JSON.stringify(verdict)}
          onSelect={() => {
            onClose()
            onChoose(verdict)
          }}
        >
          <span className="truncate">
            <Verdicts verdicts={[verdict]} pair={pair} relations={relations} />
          </span>
          <span className="picker-detail">{verdict.relation}</span>
        </Command.Item>
      ))}
    </Picker>
  )
}
