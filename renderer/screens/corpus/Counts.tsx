import { plural } from '../../../shared/text.ts'
import type { CorpusSummary } from '../../../shared/views/corpus.ts'
import type { Stats } from '../../../shared/views/project.ts'

type Counted = Partial<Stats & Pick<CorpusSummary, 'developmentDocuments'>>

const nouns: Readonly<Record<keyof Counted, string>> = {
  documents: 'document',
  developmentDocuments: 'development document',
  sentences: 'sentence',
  mentions: 'mention',
  pairs: 'pair',
  labels: 'label',
  impliedNegatives: 'implied negative',
  assertions: 'assertion',
  facts: 'fact',
}

const present = (stats: Counted) =>
  Object.entries(nouns)
    .map(([key, noun]) => ({ noun, count: stats[key as keyof Counted] ?? 0 }))
    .filter(({ count }) => count > 0)

/** Gives "3 documents · 12 mentions", and leaves out counts of zero. */
export const describeCounts = (stats: Partial<Stats>): string =>
  present(stats)
    .map(({ noun, count }) => plural(count, noun))
    .join(' · ')

export function Counts({ stats }: { stats: Stats }) {
  return (
    <ul className="corpus-counts" aria-label="Counts">
      {present(stats).map(({ noun, count }) => (
        <li key={noun}>
          <strong className="numeric">{count.toLocaleString('en')}</strong> {count === 1 ? noun : `${noun}s`}
        </li>
      ))}
    </ul>
  )
}
