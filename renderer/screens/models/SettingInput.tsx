import { FolderOpen } from 'lucide-react'
import { noEncoder } from '../../../shared/encoders.ts'
import type { SettingField } from '../../../shared/views/scores.ts'
import { useApiAction } from '../../api/index.ts'
import { Checkbox, Field, IconButton, Input, Select } from '../../widgets/index.ts'
import { EncoderField } from './EncoderField.tsx'
import { textOf, titleOf } from './settings.ts'

interface SettingInputProps {
  readonly field: SettingField
  /** Undefined until the user changes it. */
  readonly value: string | boolean | undefined
  readonly error: string | undefined
  readonly onChange: (value: string | boolean) => void
}

export function SettingInput({ field, value, error, onChange }: SettingInputProps) {
  const current = value ?? field.default
  const choose = useApiAction('dialog.open')
  if (field.key === 'encoder')
    return (
      <EncoderField
        value={textOf(current)}
        hint={field.description}
        optional={field.default === noEncoder}
        onChange={onChange}
      />
    )
  if (field.type === 'boolean')
    return (
      <div className="field">
        <div>
          <Checkbox label={titleOf(field.key)} checked={current === true} onChange={onChange} />
        </div>
        <p>{field.description}</p>
      </div>
    )
  return (
    <Field label={titleOf(field.key)} hint={field.description} error={error}>
      {field.choices ? (
        <Select
          value={textOf(current)}
          options={field.choices.map((choice) => ({ value: choice, label: choice }))}
          onChange={onChange}
        />
      ) : (
        <span className="row">
          <Input value={textOf(current)} placeholder={textOf(field.default)} onChange={onChange} />
          {field.file && (
            <IconButton
              icon={FolderOpen}
              label="Choose a file"
              onClick={() =>
                choose.mutate(
                  { title: titleOf(field.key), pick: 'file' },
                  { onSuccess: ([path]) => path && onChange(path) },
                )
              }
            />
          )}
        </span>
      )}
    </Field>
  )
}
