import { noEncoder } from '../../../shared/encoders.ts'
import type { SettingField } from '../../../shared/views/scores.ts'
import { Checkbox, Field, Input, Select } from '../../widgets/index.ts'
import { EncoderField } from './EncoderField.tsx'
import { FileField } from './FileField.tsx'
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
  if (field.key === 'encoder')
    return (
      <EncoderField
        value={textOf(current)}
        hint={field.description}
        optional={field.default === noEncoder}
        onChange={onChange}
      />
    )
  if (field.file) return <FileField field={field} value={textOf(current)} onChange={onChange} />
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
        <Input value={textOf(current)} placeholder={textOf(field.default)} onChange={onChange} />
      )}
    </Field>
  )
}
