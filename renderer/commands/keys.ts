import type { Command } from './command.ts'

export type KeyOverrides = Readonly<Record<string, string[]>>

interface KeyPress {
  readonly code: string
  readonly ctrlKey: boolean
  readonly metaKey: boolean
  readonly altKey: boolean
  readonly shiftKey: boolean
}

/** The chord that a key press makes. The numeric keypad stands for the digits and Enter. */
export function chordOf({ code, ctrlKey, metaKey, altKey, shiftKey }: KeyPress): string {
  const key = code.replace(/^Numpad(\d)$/, 'Digit$1').replace('NumpadEnter', 'Enter')
  return [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+')
}

export const keysOf = (command: Command, overrides: KeyOverrides): readonly string[] =>
  overrides[command.id] ?? command.keys ?? []

/** Gives a command one chord, and takes that chord from every command that could be active with it. */
export function rebind(
  commands: readonly Command[],
  overrides: KeyOverrides,
  target: Command,
  chord: string,
): { overrides: KeyOverrides; takenFrom: Command[] } {
  const meets = ({ scope }: Command) => !scope || !target.scope || scope === target.scope
  const takenFrom = commands.filter(
    (other) => other !== target && meets(other) && keysOf(other, overrides).includes(chord),
  )
  const losses = takenFrom.map(
    (other) => [other.id, keysOf(other, overrides).filter((key) => key !== chord)] as const,
  )
  return { overrides: { ...overrides, ...Object.fromEntries(losses), [target.id]: [chord] }, takenFrom }
}

const punctuation: Readonly<Record<string, string>> = {
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
}

const symbols: Readonly<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  Delete: 'Del',
}

const macSymbols: Readonly<Record<string, string>> = { Mod: '⌘', Alt: '⌥', Shift: '⇧' }

const bare = (part: string) => punctuation[part] ?? part.replace(/^(Key|Digit)/, '')

/** What is printed on each key of a chord. `layout` gives the characters of the user's own keyboard. */
export function keyCaps(chord: string, platform: string, layout?: ReadonlyMap<string, string>): string[] {
  return chord.split('+').map((part) => {
    const modifier = platform === 'darwin' ? macSymbols[part] : part === 'Mod' ? 'Ctrl' : undefined
    // The top row bears digits on every keyboard, also where they need Shift.
    const printed = part.startsWith('Digit') ? undefined : layout?.get(part)?.toUpperCase()
    return modifier ?? symbols[part] ?? printed ?? bare(part)
  })
}

/** A chord as Electron's menus write it, or nothing for a key that they have no name for. */
export function acceleratorOf(chord: string): string | undefined {
  const parts = chord
    .split('+')
    .map((part) => (part === 'Mod' ? 'CmdOrCtrl' : bare(part).replace('Arrow', '')))
  const named =
    /^(.|F\d+|Space|Tab|Backspace|Delete|Insert|Enter|Escape|Up|Down|Left|Right|Home|End|Page\w+)$/
  return named.test(parts.at(-1) ?? '') ? parts.join('+') : undefined
}
