import { useRelationTitle } from '../../api/index.ts'
import type { RuleMatch } from '../../../shared/views/patterns.ts'
import { useNavigation } from '../../navigation.tsx'
import { Badge, MarkedText } from '../../widgets/index.ts'
import { SentenceList } from '../common/SentenceList.tsx'

interface MatchesProps {
  readonly relation: string
  readonly examples: readonly RuleMatch[]
  /** How many pairs were tried. */
  readonly pairs: number
}

export function Matches({ relation, examples, pairs }: MatchesProps) {
  const { go } = useNavigation()
  const getTitle = useRelationTitle()
  if (examples.length === 0)
    return (
      <p className="muted">
        It matches {pairs === 0 ? 'nothing, since there are no pairs yet' : 'no pair'}. HEAD and TAIL stand
        for mentions: to find more of those, such as noun phrases, use Find mentions on Corpus.
      </p>
    )

  const showTree = ({ pairId, headFirst }: RuleMatch) =>
    go({ screen: 'patterns', relation, from: { pairId, reversed: !headFirst } })
  return (
    <SentenceList
      label="Matches"
      screen="patterns"
      pairs={examples}
      actions={[{ command: 'patterns.tree', label: 'Show its tree', run: showTree }]}
      sentence={(match) => <MarkedText excerpt={match} swapped={!match.headFirst} />}
    >
      {({ right, rivals }) => (
        <>
          {right !== null && <Badge tone={right ? 'good' : 'bad'}>{right ? 'Right' : 'Wrong'}</Badge>}
          {rivals.length > 0 && (
            <span className="muted truncate" title={rivals.join(', ')}>
              Also {rivals.map(getTitle).join(', ')}
            </span>
          )}
        </>
      )}
    </SentenceList>
  )
}
