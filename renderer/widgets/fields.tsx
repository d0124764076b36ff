import { ChevronDown } from 'lucide-react'
import { ToggleGroup } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import './fields.css'

interface FieldProps {
  readonly label: string
  readonly hint?: ReactNode
  readonly error?: string | null
  /** One input, text area or select. */
  readonly children: ReactNode
}

export function Field({ label, hint, error, children }: FieldProps) {
  return (
    <div className="field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {error ? <p role="alert">{error}</p> : hint && <p>{hint}</p>}
    </div>
  )
}

/** The props of a native control, whose `onChange` is given the value rather than the event. */
type Control<Tag extends 'input' | 'textarea' | 'select', Value> = Omit<
  ComponentProps<Tag>,
  'onChange' | 'className'
> & { readonly onChange: (value: Value) => void }

export function Input({ onChange, ...rest }: Control<'input', string>) {
  return <input className="input" dir="auto" onChange={(event) => onChange(event.target.value)} {...rest} />
}

export function TextArea({ onChange, ...rest }: Control<'textarea', string>) {
  return (
    <textarea
      className="input"
      dir="auto"
      rows={3}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  )
}

interface Choice<Value extends string> {
  readonly value: Value
  readonly options: readonly { readonly value: Value; readonly label: string; readonly disabled?: boolean }[]
  readonly onChange: (value: Value) => void
}

export function Select<Value extends string>({
  options,
  onChange,
  ...rest
}: Choice<Value> & Control<'select', Value>) {
  return (
    <span className="select">
      <select className="input" onChange={(event) => onChange(event.target.value as Value)} {...rest}>
        {options.map(({ value, label, disabled }) => (
          <option key={value} value={value} disabled={disabled}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  )
}

/** A choice among a few options, all in sight. `label` names it for a screen reader. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: Choice<Value> & { label: string }) {
  return (
    <ToggleGroup.Root
      type="single"
      className="segmented"
      aria-label={label}
      value={value}
      onValueChange={(chosen) => {
        if (chosen) onChange(chosen as Value)
      }}
    >
      {options.map((option) => (
        <ToggleGroup.Item key={option.value} value={option.value}>
          {option.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  )
}

export function Checkbox({ label, onChange, ...rest }: Control<'input', boolean> & { label: ReactNode }) {
  return (
    <label className="checkbox">
      <input type="checkbox" onChange={(event) => onChange(event.target.checked)} {...rest} />
      {label}
    </label>
  )
}
