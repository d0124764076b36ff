/** Plain text. */
import { basename } from 'node:path'
import { fileError } from '../../shared/errors.ts'
import { readText } from './common/files.ts'
import { joinDividedWords, removeQuoteMarks } from './common/wrapped-text.ts'
import type { Format } from './format.ts'

/** A file is one document, with its text untouched but for divided words and the quote marks of mail. */
export const text: Format = {
  id: 'text',
  name: 'Plain text',
  extensions: ['.txt', '.text'],
  recognises: ({ extension }) => extension === '' || text.extensions.includes(extension),
  async *read(path, options) {
    const content = await readText(path, options)
    if (content.trim() === '') throw fileError({ file: path, cause: 'it is empty.' })
    const [tag] = /<\/[A-Za-z][\w:.-]{0,30}>/.exec(content) ?? []
    if (tag)
      options.assume?.(`${basename(path)} holds tags such as ${tag}, which were read as part of its text.`)
    const unquoted = removeQuoteMarks(content)
    const joined = joinDividedWords(unquoted)
    if (unquoted !== content) options.assume?.('The marks (>) at the start of quoted lines were left out.')
    if (joined !== unquoted) options.assume?.('Words that are divided at the end of a line were joined.')
    yield { kind: 'document', document: { text: joined, pairing: 'raw', mentions: [], pairs: [] } }
  },
}
