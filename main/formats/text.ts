import { fileError } from '../../shared/errors.ts'
import { readText } from './common/files.ts'
import type { Format } from './format.ts'

/** A file is one document, with its text untouched. */
export const text: Format = {
  id: 'text',
  name: 'Plain text',
  extensions: ['.txt', '.text'],
  recognises: ({ extension }) => extension === '' || text.extensions.includes(extension),
  async *read(path, options) {
    const content = await readText(path, options)
    if (content.trim() === '') throw fileError({ file: path, cause: 'it is empty.' })
    yield { kind: 'document', document: { text: content, pairing: 'raw', mentions: [], pairs: [] } }
  },
}
