/** The sentences behind a fact. */
import type { AssertionEvidence, EvidenceView, FactDetail } from '../../../shared/views/facts.ts'
import { useNavigation } from '../../navigation.tsx'
import { SpannedText } from '../../widgets/MarkedText.tsx'
import { MarkedText } from '../../widgets/index.ts'
import { Citation } from '../common/Citation.tsx'

function PairItem({
  excerpt,
  remark,
  command,
}: {
  excerpt: EvidenceView
  remark?: string
  command?: string
}) {
  const { go } = useNavigation()
  const { pairId, documentId, sentenceId } = excerpt
  return (
    <li>
      <MarkedText excerpt={excerpt} swapped={!excerpt.headFirst} />
      <div className="row muted small">
        <Citation {...excerpt} command={command} />
        <span className="grow truncate">{remark && `· ${remark}`}</span>
        <button className="text-button" onClick={() => go({ screen: 'corpus', documentId, sentenceId })}>
          Open the document
        </button>
        <button className="text-button" onClick={() => go({ screen: 'label', pairId })}>
          Open in Label
        </button>
      </div>
    </li>
  )
}

function AssertionItem({ documentId, documentName, isCited, sentences }: AssertionEvidence) {
  const { go } = useNavigation()
  return (
    <li>
      {sentences.map(({ position, text, head, tail }) => (
        <SpannedText key={position} text={text} first={head} second={tail} />
      ))}
      <div className="row muted small">
        <Citation
          {...{ documentId, documentName }}
          page={sentences[0]?.page}
          position={sentences[0]?.position}
        />
        <span className="grow truncate">
          · {isCited ? 'asserted here' : 'asserted, with no sentence cited'}
        </span>
        <button
          className="text-button"
          onClick={() => go({ screen: 'corpus', documentId, position: sentences[0]?.position })}
        >
          Open the document
        </button>
      </div>
    </li>
  )
}

export function Sentences({
  fact: { evidence, assertions, labelledOtherwise, ancestry },
}: {
  fact: FactDetail
}) {
  if (evidence.length + assertions.length === 0)
    return (
      <p className="muted">
        {labelledOtherwise.length > 0
          ? 'None is left.'
          : 'No pair of mentions, in one sentence or across several, has these two names.'}
      </p>
    )
  const getRemark = ({ isLabelled, patternIds }: EvidenceView) =>
    isLabelled
      ? 'labelled'
      : ancestry.length > 0 && patternIds.length === 0
        ? 'no pattern matched here'
        : undefined
  return (
    <ul className="evidence">
      {assertions.map((assertion) => (
        <AssertionItem key={assertion.documentId} {...assertion} />
      ))}
      {evidence.map((excerpt, index) => (
        <PairItem
          key={excerpt.pairId}
          excerpt={excerpt}
          remark={getRemark(excerpt)}
          command={index === 0 ? 'facts.page' : undefined}
        />
      ))}
    </ul>
  )
}

export const LabelledOtherwise = ({ fact }: { fact: FactDetail }) => (
  <ul className="evidence muted">
    {fact.labelledOtherwise.map((excerpt) => (
      <PairItem key={excerpt.pairId} excerpt={excerpt} />
    ))}
  </ul>
)
