import { describeLabelled, type ListedDocument } from '../../../../shared/views/documents.ts'
import { useNavigation } from '../../../navigation.tsx'
import { Badge } from '../../../widgets/index.ts'

interface DocumentRowProps {
  readonly document: ListedDocument
  readonly isChosen: boolean
  readonly onToggle: () => void
}

const longestShown = 60

export function DocumentRow({ document, isChosen, onToggle }: DocumentRowProps) {
  const { id, name, url, fields, opening, sentences, checkedSentences, complete } = document
  const { go } = useNavigation()
  const details = Object.entries(fields)
    .filter(([, value]) => value !== name && value !== url && value.length <= longestShown)
    .map(([field, value]) => `${field}: ${value}`)
  return (
    <>
      <input type="checkbox" aria-label={`Choose ${name}`} checked={isChosen} onChange={onToggle} />
      <button
        className="browse-row browse-document row"
        onClick={() => go({ screen: 'corpus', tab: 'documents', documentId: id })}
      >
        <span className="grow">
          <span className="row">
            <bdi className="truncate browse-name">{name}</bdi>
            {complete && <Badge title="Its unlabelled pairs count as “no relation”.">Complete</Badge>}
            <span className="grow truncate muted small">{[...details, url].filter(Boolean).join(' · ')}</span>
          </span>
          <bdi className="truncate muted">{opening ?? <em>Its opening is sealed.</em>}</bdi>
        </span>
        <span className="browse-figure">
          {checkedSentences.toLocaleString('en')} of {sentences.toLocaleString('en')}
        </span>
        <span className="browse-figure">{describeLabelled(document)}</span>
      </button>
    </>
  )
}
