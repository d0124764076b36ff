import type { Command } from '../../commands/command.ts'

export const commands: readonly Command[] = [
  { id: 'corpus.import', title: 'Import files…', menu: 'File', keys: ['Mod+KeyI'], inFields: true },
  { id: 'corpus.importFolder', title: 'Import a folder…', menu: 'File' },
  { id: 'corpus.export', title: 'Export…', menu: 'File', keys: ['Mod+KeyE'], inFields: true },
  { id: 'relations.add', title: 'New relation…', menu: 'Corpus' },
]
