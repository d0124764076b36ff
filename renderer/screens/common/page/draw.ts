/** Draws a PDF's pages. PDF.js parses the file in a worker, and nothing of the page but its picture reaches the window. */
import { AnnotationMode, getDocument, GlobalWorkerOptions } from 'pdfjs-dist/legacy/build/pdf.mjs'
import workerSrc from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url'
import { getPdfOptions } from '../../../../shared/pdf.ts'
import type { PageBox } from '../../../../shared/views/pages.ts'
import { call } from '../../../api/index.ts'

GlobalWorkerOptions.workerSrc = workerSrc

export interface Picture {
  readonly canvas: HTMLCanvasElement
  /** In points. */
  readonly width: number
  readonly height: number
  readonly pageCount: number
}

const [pixelsAcross, mostPixels] = [2000, 12_000_000]
/** In points. Some letters reach beyond the box of their line. */
const sealMargin = 1.5

export function openPdf(data: Uint8Array) {
  const task = getDocument({
    data,
    ...getPdfOptions((name) => call('pages.resource', { name })),
    wasmUrl: new URL('/pdf/wasm/', location.href).href,
    disableWorkerRendering: true,
  })
  return {
    /** The canvas is not in the window while it is drawn, so what is sealed never shows. */
    async draw(number: number, sealed: readonly PageBox[]): Promise<Picture> {
      const pdf = await task.promise
      const page = await pdf.getPage(number)
      const { width, height } = page.getViewport({ scale: 1 })
      const scale = Math.min(pixelsAcross / width, Math.sqrt(mostPixels / (width * height)))
      const canvas = Object.assign(document.createElement('canvas'), {
        width: width * scale,
        height: height * scale,
      })
      await page.render({
        canvas,
        viewport: page.getViewport({ scale }),
        annotationMode: AnnotationMode.DISABLE,
      }).promise
      const context = canvas.getContext('2d')
      if (!context) throw new Error('The page cannot be drawn.')
      context.setTransform(scale, 0, 0, scale, 0, 0)
      context.fillStyle = '#d4d4d8'
      for (const box of sealed)
        context.fillRect(
          box.left - sealMargin,
          box.top - sealMargin,
          box.width + 2 * sealMargin,
          box.height + 2 * sealMargin,
        )
      return { canvas, width, height, pageCount: pdf.numPages }
    },
    close: () => void task.destroy(),
  }
}
