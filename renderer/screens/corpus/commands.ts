import type { Command } from '../../commands/command.ts'
import { digits } from './relations/schema.ts'

export const digitCommand = (digit: number, shifted: boolean) =>
  `document.${shifted ? 'shifted' : 'choose'}${digit}`

const everywhere: readonly Command[] = [
  { id: 'corpus.import', title: 'Import files…', menu: 'File', keys: ['Mod+KeyI'], inFields: true },
  { id: 'corpus.importFolder', title: 'Import a folder…', menu: 'File' },
  { id: 'corpus.export', title: 'Export…', menu: 'File', keys: ['Mod+KeyE'], inFields: true },
  { id: 'corpus.search', title: 'Search the corpus', menu: 'Corpus', keys: ['Mod+KeyF'], inFields: true },
  { id: 'corpus.documents', title: 'Show the documents', menu: 'Corpus' },
  { id: 'corpus.imports', title: 'Show or remove imports…', menu: 'Corpus' },
  { id: 'corpus.types', title: 'Show the entity types', menu: 'Corpus' },
  { id: 'corpus.relations', title: 'Show the relations', menu: 'Corpus' },
  { id: 'corpus.entities', title: 'Show the entities', menu: 'Corpus' },
  { id: 'corpus.extractor', title: 'Show the extractor', menu: 'Corpus' },
  { id: 'mentions.find', title: 'Find mentions…', menu: 'Corpus' },
  { id: 'corpus.language', title: 'Change the language…', menu: 'Corpus' },
  { id: 'corpus.analyse', title: 'Resume the analysis', menu: 'Corpus' },
  { id: 'corpus.pause', title: 'Pause the analysis', menu: 'Corpus' },
  { id: 'types.add', title: 'New entity types…', menu: 'Corpus' },
  { id: 'label.entities', title: 'Teach entities', menu: 'Label' },
  { id: 'relations.add', title: 'New relation…', menu: 'Corpus' },
]

type OnScreen = Omit<Command, 'menu' | 'scope'>

const onScreen: readonly OnScreen[] = [
  { id: 'corpus.removeDocuments', title: 'Remove the chosen documents…' },
  { id: 'types.edit', title: 'Edit or rename an entity type…' },
  { id: 'types.merge', title: 'Merge an entity type…' },
  { id: 'types.remove', title: 'Remove an entity type…' },
  { id: 'relations.edit', title: 'Edit or rename a relation…' },
  { id: 'relations.entailment', title: 'Choose the entailment model…' },
  { id: 'relations.merge', title: 'Merge a relation…' },
  { id: 'relations.remove', title: 'Remove a relation…' },
  { id: 'relations.restore', title: 'Restore a relation…' },
  { id: 'entities.merge', title: 'Merge an entity…', keys: ['KeyG'] },
  { id: 'extractor.remark', title: 'Re-mark the text now' },
  { id: 'corpus.labelFound', title: 'Label what the search found', keys: ['Mod+Enter'], inFields: true },
  { id: 'corpus.clearSearch', title: 'Clear the search' },
]

const moving: readonly OnScreen[] = [
  { id: 'document.nextMention', title: 'Next mention', keys: ['ArrowRight'], repeats: true },
  { id: 'document.previousMention', title: 'Previous mention', keys: ['ArrowLeft'], repeats: true },
  { id: 'document.nextSentence', title: 'Next sentence', keys: ['ArrowDown'], repeats: true },
  { id: 'document.previousSentence', title: 'Previous sentence', keys: ['ArrowUp'], repeats: true },
  { id: 'document.page', title: 'Show the PDF’s page', keys: ['KeyV'] },
  { id: 'document.nextWord', title: 'Select the next word', keys: ['Alt+ArrowRight'], repeats: true },
  { id: 'document.previousWord', title: 'Select the previous word', keys: ['Alt+ArrowLeft'], repeats: true },
  { id: 'document.moreWords', title: 'Select a word more', keys: ['Shift+ArrowRight'], repeats: true },
  { id: 'document.fewerWords', title: 'Select a word fewer', keys: ['Shift+ArrowLeft'], repeats: true },
]

const editing: readonly OnScreen[] = [
  { id: 'document.type', title: 'Choose the mention’s type…', keys: ['KeyT'] },
  { id: 'document.typeEverywhere', title: 'Mark every occurrence…', keys: ['Shift+KeyT'] },
  { id: 'document.head', title: 'Draw an arc from this mention', keys: ['Enter'] },
  { id: 'document.relation', title: 'Choose the relation by name…', keys: ['Slash'] },
  { id: 'document.nextArc', title: 'Select the sentence’s next arc', keys: ['KeyA'] },
  { id: 'document.follow', title: 'Go to the arc’s other end', keys: ['KeyF'] },
  {
    id: 'document.remove',
    title: 'Reject the mention, or remove the arc or relation',
    keys: ['Delete', 'Backspace'],
  },
  {
    id: 'document.rejectEverywhere',
    title: 'Reject the mention everywhere',
    keys: ['Shift+Delete', 'Shift+Backspace'],
  },
  { id: 'document.clear', title: 'Clear the selection', keys: ['Escape'] },
  { id: 'document.close', title: 'Close the document', keys: ['Alt+ArrowUp'] },
]

const chaining: readonly OnScreen[] = [
  { id: 'document.nextInChain', title: 'Next mention of the chain', keys: ['KeyC'], repeats: true },
  { id: 'document.entityPage', title: 'Open the entity’s page', keys: ['KeyO'] },
  { id: 'document.join', title: 'Join the mention to another chain', keys: ['KeyJ'] },
  { id: 'document.joinChain', title: 'Join the whole chain to another', keys: ['Shift+KeyJ'] },
  { id: 'document.part', title: 'Part the mention from its chain', keys: ['KeyP'] },
  { id: 'document.partChain', title: 'Part the chain from other documents', keys: ['Shift+KeyP'] },
]

const relating: readonly OnScreen[] = [
  {
    id: 'document.nextRelation',
    title: 'Select the document’s next relation',
    keys: ['KeyR'],
    repeats: true,
  },
  {
    id: 'document.previousRelation',
    title: 'Select its previous relation',
    keys: ['Shift+KeyR'],
    repeats: true,
  },
  { id: 'document.addRelation', title: 'Insert a relation between two entities…', keys: ['KeyI'] },
  { id: 'document.keep', title: 'Keep the proposed relation', keys: ['KeyK'] },
  { id: 'document.reverse', title: 'Reverse the relation', keys: ['KeyX'] },
  { id: 'document.nextEvidence', title: 'Go to the next evidence sentence', keys: ['KeyS'] },
  { id: 'document.cite', title: 'Cite the sentence as evidence, or stop citing it', keys: ['KeyE'] },
]

const choosing: readonly OnScreen[] = [
  ...digits.map((digit) => ({
    id: digitCommand(digit, false),
    title: `Choose relation or type ${digit}`,
    keys: [`Digit${digit}`],
  })),
  ...digits.map((digit) => ({
    id: digitCommand(digit, true),
    title: `Choose relation ${digit} reversed, or type ${digit} everywhere`,
    keys: [`Shift+Digit${digit}`],
  })),
]

const under = (submenu: string | undefined, entries: readonly OnScreen[]) =>
  entries.map((entry): Command => ({ ...entry, menu: 'Corpus', submenu, scope: 'corpus' }))

export const commands: readonly Command[] = [
  ...everywhere,
  ...under(undefined, onScreen),
  ...under('Move in the document', moving),
  ...under('Edit the document', editing),
  ...under('Chains', chaining),
  ...under('The document’s relations', relating),
  ...under('Choose by number', choosing),
]
