import { Command } from 'cmdk'
import { useState } from 'react'
import { flushSync } from 'react-dom'
import { useNavigation } from '../navigation.tsx'
import { CommandKey } from '../widgets/index.ts'
import { Picker } from '../widgets/Picker.tsx'
import { useCommand, useEnabledCommands, useRunCommand } from './hooks.ts'
import { findCommands } from './table.ts'
import './commands.css'

function PaletteDialog({ onClose }: { onClose: () => void }) {
  const [query, setQuery] = useState('')
  const enabled = useEnabledCommands()
  const { screen } = useNavigation().place
  const run = useRunCommand()

  function choose(id: string) {
    // The palette holds the focus until it is gone, and the command may want it.
    flushSync(onClose)
    run(id)
  }

  const offered = findCommands(query, screen).filter(({ id }) => enabled.has(id) && id !== 'app.palette')
  return (
    <Picker
      title="Find a command"
      placeholder="Type a command"
      query={query}
      onQuery={setQuery}
      onClose={onClose}
    >
      {offered.map(({ id, title, menu }) => (
        <Command.Item key={id} value={id} onSelect={() => choose(id)}>
          <span className="palette-menu muted small">{menu}</span>
          <span className="truncate">{title}</span>
          <span className="picker-detail">
            <CommandKey command={id} />
          </span>
        </Command.Item>
      ))}
    </Picker>
  )
}

/** Finds any command that can run now. */
export function Palette() {
  const [open, setOpen] = useState(false)
  useCommand('app.palette', () => setOpen(true))
  return open && <PaletteDialog onClose={() => setOpen(false)} />
}
