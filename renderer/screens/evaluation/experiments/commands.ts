import type { Command } from '../../../commands/command.ts'

const own: readonly Omit<Command, 'menu' | 'scope'>[] = [
  { id: 'scores.experiments', title: 'Show the experiments and the seal', keys: ['Digit5'] },
  { id: 'scores.suspects', title: 'Show the likely wrong labels', keys: ['Digit6'] },
  { id: 'experiments.new', title: 'New experiment…', keys: ['KeyX'] },
  { id: 'episodes.new', title: 'N-way K-shot episodes…', keys: ['Shift+KeyX'] },
  { id: 'episodes.score', title: 'Score answers to episodes…' },
  { id: 'experiments.cancel', title: 'Stop the experiment' },
  { id: 'experiments.delete', title: 'Delete the experiment…', keys: ['Delete'] },
  { id: 'experiments.forecast', title: 'Forecast for another number of labels' },
  { id: 'seal.set', title: 'Seal a part of the test split…', keys: ['Shift+KeyU'] },
  { id: 'seal.score', title: 'Score the sealed split…', keys: ['KeyU'] },
  { id: 'seal.open', title: 'Open the seal…' },
  { id: 'suspects.find', title: 'Look for wrong labels…', keys: ['KeyF'] },
  { id: 'suspects.keep', title: 'Keep the suspect label', keys: ['KeyK'] },
  { id: 'suspects.take', title: 'Change it to the model’s answer', keys: ['KeyT'] },
  { id: 'suspects.change', title: 'Change it to another label…', keys: ['KeyC'] },
]

export const commands = own.map((command): Command => ({ ...command, menu: 'Scores', scope: 'scores' }))
