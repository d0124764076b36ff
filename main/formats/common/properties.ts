/** The title, author and date that a PDF, a Word file or a book gives of itself. */
import type { DocumentFields } from '../../../shared/corpus.ts'
import { squeeze } from '../../../shared/text.ts'
import { collectFields } from './fields.ts'

/** What programs fill in when nobody else has. */
const placeholder =
  /^\(?(?:untitled|unknown|anonymous|unspecified|python-docx|word document)\)?$|^Microsoft \w+ - |\.(?:docx?|dvi|tex|indd|pdf|rtf|odt)$/i
const longest = 500

export function toFields(
  properties: Record<'title' | 'author' | 'date', unknown>,
): DocumentFields | undefined {
  const tidy = (value: unknown) => {
    const text = typeof value === 'string' ? squeeze(value.replace(/\p{Cc}/gu, ' ')).slice(0, longest) : ''
    return placeholder.test(text) ? '' : text.toWellFormed()
  }
  const { title, author, date } = properties
  return collectFields({ title: tidy(title), author: tidy(author), date: tidy(date).replace(/T\d.*/, '') })
}
