import type { ReactNode } from 'react'
import { useRunCommand } from '../../../../commands/index.ts'
import { CommandKey } from '../../../../widgets/index.ts'

interface ActionProps {
  /** Its key is shown, and with no `onClick` a click runs it. */
  readonly command?: string
  readonly onClick?: () => void
  readonly children: ReactNode
}

/** One line of the inspector's menus. */
export function Action({ command, onClick, children }: ActionProps) {
  const run = useRunCommand()
  return (
    <button className="inspector-action row" onClick={onClick ?? (() => run(command ?? ''))}>
      <span className="grow">{children}</span>
      {command && <CommandKey command={command} />}
    </button>
  )
}
