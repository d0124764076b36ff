import { X } from 'lucide-react'
import type { FormatInfo, ImportRequest } from '../../../../shared/views/corpus.ts'
import { useApiAction } from '../../../api/index.ts'
import { Button, Checkbox, Field, IconButton, Input, Select } from '../../../widgets/index.ts'
import { fileName } from '../paths.ts'
import { encodings } from './Encodings.tsx'

export interface ImportForm {
  readonly request: ImportRequest
  readonly onChange: (change: Partial<ImportRequest>) => void
}

const splits = [
  { value: '', label: 'As in the file, or a fifth for test' },
  { value: 'train', label: 'All for training' },
  { value: 'dev', label: 'All for development' },
  { value: 'test', label: 'All for testing' },
] as const

const encodingOptions = [
  { value: '', label: 'Unicode (UTF-8)' },
  ...encodings.map(({ value, label, script }) => ({ value, label: `${label} (${script})` })),
]

function Addresses({ request: { urls }, onChange }: ImportForm) {
  const { mutate: pick } = useApiAction('dialog.open')
  const choose = () =>
    pick(
      { title: 'Addresses of the pages', pick: 'file' },
      { onSuccess: ([path]) => onChange({ urls: path ?? urls }) },
    )
  return (
    <div className="corpus-group">
      <span className="corpus-legend">Web addresses</span>
      {urls === undefined ? (
        <Button onClick={choose}>Choose an addresses file…</Button>
      ) : (
        <div className="row">
          <span className="grow truncate" title={urls}>
            {fileName(urls)}
          </span>
          <IconButton icon={X} label="Use no addresses file" onClick={() => onChange({ urls: undefined })} />
        </div>
      )}
      <p className="muted small">For saved pages: on each line a file, a tab and its address.</p>
    </div>
  )
}

interface ImportOptionsProps extends ImportForm {
  readonly formats: readonly FormatInfo[]
  /** Whether the split was taken from the file's name. */
  readonly splitByName: boolean
}

export function ImportOptions({ request, onChange, formats, splitByName }: ImportOptionsProps) {
  const readable = formats.filter(({ reads }) => reads).map(({ id, name }) => ({ value: id, label: name }))
  return (
    <div className="stack">
      <Field label="Format">
        <Select
          value={request.format ?? ''}
          options={[
            { value: '', label: 'Detect' },
            ...readable.toSorted((a, b) => a.label.localeCompare(b.label)),
          ]}
          onChange={(format) => onChange({ format: format || undefined, mapping: undefined })}
        />
      </Field>
      <Field label="Encoding">
        <Select
          value={request.encoding ?? ''}
          options={encodingOptions}
          onChange={(encoding) => onChange({ encoding: encoding || undefined })}
        />
      </Field>
      <Field label="Split" hint={splitByName && 'Chosen from the file’s name.'}>
        <Select
          value={request.split ?? ''}
          options={splits}
          onChange={(split) => onChange({ split: split || undefined })}
        />
      </Field>
      <Field label="Annotator">
        <Input
          value={request.annotator ?? ''}
          placeholder="As in the file"
          onChange={(annotator) => onChange({ annotator })}
        />
      </Field>
      <Addresses request={request} onChange={onChange} />
      <Checkbox
        label="Refuse if any record is broken"
        checked={request.strict ?? false}
        onChange={(strict) => onChange({ strict })}
      />
    </div>
  )
}
