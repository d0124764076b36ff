import type { Command } from '../../commands/command.ts'

type Own = Omit<Command, 'menu' | 'scope'>

/** The Graph screen has these too, under its own name. */
export const reviewCommands: readonly Own[] = [
  { id: 'facts.accept', title: 'Accept the fact', keys: ['KeyA'] },
  { id: 'facts.reject.false', title: 'Reject as false', keys: ['KeyF'] },
  { id: 'facts.reject.boundary', title: 'Reject for a wrong boundary', keys: ['KeyB'] },
  { id: 'facts.reject.unsupported', title: 'Reject as unsupported', keys: ['KeyU'] },
  { id: 'facts.correct', title: 'Correct the fact…', keys: ['KeyC'] },
  { id: 'facts.reopen', title: 'Take the fact’s review back', keys: ['KeyP'] },
  { id: 'facts.removeSeed', title: 'Remove the seed', keys: ['Delete', 'Backspace'] },
]

const own: readonly Own[] = [
  { id: 'facts.addSeeds', title: 'Add seeds', keys: ['KeyS'] },
  { id: 'facts.addSuggested', title: 'Add every seed that my labels suggest' },
  { id: 'facts.round', title: 'Run a round', keys: ['Mod+Enter'], inFields: true },
  { id: 'facts.looseRound', title: 'Try patterns seen with a single fact' },
  { id: 'facts.method', title: 'Choose the method…', keys: ['KeyM'] },
  { id: 'facts.cancel', title: 'Cancel the round' },
  { id: 'facts.dismissReport', title: 'Dismiss the round’s report' },
  ...reviewCommands,
  { id: 'facts.filter', title: 'Show the pattern’s pending facts', submenu: 'Pattern', keys: ['Enter'] },
  { id: 'facts.unfilter', title: 'Show the facts of every pattern', submenu: 'Pattern', keys: ['Escape'] },
  {
    id: 'facts.acceptPattern',
    title: 'Accept the pattern’s pending facts',
    submenu: 'Pattern',
    keys: ['Shift+KeyA'],
  },
  {
    id: 'facts.rejectPattern',
    title: 'Reject the pattern’s pending facts',
    submenu: 'Pattern',
    keys: ['Shift+KeyF'],
  },
  {
    id: 'facts.barPattern',
    title: 'Reject the pattern itself, or allow it again',
    submenu: 'Pattern',
    keys: ['Shift+KeyX'],
  },
  { id: 'facts.drifting', title: 'Show the drifting pattern’s pending facts', submenu: 'Pattern' },
  { id: 'facts.label', title: 'Open the fact’s sentence in Label', keys: ['KeyL'] },
  { id: 'facts.page', title: 'Show the PDF’s page of the fact’s sentence', keys: ['KeyV'] },
  { id: 'facts.rule', title: 'Make a rule from the fact’s sentence', keys: ['KeyR'] },
  { id: 'facts.drawAudit', title: 'Draw a sample to audit' },
  { id: 'facts.auditBulk', title: 'Audit the facts that were accepted in bulk' },
  { id: 'facts.next', title: 'Next row', keys: ['ArrowDown', 'KeyJ'], repeats: true },
  { id: 'facts.previous', title: 'Previous row', keys: ['ArrowUp', 'KeyK'], repeats: true },
  { id: 'facts.show.pending', title: 'Show pending facts', submenu: 'Show', keys: ['Digit1'] },
  { id: 'facts.show.accepted', title: 'Show accepted facts', submenu: 'Show', keys: ['Digit2'] },
  { id: 'facts.show.rejected', title: 'Show rejected facts', submenu: 'Show', keys: ['Digit3'] },
  { id: 'facts.show.seed', title: 'Show seeds', submenu: 'Show', keys: ['Digit4'] },
  { id: 'facts.show.patterns', title: 'Show patterns', submenu: 'Show', keys: ['Digit5'] },
  { id: 'facts.show.audit', title: 'Show the audit', submenu: 'Show', keys: ['Digit6'] },
  {
    id: 'facts.show.contested',
    title: 'Show contested facts',
    submenu: 'Show',
    keys: ['Digit7'],
  },
  { id: 'facts.nextRelation', title: 'Next relation', keys: ['BracketRight'] },
  { id: 'facts.previousRelation', title: 'Previous relation', keys: ['BracketLeft'] },
]

export const commands: readonly Command[] = [
  ...own.map((command): Command => ({ ...command, menu: 'Facts', scope: 'facts' })),
  { id: 'facts.applyRun', title: 'Apply a run to the corpus…', menu: 'Facts', keys: ['Mod+Shift+KeyA'] },
  { id: 'facts.exportTable', title: 'Export the table of facts…', menu: 'Facts', keys: ['Mod+Shift+KeyE'] },
]
