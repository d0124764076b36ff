/** Where a sentence comes from: its document and its page. A PDF's page can be shown. */
import { FileImage } from 'lucide-react'
import { useState } from 'react'
import type { Cited } from '../../../shared/api/pages.ts'
import { useApiQuery } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { Button } from '../../widgets/index.ts'
import { PageDialog } from './page/PageDialog.tsx'
import './citation.css'

interface CitationProps extends Cited {
  readonly documentName: string
  readonly page?: number
  /** The id of a command that shows the page. */
  readonly command?: string
}

/** `show` is undefined where there is no page to draw. */
function usePage({ documentId, documentName, page, sentenceId, position, pairId, command }: CitationProps) {
  const canDraw = useApiQuery('pages.canDraw', page === undefined ? null : { documentId }).data === true
  const [isShown, setShown] = useState(false)
  const show = () => setShown(true)
  useCommands(command ? { [command]: show } : {}, canDraw)
  const dialog = isShown && page !== undefined && (
    <PageDialog
      {...{ documentId, documentName, page, sentenceId, position, pairId }}
      onClose={() => setShown(false)}
    />
  )
  return { show: canDraw ? show : undefined, dialog }
}

/** Names the document and the page. It shows a PDF's page, and opens any other document at the sentence. */
export function Citation(props: CitationProps) {
  const { documentId, documentName, page, sentenceId, position } = props
  const { go } = useNavigation()
  const { show, dialog } = usePage(props)
  return (
    <>
      <button
        className="text-button citation"
        title={show ? 'Show the page' : 'Open the document'}
        onClick={show ?? (() => go({ screen: 'corpus', documentId, sentenceId, position }))}
      >
        <bdi className="truncate">{documentName}</bdi>
        {page !== undefined && <span>, p. {page}</span>}
      </button>
      {dialog}
    </>
  )
}

/** The page alone, for a bar that names the document already. */
export function PageButton(props: CitationProps) {
  const { show, dialog } = usePage(props)
  if (props.page === undefined) return null
  if (!show) return <span className="page-number muted small">p. {props.page}</span>
  return (
    <>
      <Button
        variant="ghost"
        icon={FileImage}
        command={props.command}
        keyless
        title="Show the page"
        onClick={show}
      >
        p. {props.page}
      </Button>
      {dialog}
    </>
  )
}
