import { FolderOpen } from 'lucide-react'
import { useState } from 'react'
import { useApiAction } from '../../api/index.ts'
import { Field, IconButton, Input, Select } from '../../widgets/index.ts'

interface ChoiceOrPathProps {
  readonly label: string
  readonly hint: string | undefined
  readonly options: readonly { readonly value: string; readonly label: string; readonly disabled?: boolean }[]
  readonly pick: keyof typeof wordings
  readonly value: string
  readonly onChange: (value: string) => void
}

const wordings = {
  file: { option: 'A file…', box: 'The file’s path' },
  folder: { option: 'Another…', box: 'Hugging Face name or folder' },
}

/** A setting that is one of its options, or else is typed or browsed for. */
export function ChoiceOrPath({ label, hint, options, pick, value, onChange }: ChoiceOrPathProps) {
  // A path that is being typed may equal an option for a moment, and its text box must stay.
  const [typing, setTyping] = useState(false)
  const isPath = typing || !options.some((option) => option.value === value)
  const open = useApiAction('dialog.open')
  const { option, box } = wordings[pick]

  function select(choice: string) {
    setTyping(choice === '')
    onChange(choice)
  }
  const browse = () => open.mutate({ title: label, pick }, { onSuccess: ([path]) => path && onChange(path) })

  return (
    <>
      <Field label={label} hint={hint}>
        <Select
          value={isPath ? '' : value}
          options={[...options, { value: '', label: option }]}
          onChange={select}
        />
      </Field>
      {isPath && (
        <div className="row">
          <Input
            aria-label={pick === 'file' ? `${label}: ${box}` : box}
            placeholder={box}
            value={value}
            onChange={onChange}
          />
          <IconButton icon={FolderOpen} label={`Choose a ${pick}`} onClick={browse} />
        </div>
      )}
    </>
  )
}
