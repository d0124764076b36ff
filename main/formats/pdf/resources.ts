/** The character maps and fonts that a PDF may name without holding them. */
import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

/** Whether this runs from its source, as in the tests, and not from the build. */
export const isSource = import.meta.filename.endsWith('.ts')

/** The build copies them to out/main/pdf. */
const findFolder = () =>
  isSource
    ? dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))
    : join(import.meta.dirname, 'pdf')

/** The name comes from the PDF, so only a plain one is looked up. Null if there is no such file. */
export async function readPdfResource(name: string): Promise<Uint8Array | null> {
  if (!/^[\w-]+\.(bcmap|pfb)$/.test(name)) return null
  const path = join(findFolder(), name.endsWith('.pfb') ? 'standard_fonts' : 'cmaps', name)
  return readFile(path).then(
    (bytes) => new Uint8Array(bytes),
    () => null,
  )
}
