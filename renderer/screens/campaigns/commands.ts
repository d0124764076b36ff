import type { Command } from '../../commands/command.ts'

export const commands: readonly Command[] = [
  { id: 'team.handOut', title: 'Hand out a share…', menu: 'File' },
  { id: 'team.merge', title: 'Merge a share…', menu: 'File' },
  { id: 'team.recall', title: 'Recall a share…', menu: 'File' },
  { id: 'team.settle', title: 'Settle disagreements', menu: 'Label' },
  { id: 'team.majority', title: 'Settle disagreements by majority', menu: 'Label' },
  { id: 'team.table', title: 'Export the annotators’ labels as a table…', menu: 'File' },
  { id: 'team.spanTable', title: 'Export the annotators’ spans as a table…', menu: 'File' },
  { id: 'team.fixes', title: 'Review the annotators’ fixes…', menu: 'Label' },
  { id: 'team.settleSentences', title: 'Settle the sentences that were marked differently…', menu: 'Label' },
  { id: 'team.overlap', title: 'Label the overlap of the shares', menu: 'Label' },
  {
    id: 'scores.agreement',
    title: 'Show the annotators’ agreement',
    menu: 'Scores',
    scope: 'scores',
    keys: ['Digit7'],
  },
]
