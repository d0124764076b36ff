/** PubTator: a title and an abstract, then a line for each mention and for each relation between concept ids. */
import { z } from 'zod'
import type { DocumentRecord, EntityRecord } from '../../../shared/corpus.ts'
import { hull, slice, squeeze } from '../../../shared/text.ts'
import { createConceptNamer, listAssertions, reportEntityLosses } from '../common/assertions.ts'
import { listIds } from '../common/concepts.ts'
import { writeText } from '../common/files.ts'
import { writtenType } from '../common/graph.ts'
import { listDocuments, getEntity, listSentences } from '../common/items.ts'
import { getOffsets } from '../common/offsets.ts'
import { convertItems } from '../common/records.ts'
import type { Format, WriteOptions } from '../format.ts'
import { articlesIn, toDocument } from './read.ts'

const keptTitle = z.object({ titleLength: z.int() })
/** Further columns, such as BioRED's novelty. */
const keptColumns = z.array(z.string()).catch([])
/** A composite mention's ids as they were written, and the names of its parts. */
const keptComposite = z.object({ composite: z.string(), columns: keptColumns })

export const pubtator: Format = {
  id: 'pubtator',
  name: 'PubTator',
  extensions: ['.pubtator', '.txt'],
  holds: ['documents', 'context', 'loneMentions', 'mentionTypes', 'entityIds', 'assertions'],
  recognises: ({ text, extension }) =>
    extension === '.pubtator' || /^([^|\s]+)\|t\|.*\s+\1(\|a\||\t)/m.test(text.slice(0, 5000)),
  read: (path, options) =>
    convertItems(articlesIn(path, options), { path, what: 'PubTator article', ...options }, (lines) => [
      { kind: 'document', document: toDocument(lines, path, options) } as const,
    ]),
  async write(items, path, options) {
    reportEntityLosses(items, pubtator, options)
    await writeText(
      path,
      listDocuments(items).map((document, index) => toArticle(document, index, options)),
    )
  },
}

function toArticle(document: DocumentRecord, index: number, { lose }: WriteOptions): string {
  const id = document.id?.replace(/[|\s]/g, '_') || String(index + 1)
  const text = document.text.replace(/[\t\r\n\u2028\u2029]/g, ' ')
  if (text !== document.text) lose("documents' line breaks and tabs, written as spaces")
  const titleLength =
    keptTitle.safeParse(document.extra?.pubtator).data?.titleLength ?? listSentences(document)[0]?.end
  // A reader joins the two parts with a space, so they must be parted at one.
  const space = text.indexOf(' ', titleLength)
  const cut = space < 0 ? text.length : space
  const { toCodePoints } = getOffsets(text)
  const assertions = listAssertions(document)
  const nameConcept = createConceptNamer(assertions)
  const getConcept = (entity: EntityRecord) => squeeze(nameConcept(entity) ?? '-')
  const rows = [
    ...document.mentions
      .filter(({ rejected }) => !rejected)
      .map((mention) => {
        const span = hull(mention.spans)
        const own = getConcept(getEntity(document.text, mention))
        const kept = keptComposite.safeParse(mention.extra?.pubtator).data
        const concept =
          kept && listIds(kept.composite).includes(own)
            ? [kept.composite, ...kept.columns]
            : [own, ...keptColumns.parse(mention.extra?.pubtator)]
        return [
          toCodePoints(span.start),
          toCodePoints(span.end),
          slice(text, span),
          squeeze(writtenType(mention)),
          ...concept,
        ]
      }),
    ...assertions.map(({ head, relation, tail, extra }) => [
      squeeze(relation),
      getConcept(head),
      getConcept(tail),
      ...keptColumns.parse(extra?.pubtator),
    ]),
  ]
  const passages = [`${id}|t|${text.slice(0, cut)}`, `${id}|a|${text.slice(cut + 1)}`]
  return `${[...passages, ...rows.map((row) => [id, ...row].join('\t'))].join('\n')}\n\n`
}
