import { ChevronRight } from 'lucide-react'
import { useState } from 'react'
import {
  describeCounting,
  offsetUnits,
  roleNames,
  type Mapping,
  type MappingPreview,
  type RecordRole,
} from '../../../../shared/mapping.ts'
import { useApiAction } from '../../../api/index.ts'
import { Button, Field, Input, Select } from '../../../widgets/index.ts'
import { fileName } from '../paths.ts'

const roleOptions = [
  { value: '' as const, label: 'No role' },
  ...(Object.keys(roleNames) as RecordRole[]).map((role) => ({ value: role, label: roleNames[role] })),
]

const countings = offsetUnits.flatMap((unit) =>
  ([0, 1] as const).flatMap((first) => [
    { unit, first, includesEnd: false },
    { unit, first, includesEnd: true },
    { unit, first, includesEnd: false, givesLength: true },
  ]),
)
const countingOptions = [
  { value: '', label: 'As they fit best' },
  ...countings.map(describeCounting).map((label) => ({ value: label, label: `In ${label}` })),
]

const unlistedOptions = [
  { value: 'no-relation', label: 'No relation' },
  { value: 'unlabelled', label: 'Unlabelled' },
] as const

const filters = [{ name: 'Mapping', extensions: ['json'] }]

/** A field has one role and a role one field, so an assignment ends both of the old ones. */
function assign(mapping: Mapping, path: string, role: RecordRole | ''): Mapping {
  const others = Object.entries(mapping.roles).filter(([, field]) => field !== path)
  return { ...mapping, roles: Object.fromEntries(role ? [...others, [role, path]] : others) }
}

interface MappingForm {
  readonly mapping: Mapping
  /** Undefined goes back to the mapping that the content gives. */
  readonly onChange: (mapping: Mapping | undefined) => void
}

function MappingOptions({ mapping, onChange }: MappingForm) {
  const { roles, counting, relation = '', unlisted = 'no-relation' } = mapping
  const head = roles.headStart ?? roles.headKey ?? roles.head
  const tail = roles.tailStart ?? roles.tailKey ?? roles.tail
  return (
    <div className="import-mapping-options">
      {(roles.mentionStart ?? roles.headStart ?? roles.tailStart) !== undefined && (
        <Field label="Offsets">
          <Select
            value={counting ? describeCounting(counting) : ''}
            options={countingOptions}
            onChange={(label) =>
              onChange({ ...mapping, counting: countings.find((each) => describeCounting(each) === label) })
            }
          />
        </Field>
      )}
      {head !== undefined && roles.relation === undefined && (
        <Field label="Relation of every pair">
          <Input
            value={relation}
            placeholder="None: they are unlabelled"
            onChange={(name) => onChange({ ...mapping, relation: name || undefined })}
          />
        </Field>
      )}
      {tail?.includes('[]') && (
        <Field label="Pairs that are not listed">
          <Select
            value={unlisted}
            options={unlistedOptions}
            onChange={(chosen) => onChange({ ...mapping, unlisted: chosen })}
          />
        </Field>
      )}
    </div>
  )
}

function MappingFiles({ mapping, onChange }: MappingForm) {
  const { mutate: pickToSave } = useApiAction('dialog.save')
  const { mutate: pickToLoad } = useApiAction('dialog.open')
  const { mutate: save } = useApiAction('import.saveMapping')
  const { mutate: load } = useApiAction('import.loadMapping')
  const [saved, setSaved] = useState<{ path: string; mapping: Mapping }>()
  const chooseAndSave = () =>
    pickToSave(
      { title: 'Save the mapping', filters, name: 'mapping.json' },
      {
        onSuccess: (path) =>
          path !== null && save({ path, mapping }, { onSuccess: () => setSaved({ path, mapping }) }),
      },
    )
  const chooseAndLoad = () =>
    pickToLoad(
      { title: 'Use a saved mapping', filters, pick: 'file' },
      { onSuccess: ([path]) => path !== undefined && load({ path }, { onSuccess: onChange }) },
    )
  return (
    <>
      <Button onClick={chooseAndSave}>Save…</Button>
      <Button onClick={chooseAndLoad}>Load…</Button>
      <span role="status" className="grow truncate muted small">
        {saved?.mapping === mapping && `Saved as ${fileName(saved.path)}.`}
      </span>
    </>
  )
}

interface MapperProps extends Pick<MappingForm, 'onChange'> {
  readonly layout: MappingPreview
  /** The user's own mapping, which is ahead of the preview while that is read. */
  readonly chosen: Mapping | undefined
  /** Whether the user is likely to need it. It then opens, and only the user closes it. */
  readonly isNeeded: boolean
}

export function Mapper({ layout, chosen, isNeeded, onChange }: MapperProps) {
  const [isOpen, setOpen] = useState(isNeeded)
  const mapping = chosen ?? layout.mapping
  const roles = Object.entries(mapping.roles) as [RecordRole, string][]
  return (
    <details
      className="import-mapper"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary className="row">
        <ChevronRight />
        Roles of the fields
        <span className="grow truncate muted small">
          {chosen ? 'Chosen by you' : 'Worked out from the content'}
        </span>
      </summary>
      <div className="stack">
        <div className="import-fields corpus-box scroll">
          <table aria-label="Fields">
            <tbody>
              {layout.fields.map(({ path, examples }) => {
                const [role = ''] = roles.find(([, field]) => field === path) ?? []
                return (
                  <tr key={path} data-unused={role === '' || undefined}>
                    <th scope="row" className="truncate" title={path}>
                      {path}
                    </th>
                    <td className="truncate" dir="auto">
                      {examples.join(' · ')}
                    </td>
                    <td>
                      <Select
                        aria-label={`Role of ${path}`}
                        value={role}
                        options={roleOptions}
                        onChange={(next) => onChange(assign(mapping, path, next))}
                      />
                    </td>
                  </tr>
                )
              })}
            </tbody>
          </table>
        </div>
        <MappingOptions mapping={mapping} onChange={onChange} />
        <div className="row">
          <MappingFiles mapping={mapping} onChange={onChange} />
          {chosen && <Button onClick={() => onChange(undefined)}>Start again</Button>}
          {!chosen && isNeeded && <Button onClick={() => onChange(mapping)}>Use these roles</Button>}
        </div>
      </div>
    </details>
  )
}
