import { useCommandContext, useKeys } from '../commands/hooks.ts'
import { keyCaps } from '../commands/keys.ts'
import './Kbd.css'

/** A chord such as "Mod+KeyK", drawn as keys. */
export function Kbd({ chord }: { chord: string }) {
  const { layout } = useCommandContext()
  return (
    <kbd className="chord">
      {keyCaps(chord, window.relata.platform, layout).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </kbd>
  )
}

/** A command's key as the user has mapped it, or nothing if it has none. */
export function CommandKey({ command }: { command: string }) {
  const [chord] = useKeys(command)
  return chord && <Kbd chord={chord} />
}

/** A command's key as words, for a tooltip. */
export function useKeyText(command: string | undefined): string | undefined {
  const { layout } = useCommandContext()
  const [chord] = useKeys(command)
  return chord && keyCaps(chord, window.relata.platform, layout).join('+')
}
