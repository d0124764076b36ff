/** The one table behind the shortcuts, the menu, the palette and the help sheet. */
import type { ScreenName } from '../navigation.tsx'
import { commands as corpus } from '../screens/corpus/commands.ts'
import { commands as duplicates } from '../screens/entities/duplicate-commands.ts'
import { commands as facts } from '../screens/facts/commands.ts'
import { commands as graph } from '../screens/graph/commands.ts'
import { commands as label } from '../screens/labelling/commands.ts'
import { commands as models } from '../screens/training/commands.ts'
import { commands as patterns } from '../screens/patterns/commands.ts'
import { commands as scores } from '../screens/evaluation/commands.ts'
import { commands as experiments } from '../screens/evaluation/experiments/commands.ts'
import { commands as team } from '../screens/campaigns/commands.ts'
import { commands as terms } from '../screens/terms/commands.ts'
import { commands as shell } from '../shell/commands.ts'
import { commands as view } from '../shell/viewCommands.ts'
import { menuNames, type Command } from './command.ts'

export const commands: readonly Command[] = [
  ...shell,
  ...view,
  ...corpus,
  ...duplicates,
  ...label,
  ...facts,
  ...patterns,
  ...models,
  ...scores,
  ...experiments,
  ...team,
  ...terms,
  ...graph,
]

/** The commands whose menu and title hold every word of the query: the screen's own first, then menu by menu. */
export function findCommands(query: string, screen: ScreenName): Command[] {
  const words = query.toLowerCase().split(/\s+/)
  const rank = ({ scope, menu }: Command) => (scope === screen ? -1 : menuNames.indexOf(menu))
  return commands
    .filter(({ menu, title }) => words.every((word) => `${menu} ${title}`.toLowerCase().includes(word)))
    .sort((a, b) => rank(a) - rank(b))
}
