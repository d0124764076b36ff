import { ArrowLeft, FileX } from 'lucide-react'
import { useEffect } from 'react'
import { plural } from '../../../../shared/text.ts'
import type { DocumentView } from '../../../../shared/views/documents.ts'
import { useApiQuery } from '../../../api/index.ts'
import { useCommand } from '../../../commands/index.ts'
import { Badge, Button, EmptyState, IconButton } from '../../../widgets/index.ts'
import { PageButton } from '../../common/Citation.tsx'
import { DocumentText } from './DocumentText.tsx'
import type { Types } from './drawing/Overlay.tsx'
import { Inspector } from './inspector/Inspector.tsx'
import { RelationsPanel } from './relations/RelationsPanel.tsx'
import { useRelationList } from './relations/useRelationList.ts'
import { useMoves } from './useMoves.ts'
import { useReader } from './useReader.ts'
import './document.css'

interface OpenDocumentProps {
  readonly document: DocumentView
  readonly start: number | undefined
  readonly types: Types
}

function OpenDocument({ document, start, types }: OpenDocumentProps) {
  const reader = useReader(document, start)
  const { scroller } = reader
  const list = useRelationList(reader)
  const fields = Object.entries(document.fields)
  const current = reader.sentenceAt(
    reader.selection.cursor?.position ?? reader.virtualizer.range?.startIndex ?? 0,
  )
  useMoves(reader, list)
  useEffect(() => scroller.current?.focus(), [scroller])
  return (
    <section className="document" aria-label="Document">
      <div className="corpus-toolbar document-bar row">
        <IconButton icon={ArrowLeft} label="Close the document" command="document.close" />
        <h2 className="truncate" dir="auto">
          {document.name}
        </h2>
        {current && <PageButton {...current} command="document.page" />}
        <span className="grow truncate muted small">{document.url}</span>
        {document.complete && <Badge title="Its unlabelled pairs count as “no relation”.">Complete</Badge>}
        <span className="browse-figure">{plural(document.sentences, 'sentence')}</span>
      </div>
      {fields.length > 0 && (
        <dl className="document-fields small scroll" aria-label="Fields">
          {fields.map(([name, value]) => (
            <div key={name} className="row">
              <dt className="muted">{name}</dt>
              <dd dir="auto">{value}</dd>
            </div>
          ))}
        </dl>
      )}
      <RelationsPanel reader={reader} list={list} types={types} />
      <DocumentText reader={reader} types={types} relation={list.selected} />
      <Inspector reader={reader} list={list} types={types} />
    </section>
  )
}

interface DocumentScreenProps {
  readonly documentId: number
  /** The sentence to open it at, by its place or by its id. */
  readonly position: number | undefined
  readonly sentenceId: number | undefined
  readonly onClose: () => void
}

export function DocumentScreen({ documentId, position, sentenceId, onClose }: DocumentScreenProps) {
  const document = useApiQuery('corpus.document', { documentId }).data
  const types = useApiQuery('types.list', {}).data ?? []
  const located = useApiQuery('corpus.position', sentenceId === undefined ? null : { sentenceId })
  useCommand('document.close', onClose)
  if (document === undefined || located.isLoading) return null
  if (document === null)
    return (
      <EmptyState
        icon={FileX}
        title="This document is gone"
        actions={<Button command="document.close">Back to the corpus</Button>}
      >
        It was removed, or its import was undone. Undo or Redo brings it back.
      </EmptyState>
    )
  return <OpenDocument document={document} start={position ?? located.data ?? undefined} types={types} />
}
