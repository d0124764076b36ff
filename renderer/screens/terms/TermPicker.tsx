import { Command } from 'cmdk'
import { useState } from 'react'
import type { Relation } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import type { Term } from '../../../shared/views/terms.ts'
import { useApiQuery } from '../../api/index.ts'
import { Badge, Reading } from '../../widgets/index.ts'
import { Picker } from '../../widgets/Picker.tsx'

export type Named = Pick<Term, 'id' | 'role' | 'name'>

/** "What treats asthma?" */
export function Question({ relation, term }: { relation: Relation; term: Named }) {
  const [first, second] = term.role === 'head' ? [term.name, 'what'] : ['What', term.name]
  return (
    <>
      <Reading relation={relation} first={first} second={second} />?
    </>
  )
}

interface TermPickerProps {
  readonly relation: Relation
  readonly onChoose: (term: Named) => void
  readonly onClose: () => void
}

/** A term that is on both sides gives two questions. */
export function TermPicker({ relation, onChoose, onClose }: TermPickerProps) {
  const [query, setQuery] = useState('')
  const terms = useApiQuery('terms.search', { query, limit: 50 }, { keepPrevious: true }).data
  const absence = useApiQuery('terms.explain', terms?.length === 0 ? { query } : null, {
    keepPrevious: true,
  }).data
  return (
    <Picker
      title="Ask about a term"
      placeholder="A head or a tail"
      query={query}
      empty={absence}
      onQuery={setQuery}
      onClose={onClose}
    >
      {terms?.map((term, rank) => (
        <Command.Item
          key={rank}
          value={String(rank)}
          onSelect={() => {
            onChoose(term)
            onClose()
          }}
        >
          <span className="truncate">
            <Question relation={relation} term={term} />
          </span>
          {term.type && <Badge>{term.type}</Badge>}
          <span className="picker-detail">{plural(term.facts, 'fact')}</span>
        </Command.Item>
      ))}
    </Picker>
  )
}
