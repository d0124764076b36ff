/** The one table behind the shortcuts, the menu, the palette and the help sheet. */
import { commands as corpus } from '../screens/corpus/commands.ts'
import { commands as facts } from '../screens/facts/commands.ts'
import { commands as label } from '../screens/label/commands.ts'
import { commands as models } from '../screens/models/commands.ts'
import { commands as scores } from '../screens/scores/commands.ts'
import { commands as shell } from '../shell/commands.ts'
import type { Command } from './command.ts'

export const commands: readonly Command[] = [...shell, ...corpus, ...label, ...facts, ...models, ...scores]

/** The commands whose menu and title hold every word of the query. */
export function matching(among: readonly Command[], query: string): Command[] {
  const words = query.toLowerCase().split(/\s+/)
  return among.filter(({ menu, title }) =>
    words.every((word) => `${menu} ${title}`.toLowerCase().includes(word)),
  )
}
