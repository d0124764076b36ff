import type { Command } from '../../commands/command.ts'

export const digitCommand = (digit: number, opposite: boolean) =>
  `label.${opposite ? 'reverse' : 'relation'}${digit}`

/** Takes the label of the pair's first, second… other annotator. */
export const sideCommands = [1, 2, 3, 4].map((digit) => `label.side${digit}`)

const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9]

const edgeMoves = [
  { edge: 'end', id: '', step: 'word', modifiers: 'Shift' },
  { edge: 'start', id: '', step: 'word', modifiers: 'Alt' },
  { edge: 'end', id: 'Character', step: 'character', modifiers: 'Mod+Shift' },
  { edge: 'start', id: 'Character', step: 'character', modifiers: 'Alt+Shift' },
].flatMap(({ edge, id, step, modifiers }) =>
  [
    { way: 'Back', key: 'ArrowLeft' },
    { way: 'On', key: 'ArrowRight' },
  ].map(({ way, key }) => ({
    id: `sentence.${edge}${way}${id}`,
    title: `Move the selection’s ${edge} ${way.toLowerCase()} by a ${step}`,
    keys: [`${modifiers}+${key}`],
    repeats: true,
  })),
)

const onSentence = [
  { id: 'sentence.deselect', title: 'Clear the selection', keys: ['Escape'] },
  { id: 'sentence.dropAll', title: 'Drop all the sentence’s mentions', keys: ['Shift+Backspace'] },
  { id: 'sentence.moreLetters', title: 'Move the letters on to the next words', keys: ['Quote'] },
  ...edgeMoves,
  { id: 'sentence.proposeTerms', title: 'Propose more terms…', keys: ['Backslash'] },
  { id: 'sentence.unskip', title: 'Ask the skipped sentences again' },
].map((entry) => ({ ...entry, submenu: 'Entities' }))

// No command has a letter, because letters start the search for a relation, or select a word of a sentence.
const entries: readonly Omit<Command, 'menu' | 'scope'>[] = [
  { id: 'label.accept', title: 'Take the suggestion, or accept the sentence', keys: ['Enter'] },
  { id: 'label.none', title: 'Label as no relation, or as no entity', keys: ['Digit0'] },
  { id: 'label.skip', title: 'Skip the pair or sentence', keys: ['Space'] },
  { id: 'label.find', title: 'Find a relation or type', keys: ['Slash', 'ArrowDown'] },
  { id: 'label.several', title: 'Give the pair several relations', keys: ['Equal'] },
  { id: 'label.clear', title: 'Clear my label, or drop the mention', keys: ['Backspace'] },
  { id: 'label.unsure', title: 'Flag as unsure…', keys: ['Minus'] },
  { id: 'label.back', title: 'Previous pair, sentence or word', keys: ['ArrowLeft'], repeats: true },
  { id: 'label.forward', title: 'Next pair, sentence or word', keys: ['ArrowRight'], repeats: true },
  { id: 'label.context', title: 'Show or hide the context', keys: ['Period'] },
  { id: 'label.document', title: 'Open the document', keys: ['Shift+Period'] },
  { id: 'label.page', title: 'Show the PDF’s page', keys: ['Shift+Comma'] },
  { id: 'label.fixFirst', title: 'Fix the first entity…', keys: ['BracketLeft'] },
  { id: 'label.fixSecond', title: 'Fix the second entity…', keys: ['BracketRight'] },
  { id: 'label.rejectFirst', title: 'Reject the first entity…', keys: ['Shift+BracketLeft'] },
  { id: 'label.rejectSecond', title: 'Reject the second entity…', keys: ['Shift+BracketRight'] },
  { id: 'label.rule', title: 'Make a rule from the pair', keys: ['Semicolon'] },
  { id: 'label.queue', title: 'Choose the queue…', keys: ['Comma'] },
  { id: 'label.switch', title: 'Switch between entities and pairs', keys: ['Backquote'] },
  { id: 'label.smart', title: 'Go on in smart order' },
  { id: 'label.drawSample', title: 'Draw a sample to label…' },
  { id: 'label.takeEncoder', title: 'Download and use the offered model' },
  { id: 'label.declineEncoder', title: 'Decline the offered model' },
  ...onSentence,
  ...digits.map((digit) => ({
    id: digitCommand(digit, false),
    title: `Label as relation or type ${digit}`,
    submenu: 'Label as',
    keys: [`Digit${digit}`],
  })),
  ...digits.map((digit) => ({
    id: digitCommand(digit, true),
    title: `Label as relation ${digit}, reversed`,
    submenu: 'Label in reverse as',
    keys: [`Shift+Digit${digit}`],
  })),
  ...sideCommands.map((id, index) => ({
    id,
    title: `Side with annotator ${index + 1}`,
    submenu: 'Side with',
    keys: [`Alt+Digit${index + 1}`],
  })),
]

export const commands: readonly Command[] = entries.map((entry) => ({
  ...entry,
  menu: 'Label',
  scope: 'label',
}))
