/** Merging a share: the project's annotations by its annotator, on its items, become those of the file. */
import { fileError } from '../../../shared/errors.ts'
import { plural } from '../../../shared/text.ts'
import type { MergeReport } from '../../../shared/views/campaigns.ts'
import { disputedIds } from '../../store/campaigns/annotations.ts'
import { listDisputedSentences } from '../../store/campaigns/markings.ts'
import { listShares } from '../../store/campaigns/shares.ts'
import { act } from '../../store/history/history.ts'
import { Store } from '../../store/store.ts'
import { mergePairs } from './merge-pairs.ts'
import { reasons } from './outcomes.ts'
import { readReturned } from './returns.ts'
import { mergeSentences } from './sentences/merge.ts'

export function mergeShare({ project, path }: { project: string; path: string }): MergeReport {
  using store = new Store(project)
  const returned = readReturned(path, store)
  const { from, strays } = returned
  const share = listShares(store).find(({ id }) => id === returned.id)
  if (!share)
    throw fileError({ file: path, cause: `another project ("${from}") handed it out: merge it there.` })

  // The file has the name as it was spelled when it was handed out.
  const { annotator } = share
  const item = returned.sentences.length > 0 ? 'sentence' : 'pair'
  const notes = new Set<string>()
  const { outcomes, flags, fixes } = act(
    store,
    { title: `merge the labels of ${annotator}`, subject: { kind: 'corpus' } },
    () =>
      item === 'pair'
        ? mergePairs(store, share, returned, notes)
        : { outcomes: mergeSentences(store, share, returned, notes), flags: [], fixes: 0 },
  )

  const count = (outcome: string) => outcomes.filter((each) => each === outcome).length
  for (const [outcome, reason] of Object.entries(reasons))
    if (count(outcome) > 0) notes.add(`Left out ${plural(count(outcome), item)} ${reason}.`)
  if (count('moved') > 0)
    notes.add(
      `Kept ${plural(count('moved'), 'pair')} among the fixes, for a mention that was moved to other words.`,
    )
  if (strays > 0)
    notes.add(
      `Left out ${plural(strays, 'labelled pair')} in text or mentions that the share did not hand out.`,
    )
  return {
    annotator,
    item,
    added: count('added'),
    changed: count('changed'),
    cleared: count('cleared'),
    unchanged: count('unchanged'),
    unlabelled: count('unlabelled'),
    flags,
    fixes,
    notes: [...notes],
    disagreements: (item === 'pair' ? disputedIds : listDisputedSentences)(store).length,
  }
}
