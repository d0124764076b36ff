import type { Command } from '../../commands/command.ts'
import { reviewCommands } from '../facts/commands.ts'

type Own = Omit<Command, 'menu' | 'scope'>

export const directions = {
  Left: { x: -1, y: 0 },
  Right: { x: 1, y: 0 },
  Up: { x: 0, y: -1 },
  Down: { x: 0, y: 1 },
}

const moving: readonly Own[] = Object.keys(directions).flatMap((way) => [
  { id: `graph.select${way}`, title: `Move the selection ${way.toLowerCase()}`, keys: [`Arrow${way}`] },
  { id: `graph.pan${way}`, title: `Pan ${way.toLowerCase()}`, keys: [`Shift+Arrow${way}`] },
])

const own: readonly Own[] = [
  { id: 'graph.find', title: 'Find an entity, or search the table', keys: ['Slash'] },
  { id: 'graph.expand', title: 'Expand the entity’s neighbours', keys: ['KeyE'] },
  { id: 'graph.paths', title: 'Find the paths between two entities…', keys: ['KeyT'] },
  { id: 'graph.page', title: 'Open the entity’s page', keys: ['Enter'] },
  { id: 'graph.nextFact', title: 'Next fact', keys: ['KeyJ'], repeats: true },
  { id: 'graph.previousFact', title: 'Previous fact', keys: ['KeyK'], repeats: true },
  { id: 'graph.back', title: 'Clear the selection, or go back', keys: ['Escape'] },
  { id: 'graph.whole', title: 'Show the whole graph', keys: ['KeyW'] },
  { id: 'graph.relations', title: 'Choose the relations to show…' },
  { id: 'graph.pending', title: 'Show or hide the pending facts', keys: ['Shift+KeyP'] },
  { id: 'graph.show.graph', title: 'Show the graph', keys: ['Digit1'] },
  { id: 'graph.show.table', title: 'Show the table of all facts', keys: ['Digit2'] },
  { id: 'graph.findFacts', title: 'Find facts of every relation', keys: ['Mod+Enter'], inFields: true },
  { id: 'graph.save.svg', title: 'Save the graph as SVG…' },
  { id: 'graph.save.png', title: 'Save the graph as PNG…' },
  ...reviewCommands.map((command) => ({
    ...command,
    id: command.id.replace('facts.', 'graph.'),
    submenu: 'Review',
  })),
  ...[
    ...moving,
    { id: 'graph.zoomIn', title: 'Zoom into the graph', keys: ['Equal', 'Shift+Equal'] },
    { id: 'graph.zoomOut', title: 'Zoom out of the graph', keys: ['Minus'] },
    { id: 'graph.fit', title: 'Fit the graph to the window', keys: ['Digit0'] },
  ].map((command) => ({ ...command, submenu: 'Move in the graph', repeats: true })),
]

export const commands: readonly Command[] = own.map((command) => ({
  ...command,
  menu: 'Graph',
  scope: 'graph',
}))
