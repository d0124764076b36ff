import type { SentenceFilter } from '../../../../shared/views/corpus.ts'
import { useRelations } from '../../../api/index.ts'
import { Checkbox, Select } from '../../../widgets/index.ts'

/** No relation's name holds a tab, so this cannot be taken for one. */
const unrelated = '\t'

const splits = [
  { value: '', label: 'Any split' },
  { value: 'train', label: 'Train' },
  { value: 'dev', label: 'Development' },
  { value: 'test', label: 'Test' },
] as const

const named = (name: string) => ({ value: name, label: name })

interface FiltersProps {
  readonly filter: SentenceFilter
  readonly annotators: readonly string[]
  readonly onFilter: (filter: SentenceFilter) => void
}

export function Filters({ filter, annotators, onFilter }: FiltersProps) {
  const relations = useRelations() ?? []
  return (
    <>
      <Select
        aria-label="Relation"
        value={filter.relation === null ? unrelated : (filter.relation ?? '')}
        options={[
          { value: '', label: 'Any relation' },
          { value: unrelated, label: 'No relation' },
          ...relations.map(({ name, title = name }) => ({ value: name, label: title })),
        ]}
        onChange={(name) => onFilter({ ...filter, relation: name === unrelated ? null : name || undefined })}
      />
      <Select
        aria-label="Annotator"
        value={filter.annotator ?? ''}
        options={[{ value: '', label: 'Any annotator' }, ...annotators.filter(Boolean).map(named)]}
        onChange={(name) => onFilter({ ...filter, annotator: name || undefined })}
      />
      <Select
        aria-label="Split"
        value={filter.split ?? ''}
        options={splits}
        onChange={(split) => onFilter({ ...filter, split: split || undefined })}
      />
      <Checkbox
        label="Model disagrees"
        checked={filter.disagrees ?? false}
        onChange={(checked) => onFilter({ ...filter, disagrees: checked || undefined })}
      />
    </>
  )
}
