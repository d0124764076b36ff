import {
  describeExtractionShortfall,
  extractionKeys,
  scoreNames,
  shownExtraction,
  type ExtractionScores,
} from '../../../../shared/views/extraction.ts'
import { formatInterval, formatScore } from '../../../charts/index.ts'
import { useNavigation } from '../../../navigation.tsx'
import '../../../widgets/figures.css'
import './from-text.css'

interface FromTextFiguresProps {
  readonly scores: ExtractionScores | null
  /** Left out for the live model. */
  readonly runId?: number
  /** Whether newer scores are on their way. */
  readonly scoring?: boolean
}

/** The scores from bare text, to stand beside the F1 given the entities. Until they exist, it says how to get them. */
export function FromTextFigures({ scores, runId, scoring = false }: FromTextFiguresProps) {
  const { go } = useNavigation()
  const shown = shownExtraction(scores)
  const shortfall = !scores && scoring ? 'Scoring from bare text…' : describeExtractionShortfall(scores)
  return (
    <div className="from-text-figures" role="group" aria-label="Scores from text" aria-busy={scoring}>
      {extractionKeys.map((key) => {
        const estimate = shown[key]
        return (
          estimate && (
            <p key={key} className="numeric">
              <span className="muted">{scoreNames[key]}</span> <strong>{formatScore(estimate.f1)}</strong>{' '}
              <span className="small muted" title="95% interval">
                {formatInterval(estimate)}
              </span>
            </p>
          )
        )
      })}
      <p className="small muted">
        {shortfall}{' '}
        <button className="text-button" onClick={() => go({ screen: 'scores', runId, tab: 'fromText' })}>
          {shown.fromText ? 'Where facts are lost' : 'More'}
        </button>
      </p>
    </div>
  )
}
