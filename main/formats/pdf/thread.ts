/** The thread in which PDF.js reads a file. It is apart so that a file which takes too long can be stopped. */
import { parentPort } from 'node:worker_threads'
import 'pdfjs-dist/legacy/build/pdf.worker.mjs'
import { AnnotationMode, getDocument, Util } from 'pdfjs-dist/legacy/build/pdf.mjs'
import type { PDFDocumentLoadingTask, PDFPageProxy } from 'pdfjs-dist'
import { getPdfOptions } from '../../../shared/pdf.ts'
import { readPdfResource } from './resources.ts'
import type { PrintedPage, Replies, Reply, Request, Run } from './runs.ts'

type Matrix = [number, number, number, number, number, number]

let task: PDFDocumentLoadingTask | undefined

async function open(data: Uint8Array): Promise<Replies['open']> {
  await task?.destroy()
  // Only text is wanted, so no image is decoded. A font's name is among its extra properties.
  task = getDocument({
    data,
    ...getPdfOptions(readPdfResource),
    disableFontFace: true,
    fontExtraProperties: true,
    maxImageSize: 0,
  })
  const document = await task.promise
  const { info } = await document.getMetadata().catch(() => ({ info: {} }))
  return { pageCount: document.numPages, info: { ...info } }
}

const boldName = /bold|black|heavy|demi|-medi|cmbx|cmb\d|sfbx|cmssbx|LinLibertine.?[BZ]/i

/** A font's name is known only once a page that uses it has been prepared for drawing. */
async function findBoldFonts(page: PDFPageProxy, fonts: readonly string[]): Promise<Set<string>> {
  const { commonObjs: known } = page
  if (!fonts.every((font) => known.has(font))) {
    await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE }).catch(() => undefined)
    // The fonts are announced a turn later.
    await new Promise(setImmediate)
  }
  const getName = (font: string) =>
    (known.has(font) && (known.get(font) as { name?: string } | null)?.name) || ''
  return new Set(fonts.filter((font) => boldName.test(getName(font))))
}

/** A scan's recognised text is seldom quite level. In quarter turns. */
const mostSlant = 0.06

async function readPage(number: number): Promise<PrintedPage> {
  if (!task) throw new Error('No PDF is open.')
  const page = await (await task.promise).getPage(number)
  const { width, height, transform } = page.getViewport({ scale: 1 })
  const { items, styles } = await page.getTextContent()
  const bold = await findBoldFonts(page, Object.keys(styles))
  const runs = items.flatMap((item): Run[] => {
    if (!('str' in item) || item.str.trim() === '') return []
    const [a, b, c, d, x, y] = Util.transform(transform, item.transform) as Matrix
    const isVertical = item.dir === 'ttb'
    // A run that begins with a mirrored letter, as in a logo, still goes on the way that its letters face.
    const angle = (a * d > b * c ? Math.atan2(c, -d) : Math.atan2(b, a)) / (Math.PI / 2) + Number(isVertical)
    const size = Math.abs(a * d - b * c) / Math.hypot(a, b)
    return [
      {
        text: item.str,
        // Vertical writing is placed by the middle of its characters.
        x: isVertical ? x - size / 3 : x,
        y,
        length: Math.abs(isVertical ? item.height : item.width) * page.userUnit,
        size,
        turns: Math.abs(angle - Math.round(angle)) > mostSlant ? undefined : (Math.round(angle) + 4) % 4,
        isBold: bold.has(item.fontName),
      },
    ]
  })
  page.cleanup()
  return {
    width,
    height,
    runs: runs.filter(({ x, y, length, size }) => size > 0 && Number.isFinite(x + y + length + size)),
  }
}

async function answer(request: Request): Promise<Reply> {
  try {
    return { value: await (request.kind === 'open' ? open(request.bytes) : readPage(request.number)) }
  } catch (error) {
    const isLocked =
      error instanceof Error && (error.name === 'PasswordException' || /encryption/i.test(error.message))
    return { failure: isLocked ? 'locked' : 'damaged' }
  }
}

// PDF.js leaves some promises of a damaged file rejected, besides the one that reports the damage.
process.on('unhandledRejection', () => undefined)
parentPort?.on(
  'message',
  (request: Request) => void answer(request).then((reply) => parentPort?.postMessage(reply)),
)
