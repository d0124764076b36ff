import { useId, useState } from 'react'
import { builtInTypes } from '../../../../shared/entity-types.ts'
import { Input } from '../../../widgets/index.ts'
import { Chip } from '../Chip.tsx'

interface TypePickerProps {
  readonly label: string
  readonly offered: readonly string[]
  /** None allows any. */
  readonly chosen: readonly string[]
  readonly onChange: (types: string[]) => void
}

/** Chooses among the corpus's mention types, or names one that it does not have yet, such as a built-in one that is switched off. */
export function TypePicker({ label, offered, chosen, onChange }: TypePickerProps) {
  const [typed, setTyped] = useState('')
  const listId = useId()
  const toggle = (type: string) =>
    onChange(chosen.includes(type) ? chosen.filter((other) => other !== type) : [...chosen, type])

  function addTyped() {
    const type = typed.trim()
    if (type && !chosen.includes(type)) toggle(type)
    setTyped('')
  }

  return (
    <div className="corpus-group" role="group" aria-label={label}>
      <span className="corpus-legend">{label}</span>
      <div className="corpus-chips">
        <Chip name="Any" pressed={chosen.length === 0} onClick={() => onChange([])} />
        {[...new Set([...offered, ...chosen])].filter(Boolean).map((type) => (
          <Chip key={type} name={type} pressed={chosen.includes(type)} onClick={() => toggle(type)} />
        ))}
        <Input
          aria-label="Another type"
          placeholder="Another…"
          list={listId}
          value={typed}
          onChange={setTyped}
          onBlur={addTyped}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || typed === '') return
            event.preventDefault()
            addTyped()
          }}
        />
        <datalist id={listId}>
          {builtInTypes.map((type) => !offered.includes(type) && <option key={type} value={type} />)}
        </datalist>
      </div>
    </div>
  )
}
