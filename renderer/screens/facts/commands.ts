import type { Command } from '../../commands/command.ts'

const own: readonly Omit<Command, 'menu' | 'scope'>[] = [
  { id: 'facts.addSeeds', title: 'Add seeds', keys: ['KeyS'] },
  { id: 'facts.round', title: 'Run a round', keys: ['Mod+Enter'], inFields: true },
  { id: 'facts.looseRound', title: 'Try patterns seen with a single fact' },
  { id: 'facts.method', title: 'Choose the method…', keys: ['KeyM'] },
  { id: 'facts.cancel', title: 'Cancel the round' },
  { id: 'facts.accept', title: 'Accept the fact', keys: ['KeyA'] },
  { id: 'facts.reject.false', title: 'Reject as false', keys: ['KeyF'] },
  { id: 'facts.reject.boundary', title: 'Reject for a wrong boundary', keys: ['KeyB'] },
  { id: 'facts.reject.unsupported', title: 'Reject as unsupported', keys: ['KeyU'] },
  { id: 'facts.correct', title: 'Correct the fact…', keys: ['KeyC'] },
  { id: 'facts.reopen', title: 'Put the fact back to pending', keys: ['KeyP'] },
  { id: 'facts.removeSeed', title: 'Remove the seed', keys: ['Delete', 'Backspace'] },
  { id: 'facts.filter', title: 'Show the pattern’s pending facts', keys: ['Enter'] },
  { id: 'facts.unfilter', title: 'Show the facts of every pattern', keys: ['Escape'] },
  { id: 'facts.acceptPattern', title: 'Accept the pattern’s pending facts', keys: ['Shift+KeyA'] },
  { id: 'facts.rejectPattern', title: 'Reject the pattern’s pending facts', keys: ['Shift+KeyF'] },
  { id: 'facts.barPattern', title: 'Reject the pattern itself, or allow it again', keys: ['Shift+KeyX'] },
  { id: 'facts.rule', title: 'Make a rule from the fact’s sentence', keys: ['KeyR'] },
  { id: 'facts.drawAudit', title: 'Draw a sample to audit' },
  { id: 'facts.next', title: 'Next row', keys: ['ArrowDown', 'KeyJ'], repeats: true },
  { id: 'facts.previous', title: 'Previous row', keys: ['ArrowUp', 'KeyK'], repeats: true },
  { id: 'facts.show.pending', title: 'Show pending facts', keys: ['Digit1'] },
  { id: 'facts.show.accepted', title: 'Show accepted facts', keys: ['Digit2'] },
  { id: 'facts.show.rejected', title: 'Show rejected facts', keys: ['Digit3'] },
  { id: 'facts.show.seed', title: 'Show seeds', keys: ['Digit4'] },
  { id: 'facts.show.patterns', title: 'Show patterns', keys: ['Digit5'] },
  { id: 'facts.show.audit', title: 'Show the audit', keys: ['Digit6'] },
  { id: 'facts.show.contested', title: 'Show facts that another relation claims', keys: ['Digit7'] },
  { id: 'facts.nextRelation', title: 'Next relation', keys: ['BracketRight'] },
  { id: 'facts.previousRelation', title: 'Previous relation', keys: ['BracketLeft'] },
]

export const commands: readonly Command[] = [
  ...own.map((command): Command => ({ ...command, menu: 'Facts', scope: 'facts' })),
  { id: 'facts.applyRun', title: 'Apply a run to the corpus…', menu: 'Facts', keys: ['Mod+Shift+KeyA'] },
]
