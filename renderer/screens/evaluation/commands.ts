import type { Command } from '../../commands/command.ts'

const own: readonly Omit<Command, 'menu' | 'scope'>[] = [
  { id: 'scores.overview', title: 'Show the overview', keys: ['Digit1'] },
  { id: 'scores.confusions', title: 'Show the confusion matrix', keys: ['Digit2'] },
  { id: 'scores.slices', title: 'Show precision, recall and slices', keys: ['Digit3'] },
  { id: 'scores.compare', title: 'Compare two runs', keys: ['Digit4'] },
  { id: 'scores.fromText', title: 'Show the scores from text', keys: ['Digit8'] },
  { id: 'scores.bags', title: 'Show the scores by bag', keys: ['Digit9'] },
  { id: 'scores.outside', title: 'Score a prediction file…', keys: ['Shift+KeyI'] },
  { id: 'scores.report', title: 'Export a report…', keys: ['Shift+KeyE'] },
  { id: 'scores.against', title: 'Compare with the next run', keys: ['Shift+KeyR'] },
  { id: 'scores.filter', title: 'Switch which differences show', keys: ['KeyW'] },
  { id: 'scores.source', title: 'Score the next run', keys: ['KeyR'] },
  { id: 'scores.average', title: 'Switch micro and macro', keys: ['KeyM'] },
  { id: 'scores.direction', title: 'Switch how direction counts', keys: ['KeyD'] },
  { id: 'scores.other', title: 'Switch whether “no relation” counts', keys: ['KeyO'] },
  { id: 'scores.left', title: 'Cell to the left', keys: ['ArrowLeft'], repeats: true },
  { id: 'scores.right', title: 'Cell to the right', keys: ['ArrowRight'], repeats: true },
  { id: 'scores.up', title: 'Cell or row above', keys: ['ArrowUp'], repeats: true },
  { id: 'scores.down', title: 'Cell or row below', keys: ['ArrowDown'], repeats: true },
  { id: 'scores.mistakes', title: 'Back to the commonest mistakes', keys: ['Escape'] },
  { id: 'scores.nextSentence', title: 'Next sentence', keys: ['KeyN'], repeats: true },
  { id: 'scores.previousSentence', title: 'Previous sentence', keys: ['Shift+KeyN'], repeats: true },
  { id: 'scores.label', title: 'Open the sentence in Label', keys: ['KeyL', 'KeyP'] },
  { id: 'scores.nextPage', title: 'Next page of sentences', keys: ['BracketRight'] },
  { id: 'scores.previousPage', title: 'Previous page of sentences', keys: ['BracketLeft'] },
]

export const commands = own.map((command): Command => ({ ...command, menu: 'Scores', scope: 'scores' }))
