import { FolderOpen } from 'lucide-react'
import { useState } from 'react'
import type { SettingField } from '../../../shared/views/scores.ts'
import { useApiAction } from '../../api/index.ts'
import { Field, IconButton, Input, Select } from '../../widgets/index.ts'
import { textOf, titleOf } from './settings.ts'

interface FileFieldProps {
  readonly field: SettingField
  readonly value: string
  readonly onChange: (value: string) => void
}

const aFile = { value: '', label: 'A file…' }

/** A setting that is one of its choices, or else the path of a file. */
export function FileField({ field, value, onChange }: FileFieldProps) {
  const { key, description, choices = [] } = field
  // A path may begin like a choice, and its box must not vanish midway.
  const [typing, setTyping] = useState(false)
  const isFile = typing || !choices.includes(value)
  const choose = useApiAction('dialog.open')
  const title = titleOf(key)

  function select(choice: string) {
    setTyping(choice === aFile.value)
    onChange(choice)
  }
  const chooseFile = () =>
    choose.mutate({ title, pick: 'file' }, { onSuccess: ([path]) => path && onChange(path) })

  return (
    <>
      <Field
        label={title}
        hint={value.trim() ? description : `Until a file is chosen, it is “${textOf(field.default)}”.`}
      >
        <Select
          value={isFile ? aFile.value : value}
          options={[...choices.map((choice) => ({ value: choice, label: choice })), aFile]}
          onChange={select}
        />
      </Field>
      {isFile && (
        <div className="row">
          <Input
            aria-label="The file’s path"
            placeholder="The file’s path"
            value={value}
            onChange={onChange}
          />
          <IconButton icon={FolderOpen} label="Choose a file" onClick={chooseFile} />
        </div>
      )}
    </>
  )
}
