/** The command that reviews annotators' fixes. */
import { RelataError } from '../../../../shared/errors.ts'
import { plural } from '../../../../shared/text.ts'
import { describeContradictions } from '../../../../shared/views/campaigns.ts'
import { listFixes } from '../../../features/campaigns/fixes/review.ts'
import { projectArgument, repeatedOption, under, wholeNumber, type Cli } from '../../options.ts'
import { paragraphs } from '../../output.ts'

export function addFixesCommand(cli: Cli): void {
  const { workspace, command, print } = under('Several annotators', cli)
  command('fixes', 'list, take or decline annotators’ changes to mentions, and the pairs that they added')
    .addArgument(projectArgument())
    .addOption(repeatedOption('--fix <id>', 'a fix, as this command lists it', wholeNumber(1)))
    .option('--all', 'every open fix')
    .option('--take', 'make them in the project')
    .option('--decline', 'leave the project as it is, and close them')
    .action(async (project, { fix: ids, all, take, decline }) => {
      if (take && decline) throw new RelataError('bad-input', 'Give either --take or --decline.')
      if ((take ?? decline) ? Boolean(ids) === Boolean(all) : (ids ?? all))
        throw new RelataError('bad-input', 'Give --take or --decline, with either --fix or --all.')
      const { store } = await workspace.open(project)
      if (take ?? decline) {
        const { answered, open } = await workspace.invoke('fixes.answer', {
          ids,
          answer: take ? 'taken' : 'declined',
        })
        const rest = all && open > 0 ? describeContradictions(open) : describeOpen(open)
        print({
          json: { answered, open },
          text: `${take ? 'Took' : 'Declined'} ${plural(answered, 'fix', 'fixes')}. ${rest}`,
        })
        return
      }
      const { count, items } = listFixes(store)
      const listed = items.map(
        ({ id, annotators, description, text }) =>
          `Fix ${id}, by ${annotators.join(', ')}: ${description}\n  ${text}`,
      )
      print({ json: { open: count, fixes: items }, text: paragraphs(...listed, describeOpen(count)) })
    })
}

const describeOpen = (count: number) =>
  count === 0 ? 'No fix is open.' : `${plural(count, 'fix is', 'fixes are')} open.`
