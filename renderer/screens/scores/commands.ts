import type { Command } from '../../commands/command.ts'

const own: readonly Omit<Command, 'menu' | 'scope'>[] = [
  { id: 'scores.overview', title: 'Show the overview', keys: ['Digit1'] },
  { id: 'scores.confusions', title: 'Show the confusion matrix', keys: ['Digit2'] },
  { id: 'scores.source', title: 'Score the next run', keys: ['KeyR'] },
  { id: 'scores.average', title: 'Switch micro and macro', keys: ['KeyM'] },
  { id: 'scores.direction', title: 'Switch how direction counts', keys: ['KeyD'] },
  { id: 'scores.other', title: 'Switch whether “no relation” counts', keys: ['KeyO'] },
  { id: 'scores.left', title: 'Cell to the left', keys: ['ArrowLeft'], repeats: true },
  { id: 'scores.right', title: 'Cell to the right', keys: ['ArrowRight'], repeats: true },
  { id: 'scores.up', title: 'Cell above', keys: ['ArrowUp'], repeats: true },
  { id: 'scores.down', title: 'Cell below', keys: ['ArrowDown'], repeats: true },
  { id: 'scores.mistakes', title: 'Back to the commonest mistakes', keys: ['Escape'] },
  { id: 'scores.nextPage', title: 'Next sentences', keys: ['BracketRight'] },
  { id: 'scores.previousPage', title: 'Previous sentences', keys: ['BracketLeft'] },
]

export const commands = own.map((command): Command => ({ ...command, menu: 'Scores', scope: 'scores' }))
