import type { Command } from '../commands/command.ts'

export const commands: readonly Command[] = [
  { id: 'project.new', title: 'New project…', menu: 'File', keys: ['Mod+KeyN'], inFields: true },
  { id: 'project.open', title: 'Open project…', menu: 'File', keys: ['Mod+KeyO'], inFields: true },
  { id: 'project.openSample', title: 'Open the sample project', menu: 'File' },
  { id: 'project.reveal', title: 'Show project in folder', menu: 'File' },
  { id: 'project.backUp', title: 'Back up the project now', menu: 'File' },
  { id: 'project.restore', title: 'Restore from a backup…', menu: 'File' },
  { id: 'project.close', title: 'Close project', menu: 'File', keys: ['Mod+Shift+KeyW'] },
  { id: 'app.settings', title: 'Settings…', menu: 'File', keys: ['Mod+Comma'], inFields: true },
  { id: 'history.undo', title: 'Undo', menu: 'Edit', keys: ['Mod+KeyZ'] },
  { id: 'history.redo', title: 'Redo', menu: 'Edit', keys: ['Mod+Shift+KeyZ', 'Mod+KeyY'] },
  { id: 'go.corpus', title: 'Go to Corpus', menu: 'Go', keys: ['Mod+Digit1'], inFields: true },
  { id: 'go.label', title: 'Go to Label', menu: 'Go', keys: ['Mod+Digit2'], inFields: true },
  { id: 'go.facts', title: 'Go to Facts', menu: 'Go', keys: ['Mod+Digit3'], inFields: true },
  { id: 'go.patterns', title: 'Go to Patterns', menu: 'Go', keys: ['Mod+Digit4'], inFields: true },
  { id: 'go.models', title: 'Go to Models', menu: 'Go', keys: ['Mod+Digit5'], inFields: true },
  { id: 'go.scores', title: 'Go to Scores', menu: 'Go', keys: ['Mod+Digit6'], inFields: true },
  { id: 'go.terms', title: 'Go to Term pairs', menu: 'Go', keys: ['Mod+Digit7'], inFields: true },
  { id: 'go.graph', title: 'Go to Graph', menu: 'Go', keys: ['Mod+Digit8'], inFields: true },
  { id: 'app.palette', title: 'Find a command…', menu: 'Help', keys: ['Mod+KeyK'], inFields: true },
  { id: 'app.keys', title: 'Keyboard shortcuts', menu: 'Help', keys: ['Shift+Slash', 'F1'] },
]
