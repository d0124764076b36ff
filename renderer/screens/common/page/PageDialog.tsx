import { ChevronLeft, ChevronRight, TriangleAlert } from 'lucide-react'
import { useEffect, useRef, useState, type KeyboardEvent } from 'react'
import type { Cited } from '../../../../shared/api/pages.ts'
import { useNavigation } from '../../../navigation.tsx'
import { Button, Dialog, IconButton, Notice } from '../../../widgets/index.ts'
import { usePicture, type DrawnPage } from './usePicture.ts'
import './page.css'

function Sheet({ drawn }: { drawn: DrawnPage }) {
  const { canvas, width, height, marked, page } = drawn
  const sheet = useRef<HTMLDivElement>(null)
  const holder = useRef<HTMLDivElement>(null)
  useEffect(() => {
    holder.current?.replaceChildren(canvas)
    const mark = sheet.current?.querySelector('.page-mark')
    if (mark) mark.scrollIntoView({ block: 'center' })
    else sheet.current?.scrollIntoView()
  }, [canvas])
  const percent = (part: number, whole: number) => `${(100 * part) / whole}%`
  return (
    <div
      ref={sheet}
      className="page-sheet"
      role="img"
      aria-label={`Page ${page}${marked.length > 0 ? ', with the sentence marked' : ''}`}
    >
      <div ref={holder} />
      {marked.map((box, index) => (
        <span
          key={index}
          className="page-mark"
          style={{
            left: percent(box.left, width),
            top: percent(box.top, height),
            width: percent(box.width, width),
            height: percent(box.height, height),
          }}
        />
      ))}
    </div>
  )
}

function describe({ page, citedPages, sealed }: DrawnPage): string {
  const others = citedPages.filter((number) => number !== page).join(' and ')
  return [
    others &&
      (citedPages.includes(page) ? `Part of it is on page ${others}.` : `The sentence is on page ${others}.`),
    sealed.length > 0 && 'Sealed test passages are covered.',
  ]
    .filter(Boolean)
    .join(' ')
}

interface PageDialogProps extends Cited {
  readonly documentName: string
  readonly page: number
  readonly onClose: () => void
}

const steps: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 }

/** A page of a PDF, with the cited sentence marked. */
export function PageDialog({ documentName, page: first, onClose, ...cited }: PageDialogProps) {
  const { go } = useNavigation()
  const [page, setPage] = useState(first)
  const result = usePicture(cited, page)
  const drawn = result === 'failed' ? undefined : result
  const [pageCount, setPageCount] = useState(first)
  if (drawn && drawn.pageCount !== pageCount) setPageCount(drawn.pageCount)
  const turn = (by: number) => setPage(Math.min(Math.max(page + by, 1), pageCount))
  const { documentId, sentenceId, position } = cited

  function openText() {
    onClose()
    go({ screen: 'corpus', documentId, sentenceId, position })
  }

  return (
    <div
      className="page-keys"
      onKeyDown={({ key }: KeyboardEvent) => turn(steps[key] ?? 0)}
      onClick={(event) => event.stopPropagation()}
    >
      <Dialog
        title={`${documentName}, p. ${page}`}
        size="large"
        onClose={onClose}
        footer={
          <>
            <IconButton
              icon={ChevronLeft}
              label="Previous page"
              aria-disabled={page === 1}
              onClick={() => turn(-1)}
            />
            <span className="muted numeric">{drawn && `${page} of ${pageCount}`}</span>
            <IconButton
              icon={ChevronRight}
              label="Next page"
              aria-disabled={page === pageCount}
              onClick={() => turn(1)}
            />
            <span className="grow muted small" role="status">
              {drawn && describe(drawn)}
            </span>
            <Button onClick={openText}>Open the document</Button>
          </>
        }
      >
        <div
          className="page-view"
          role="region"
          aria-label="Page"
          tabIndex={0}
          aria-busy={result !== 'failed' && drawn?.page !== page}
        >
          {drawn && <Sheet drawn={drawn} />}
          {result === 'failed' && (
            <Notice tone="warn" icon={TriangleAlert}>
              This page cannot be drawn. Its text is in the document.
            </Notice>
          )}
        </div>
      </Dialog>
    </div>
  )
}
