import type { Command } from '../../commands/command.ts'

const own: readonly Omit<Command, 'menu' | 'scope'>[] = [
  { id: 'patterns.write', title: 'Type a rule or a wording', keys: ['Slash'] },
  { id: 'patterns.edit', title: 'Edit the rule', keys: ['Enter'] },
  { id: 'patterns.remove', title: 'Remove the rule', keys: ['Delete', 'Backspace'] },
  { id: 'patterns.example', title: 'Add Hearst’s rules for hyponyms' },
  { id: 'patterns.nextSentence', title: 'Next match', keys: ['KeyN'], repeats: true },
  { id: 'patterns.previousSentence', title: 'Previous match', keys: ['Shift+KeyN'], repeats: true },
  { id: 'patterns.label', title: 'Open the match in Label', keys: ['KeyL'] },
  { id: 'patterns.tree', title: 'Show the match’s tree', keys: ['KeyT'] },
  { id: 'patterns.useWords', title: 'Make a rule of the sentence’s words' },
  { id: 'patterns.usePath', title: 'Make a rule of the sentence’s path' },
  { id: 'patterns.exchange', title: 'Exchange the sentence’s head and tail' },
  { id: 'patterns.hideSentence', title: 'Hide the sentence', keys: ['Escape'] },
  { id: 'patterns.right', title: 'Tag the path as right, and make it a rule', keys: ['KeyA'] },
  { id: 'patterns.wrong', title: 'Tag the path as wrong', keys: ['KeyF'] },
  { id: 'patterns.untag', title: 'Take the path’s tag off', keys: ['KeyP'] },
  { id: 'patterns.next', title: 'Next row', keys: ['ArrowDown', 'KeyJ'], repeats: true },
  { id: 'patterns.previous', title: 'Previous row', keys: ['ArrowUp', 'KeyK'], repeats: true },
  { id: 'patterns.show.rules', title: 'Show the rules', keys: ['Digit1'] },
  { id: 'patterns.show.paths', title: 'Show similar paths', keys: ['Digit2'] },
  { id: 'patterns.nextRelation', title: 'Next relation', keys: ['BracketRight'] },
  { id: 'patterns.previousRelation', title: 'Previous relation', keys: ['BracketLeft'] },
]

export const commands = own.map((command): Command => ({ ...command, menu: 'Patterns', scope: 'patterns' }))
