import { useNavigation } from '../../navigation.tsx'
import './citation.css'

interface CitationProps {
  readonly documentId: number
  readonly documentName: string
  readonly page?: number
  /** The sentence that is cited, by its id or by its position in the document. */
  readonly sentenceId?: number
  readonly position?: number
}

/** Names a sentence's document and page, and opens the document there. */
export function Citation({ documentId, documentName, page, sentenceId, position }: CitationProps) {
  const { go } = useNavigation()
  return (
    <button
      className="text-button citation"
      title="Open the document"
      onClick={() => go({ screen: 'corpus', documentId, sentenceId, position })}
    >
      <bdi className="truncate">{documentName}</bdi>
      {page !== undefined && <span>, p. {page}</span>}
    </button>
  )
}
