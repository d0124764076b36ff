/** PDF documents, read as their text in reading order. The file is kept, so that its pages can be shown. */
import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { fileError } from '../../../shared/errors.ts'
import { limits, megabytes, pastLimit, tooLarge } from '../../../shared/limits.ts'
import { plural } from '../../../shared/text.ts'
import { explain, refuseHuge } from '../common/files.ts'
import { toFields } from '../common/properties.ts'
import { documentItem } from '../common/records.ts'
import type { Format, ReadOptions } from '../format.ts'
import { PdfEngine } from './engine.ts'
import { countCharacters } from './geometry.ts'
import type { PrintedPage } from './runs.ts'
import { composeText } from './text.ts'

export const pdf: Format = {
  id: 'pdf',
  name: 'PDF',
  extensions: ['.pdf'],
  binary: true,
  isOneDocument: true,
  // Readers accept a header anywhere in the first kilobyte.
  recognises: ({ text, extension }) =>
    /^%PDF-\d/.test(text) || (extension === '.pdf' && text.slice(0, 1024).includes('%PDF-')),
  async *read(path, options) {
    await refuseHuge(path)
    const bytes = await readFile(path).catch(explain(path))
    const { printed, damaged, info, pageCount } = await readPages(bytes, path, options)
    const { text, markup, pages } = composeText(printed)
    if (text === '') throw fileError({ file: path, cause: describeNoText(printed, damaged) })

    const { passOver, assume } = options
    const name = basename(path)
    const where = printed.length < pageCount ? `the first ${printed.length} pages of ${name}` : name
    const empty = printed.length - damaged - new Set(pages.map(({ number }) => number)).size
    const slanted = printed.flatMap(({ runs }) => runs.filter(({ turns }) => turns === undefined)).length
    if (empty > 0) passOver?.(`pages with no text, which may be scans, in ${where}`, empty)
    if (damaged > 0) passOver?.(`damaged pages in ${where}`, damaged)
    if (slanted > 0) passOver?.('pieces of slanted text, such as watermarks', slanted)
    const isKept = bytes.length <= limits.keptPdfBytes
    if (!isKept)
      assume?.(
        `${name} is larger than ${megabytes(limits.keptPdfBytes)}, so its pages are cited but cannot be shown.`,
      )
    const date = /^(?:D:)?(\d{4})(\d\d)(\d\d)/.exec(String(info.CreationDate))?.slice(1).join('-')
    const fields = toFields({ title: info.Title, author: info.Author, date })
    const original = isKept ? bytes.toString('base64') : undefined
    yield documentItem(
      { fields, text, markup, pages, original, pairing: 'raw', mentions: [], pairs: [] },
      path,
    )
  },
}

/** A glance stops after this many pages, once it has found text. */
const pagesGlanced = 12

async function readPages(bytes: Buffer, file: string, { isGlance, progress }: ReadOptions) {
  const refusePast = (count: number, units: string, limit: number) => {
    const cause = pastLimit('it', count, units, limit)
    if (cause) throw tooLarge({ file, cause })
  }
  using engine = new PdfEngine(file)
  const { pageCount, info } = await engine.open(new Uint8Array(bytes))
  refusePast(pageCount, 'pages', limits.pdfPages)
  const printed: PrintedPage[] = []
  let [damaged, characters, runs] = [0, 0, 0]
  for (
    let number = 1;
    number <= pageCount && !(isGlance && number > pagesGlanced && characters > 1000);
    number++
  ) {
    const page = await engine.readPage(number)
    if (!page) damaged++
    printed.push(page ?? { width: 0, height: 0, runs: [] })
    refusePast(page?.runs.length ?? 0, `pieces of text on page ${number}`, limits.pdfPageRuns)
    characters += countCharacters(page?.runs ?? [])
    refusePast(characters, `characters in its first ${plural(number, 'page')}`, limits.documentCharacters)
    runs += page?.runs.length ?? 0
    refusePast(runs, `pieces of text in its first ${plural(number, 'page')}`, limits.pdfRuns)
    progress?.(number / pageCount)
  }
  return { printed, damaged, info, pageCount }
}

function describeNoText(printed: readonly PrintedPage[], damaged: number): string {
  if (damaged === printed.length) return 'it is a damaged PDF: none of its pages can be read.'
  const isCoded = printed.some(
    ({ runs }) => runs.filter(({ text }) => /[\p{Cc}\p{Co}]/u.test(text)).length > runs.length / 2,
  )
  const kind = isCoded
    ? 'a PDF whose fonts do not say which letters they show'
    : 'a scanned PDF, or one of pictures only'
  return `it is ${kind}, so it has no text to read; run text recognition (OCR) on it first.`
}
