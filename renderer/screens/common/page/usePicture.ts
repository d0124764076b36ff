import { useEffect, useState } from 'react'
import type { Cited } from '../../../../shared/api/pages.ts'
import type { PageView } from '../../../../shared/views/pages.ts'
import { call } from '../../../api/index.ts'
import type { openPdf, Picture } from './draw.ts'

export type DrawnPage = Picture & PageView & { readonly page: number }

/** The latest page that has been drawn, or that the drawing failed. */
export function usePicture({ documentId, sentenceId, position, pairId }: Cited, page: number) {
  const [pdf, setPdf] = useState<ReturnType<typeof openPdf>>()
  const [drawn, setDrawn] = useState<DrawnPage | 'failed'>()

  useEffect(() => {
    // PDF.js is large, so it is loaded when the first page is wanted.
    const opening = Promise.all([import('./draw.ts'), call('pages.original', { documentId })]).then(
      ([{ openPdf }, bytes]) => openPdf(new Uint8Array(bytes ?? [])),
    )
    opening.then(setPdf, () => setDrawn('failed'))
    return () =>
      void opening.then(
        ({ close }) => close(),
        () => undefined,
      )
  }, [documentId])

  useEffect(() => {
    if (!pdf) return undefined
    let isWanted = true
    void call('pages.view', { documentId, sentenceId, position, pairId, page })
      .then(async (view) => ({ ...view, ...(await pdf.draw(page, view.sealed)), page }))
      .catch(() => 'failed' as const)
      .then((result) => isWanted && setDrawn(result))
    return () => void (isWanted = false)
  }, [pdf, documentId, sentenceId, position, pairId, page])

  return drawn
}
