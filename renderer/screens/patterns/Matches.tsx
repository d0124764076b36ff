import type { RuleMatch } from '../../../shared/views/patterns.ts'
import { useNavigation } from '../../navigation.tsx'
import { Badge, MarkedText } from '../../widgets/index.ts'

interface MatchesProps {
  readonly relation: string
  readonly examples: readonly RuleMatch[]
  /** How many pairs were tried. */
  readonly pairs: number
}

export function Matches({ relation, examples, pairs }: MatchesProps) {
  const { go } = useNavigation()
  return (
    <ul className="pattern-examples scroll" aria-label="Matches">
      {examples.length === 0 && (
        <li className="muted">
          It matches {pairs === 0 ? 'nothing, since there are no pairs yet' : 'no pair'}. HEAD and TAIL stand
          for mentions: to find more of those, such as noun phrases, use Find mentions on Corpus.
        </li>
      )}
      {examples.map((match) => (
        <li key={match.pairId}>
          <MarkedText excerpt={match} swapped={!match.headFirst} />
          <div className="row small">
            {match.right !== null && (
              <Badge tone={match.right ? 'good' : 'bad'}>{match.right ? 'Right' : 'Wrong'}</Badge>
            )}
            {match.rivals.length > 0 && <Badge tone="warn">Also {match.rivals.join(', ')}</Badge>}
            <span className="grow" />
            <button
              className="text-button"
              onClick={() =>
                go({
                  screen: 'patterns',
                  relation,
                  from: { pairId: match.pairId, reversed: !match.headFirst },
                })
              }
            >
              Show its tree
            </button>
            <button className="text-button" onClick={() => go({ screen: 'label', pairId: match.pairId })}>
              Open in Label
            </button>
          </div>
        </li>
      ))}
    </ul>
  )
}
