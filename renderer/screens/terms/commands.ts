import type { Command } from '../../commands/command.ts'

const own: readonly Omit<Command, 'menu' | 'scope'>[] = [
  { id: 'terms.load', title: 'Load a knowledge base…', keys: ['KeyL'] },
  { id: 'terms.setup', title: 'Choose the method and the vectors…', keys: ['KeyM'] },
  { id: 'terms.show.table', title: 'Show the table of methods', keys: ['Digit1'] },
  { id: 'terms.show.explore', title: 'Show the map and the questions', keys: ['Digit2'] },
  { id: 'terms.show.new', title: 'Show the new pairs', keys: ['Digit3'] },
  { id: 'terms.nextRelation', title: 'Next relation', keys: ['BracketRight'] },
  { id: 'terms.previousRelation', title: 'Previous relation', keys: ['BracketLeft'] },
  { id: 'terms.score', title: 'Score the method on the relation', keys: ['KeyS'] },
  { id: 'terms.scoreAll', title: 'Run the paper’s table…', keys: ['KeyT'] },
  { id: 'terms.export', title: 'Export the table…', keys: ['KeyE'] },
  { id: 'terms.forget', title: 'Remove the row…', keys: ['Delete', 'Backspace'] },
  { id: 'terms.fit', title: 'Fit the method on all facts', keys: ['Mod+Enter'], inFields: true },
  { id: 'terms.cancel', title: 'Stop scoring or fitting', keys: ['Escape'] },
  { id: 'terms.missing', title: 'List the terms that have no vector' },
  { id: 'terms.ask', title: 'Ask about a term…', keys: ['Slash'] },
  { id: 'terms.next', title: 'Next row', keys: ['ArrowDown', 'KeyJ'], repeats: true },
  { id: 'terms.previous', title: 'Previous row', keys: ['ArrowUp', 'KeyK'], repeats: true },
  { id: 'terms.open', title: 'Use the row’s method, or ask about its term', keys: ['Enter'] },
  { id: 'terms.propose', title: 'Send the new pairs to Facts', keys: ['KeyP'] },
  { id: 'terms.stage', title: 'Switch the map between before and after', keys: ['KeyB'] },
  { id: 'terms.zoomIn', title: 'Zoom in', keys: ['Equal', 'Shift+Equal', 'NumpadAdd'], repeats: true },
  { id: 'terms.zoomOut', title: 'Zoom out', keys: ['Minus', 'NumpadSubtract'], repeats: true },
  { id: 'terms.zoomAll', title: 'Show the whole map', keys: ['Digit0'] },
  { id: 'terms.centre', title: 'Centre the map on the term', keys: ['KeyC'] },
  { id: 'terms.panLeft', title: 'Move the map left', keys: ['Shift+ArrowLeft'], repeats: true },
  { id: 'terms.panRight', title: 'Move the map right', keys: ['Shift+ArrowRight'], repeats: true },
  { id: 'terms.panUp', title: 'Move the map up', keys: ['Shift+ArrowUp'], repeats: true },
  { id: 'terms.panDown', title: 'Move the map down', keys: ['Shift+ArrowDown'], repeats: true },
]

export const commands = own.map((command): Command => ({ ...command, menu: 'Term pairs', scope: 'terms' }))
