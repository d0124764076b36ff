/**
 * The XML of the DDI corpus, and of the unified protein interaction corpora (Pyysalo et al. 2008). A sentence lists its
 * entities, and then either every pair of them with its label, or only the interactions.
 */
import type { DocumentRecord, LabelRecord, MentionRecord, SentenceRecord } from '../../shared/corpus.ts'
import { noRelation } from '../../shared/relations.ts'
import { byPosition, shift, slice, type Span } from '../../shared/text.ts'
import { spanReader } from './common/counting.ts'
import { collectFields } from './common/fields.ts'
import { annotated, cited, getLabel, readType } from './common/graph.ts'
import { broken, convertItems, readPart } from './common/records.ts'
import { findRoot, listChildren, readElements, type Attributes, type XmlElement } from './common/xml.ts'
import type { Format, ReadOptions } from './format.ts'

export const ddi: Format = {
  id: 'ddi',
  name: 'DDI XML',
  extensions: ['.xml'],
  recognises: ({ text }) =>
    findRoot(text) !== undefined &&
    /<sentence\s[^<]*?\btext\s*=/.test(text) &&
    /<document[\s>]|\scharOffset\s*=/.test(text),
  read: (path, options) =>
    convertItems(listRecords(path, options), { path, what: 'DDI document', ...options }, (element) => [
      { kind: 'document', document: toDocument(element, path, options) },
    ]),
}

/** A sentence that stands in no document is one. */
async function* listRecords(path: string, options: ReadOptions) {
  for await (const element of readElements(
    path,
    options,
    ({ name }) => name === 'document' || name === 'sentence',
  ))
    yield { value: element, line: element.line }
}

const relationElements = ['pair', 'interaction', 'ddi']

function toDocument(document: XmlElement, file: string, options: ReadOptions): DocumentRecord {
  const elements = document.name === 'sentence' ? [document] : listChildren(document, 'sentence')
  const readEach = (
    parts: readonly XmlElement[],
    read: (attributes: Attributes, part: XmlElement) => void,
  ) => {
    for (const part of parts) readPart({ file, line: part.line }, options, () => read(part.attributes, part))
  }
  const toSpans = chooseCounting(elements)
  const [sentences, mentions]: [SentenceRecord[], MentionRecord[]] = [[], []]
  const positions = new Map<string, number>()
  let text = ''
  for (const sentence of elements) {
    const { text: words = '' } = sentence.attributes
    if (text && words.trim()) text += ' '
    const start = text.length
    const entities = listChildren(sentence, 'entity')
    const toQuoted = (entity: Attributes) => ({ spans: toSpans(entity), quote: entity.text })
    const findSpans = spanReader(
      words,
      entities.map(({ attributes }) => toQuoted(attributes)),
    )
    readEach(entities, (entity) => {
      const { id = '', type, charOffset = '' } = entity
      if (!/^\s*\d+-\d+(\s*[;,]\s*\d+-\d+)*\s*$/.test(charOffset))
        broken(`entity ${id} has no charOffset such as 0-4.`)
      if (id && positions.has(id)) broken(`the id ${id} is used twice.`)
      const spans = findSpans(toQuoted(entity), `entity ${id}`).map((span) => shift(span, start))
      if (!words.trim()) broken(`entity ${id} is empty.`)
      positions.set(id, mentions.push({ spans: spans.sort(byPosition), type: readType(type) }) - 1)
    })
    if (!words.trim()) continue
    text += words
    sentences.push({ start, end: text.length })
  }
  if (!text) broken('the document has no sentence with a text.')

  // An interaction may join entities of two sentences.
  const children = [...new Set([document, ...elements])].flatMap((parent) => listChildren(parent))
  const relations = children.filter(({ name }) => relationElements.includes(name))
  for (const { name } of children)
    if (!['sentence', 'entity', ...relationElements].includes(name)) options.passOver?.(`<${name}> elements`)
  const arrows: { head: number; tail: number; label?: LabelRecord; id?: string }[] = []
  readEach(relations, ({ id, e1 = '', e2 = '' }, element) => {
    arrows.push({ head: cited(positions, e1), tail: cited(positions, e2), label: readLabel(element), id })
  })
  const found = annotated(text, mentions, arrows, arrows.length === relations.length)
  const ids = new Map(
    arrows.map(({ head, tail, id }) => [`${Math.min(head, tail)} ${Math.max(head, tail)}`, id]),
  )
  const { id } = document.attributes
  return {
    ...found,
    id,
    name: id,
    fields: collectFields(document.attributes, ['id', 'text']),
    sentences,
    pairs: found.pairs.map((pair) => ({ ...pair, id: ids.get(`${pair.e1} ${pair.e2}`) })),
  }
}

/** A pair that says neither true nor false is to be predicted. */
function readLabel({
  name,
  attributes: { ddi: isDdi, interaction, type },
}: XmlElement): LabelRecord | undefined {
  const holds = (isDdi ?? interaction)?.trim().toLowerCase() ?? (name !== 'pair' || type ? 'true' : '')
  if (holds === 'false' || holds === '0' || type === 'neg') return noRelation
  // AIMed's interactions have the type "None".
  const isUntyped =
    !type?.trim() || (type === 'None' && (name !== 'pair' || (isDdi ?? interaction) !== undefined))
  if (holds === 'true' || holds === '1') return getLabel(isUntyped ? 'interaction' : type)
  return holds === '' || holds === '?'
    ? undefined
    : broken(`a pair should be true or false, not "${holds.slice(0, 40)}".`)
}

/** `charOffset` includes its last character, but not in DDI's 2011 edition or in TEES's files. The entities' words tell. */
function chooseCounting(sentences: readonly XmlElement[]): (entity: Attributes) => Span[] {
  const createParser = (extra: number) => (entity: Attributes) =>
    Array.from(entity.charOffset?.matchAll(/(\d+)-(\d+)/g) ?? [], ([, start, end]) => ({
      start: Number(start),
      end: Number(end) + extra,
    }))
  const countFitting = (toSpans: (entity: Attributes) => Span[]) =>
    sentences.flatMap((sentence) =>
      listChildren(sentence, 'entity').filter(({ attributes }) => {
        const words = toSpans(attributes).map((span) => slice(sentence.attributes.text ?? '', span))
        return words.join(' ') === attributes.text
      }),
    ).length
  const [inclusive, exclusive] = [createParser(1), createParser(0)]
  return countFitting(exclusive) > countFitting(inclusive) ? exclusive : inclusive
}
