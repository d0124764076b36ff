import { ListFilter, X } from 'lucide-react'
import { useId, useState } from 'react'
import { describeBadBound, describeFieldFilter, type FieldFilter } from '../../../../shared/fields.ts'
import type { FieldInfo } from '../../../../shared/views/documents.ts'
import { useApiQuery } from '../../../api/index.ts'
import { Button, Dialog, Field, IconButton, Input, Notice, Select } from '../../../widgets/index.ts'

interface FilterDialogProps {
  readonly fields: readonly FieldInfo[]
  readonly filters: readonly FieldFilter[]
  readonly onApply: (filter: FieldFilter) => void
  readonly onClose: () => void
}

function FilterDialog({ fields, filters, onApply, onClose }: FilterDialogProps) {
  const start = (name: string) => filters.find((each) => each.name === name) ?? { name }
  const [filter, setFilter] = useState<FieldFilter>(() =>
    start(filters.at(-1)?.name ?? fields[0]?.name ?? ''),
  )
  const [problem, setProblem] = useState<string>()
  const { name, value = '', from = '', to = '' } = filter
  const kind = fields.find((field) => field.name === name)?.kind ?? 'text'
  const listId = useId()
  const values = useApiQuery(
    'corpus.fieldValues',
    kind === 'text' ? { name, start: value, limit: 50 } : null,
    {
      keepPrevious: true,
    },
  ).data

  function apply() {
    const found = describeBadBound(filter, kind)
    setProblem(found)
    if (!found) onApply(filter)
  }

  const placeholder = kind === 'date' ? '2024 or 2024-03-31' : undefined
  return (
    <Dialog
      title="Filter by a field"
      onClose={onClose}
      onSubmit={apply}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Filter
          </Button>
        </>
      }
    >
      <Field label="Field">
        <Select
          value={name}
          options={fields.map((field) => ({ value: field.name, label: field.name }))}
          onChange={(chosen) => setFilter(start(chosen))}
        />
      </Field>
      {kind === 'text' ? (
        <>
          <Field label="Value">
            <Input
              list={listId}
              placeholder="Any"
              value={value}
              onChange={(typed) => setFilter({ name, value: typed })}
            />
          </Field>
          <datalist id={listId}>
            {values?.map((each) => (
              <option key={each} value={each} />
            ))}
          </datalist>
        </>
      ) : (
        <div className="corpus-fields">
          <Field label="From">
            <Input
              placeholder={placeholder}
              value={from}
              onChange={(typed) => setFilter({ ...filter, from: typed })}
            />
          </Field>
          <Field label="Up to and including">
            <Input
              placeholder={placeholder}
              value={to}
              onChange={(typed) => setFilter({ ...filter, to: typed })}
            />
          </Field>
        </div>
      )}
      {problem && <Notice tone="warn">{problem}</Notice>}
    </Dialog>
  )
}

interface FieldFiltersProps {
  readonly filters: readonly FieldFilter[] | undefined
  readonly onChange: (filters: FieldFilter[]) => void
}

/** The filters in force, one for a field, and the button that sets one. Nothing in a project without fields. */
export function FieldFilters({ filters = [], onChange }: FieldFiltersProps) {
  const fields = useApiQuery('corpus.fields', {}).data ?? []
  const [isOpen, setOpen] = useState(false)
  const without = (name: string) => filters.filter((filter) => filter.name !== name)
  if (fields.length + filters.length === 0) return null
  return (
    <span className="browse-filters row">
      <Button
        icon={ListFilter}
        disabled={fields.length === 0}
        title="Filter by a field"
        onClick={() => setOpen(true)}
      >
        Fields…
      </Button>
      {filters.map((filter) => (
        <span key={filter.name} className="browse-filter row small">
          <bdi className="truncate">{describeFieldFilter(filter)}</bdi>
          <IconButton
            icon={X}
            label={`Drop the filter by ${filter.name}`}
            onClick={() => onChange(without(filter.name))}
          />
        </span>
      ))}
      {isOpen && (
        <FilterDialog
          fields={fields}
          filters={filters}
          onClose={() => setOpen(false)}
          onApply={(filter) => {
            onChange([...without(filter.name), filter])
            setOpen(false)
          }}
        />
      )}
    </span>
  )
}
