import { plural } from '../../../shared/text.ts'
import type { Stats } from '../../../shared/views/project.ts'

const nouns = ['document', 'sentence', 'mention', 'pair', 'label', 'assertion', 'fact'] as const

const present = (stats: Partial<Stats>) =>
  nouns.map((noun) => ({ noun, count: stats[`${noun}s`] ?? 0 })).filter(({ count }) => count > 0)

/** "3 documents · 12 mentions", without what there is none of. */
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
