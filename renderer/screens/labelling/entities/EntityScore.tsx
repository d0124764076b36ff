import { plural } from '../../../../shared/text.ts'
import { enoughGold, shownExtraction } from '../../../../shared/views/extraction.ts'
import type { CheckCounts } from '../../../../shared/views/teaching.ts'
import { useApiQuery } from '../../../api/index.ts'
import { formatInterval, formatScore } from '../../../charts/index.ts'
import { ProgressBar } from '../../../widgets/index.ts'

/** How well the project's extractor finds the mentions of the test sentences. */
export function EntityScore({ counts }: { counts: CheckCounts }) {
  const scores = useApiQuery('live.status', {}).data?.extraction.scores ?? null
  const { entities } = shownExtraction(scores)
  if (!scores || !entities) {
    const gold = scores?.entities?.gold ?? 0
    return (
      <>
        <ProgressBar label="Test mentions marked" fraction={gold / enoughGold.mentions} />
        <p className="small muted">
          A score needs {plural(enoughGold.mentions - gold, 'more mention')} in test sentences. One sentence
          in five is a test.
        </p>
      </>
    )
  }
  return (
    <>
      <p className="live-score numeric" data-entity-f1={entities.f1}>
        <strong>{formatScore(entities.f1)}</strong>
        <span className="small muted">95% interval {formatInterval(entities)}</span>
      </p>
      <p className="small muted">
        Precision {formatScore(entities.precision)}, recall {formatScore(entities.recall)}. Taught with{' '}
        {plural(counts.training, 'sentence')}, tested on {scores.sentences}.
      </p>
    </>
  )
}
