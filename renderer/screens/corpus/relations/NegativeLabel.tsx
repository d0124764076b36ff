import { useState } from 'react'
import { useApiAction } from '../../../api/index.ts'
import { Field, Input } from '../../../widgets/index.ts'

/** Saves on Enter and on leaving the field. Give it `saved` as its key. */
export function NegativeLabel({ saved }: { saved: string }) {
  const [typed, setTyped] = useState(saved)
  const configure = useApiAction('project.configure')

  function save() {
    const negativeLabel = typed.trim()
    if (negativeLabel === '' || negativeLabel === saved) setTyped(saved)
    else configure.mutate({ negativeLabel }, { onError: () => setTyped(saved) })
  }

  return (
    <div className="relation-negative">
      <Field label="“No relation” in files" hint="How exports spell it: Other, no_relation, NA.">
        <Input
          value={typed}
          onChange={setTyped}
          onBlur={save}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Enter') currentTarget.blur()
          }}
        />
      </Field>
    </div>
  )
}
