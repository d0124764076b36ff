/**
 * SemEval-2018 Task 7: XML whose texts mark `<entity id="…">` in place, and a list of relations between those ids, such
 * as `USAGE(X1.1,X1.2,REVERSE)`.
 */
import type { DocumentRecord, MentionRecord } from '../../shared/corpus.ts'
import { fileError } from '../../shared/errors.ts'
import { firstLines, lineBreak, readFileSample, readText } from './common/files.ts'
import { annotated, cited, getLabel, readType, type Arrow } from './common/graph.ts'
import { findParts, type PartsLayout } from './common/parts.ts'
import { broken, checkedSpan, convertItems, readPart } from './common/records.ts'
import { findRoot, getText, listChildren, readElements, type XmlElement } from './common/xml.ts'
import type { Format, ReadOptions } from './format.ts'

const relationLine = /^([^\s(),]*)\(\s*([^\s(),]*\d)\s*,\s*([^\s(),]*\d)\s*(,\s*REVERSE\s*)?\)$/

function listCited(start: string): string[] {
  const lines = firstLines(start, 20)
  const ids = lines.flatMap((line) => relationLine.exec(line)?.[2] ?? [])
  // The labels of SemEval-2010 look the same, and may be half of a file's lines.
  return ids.length > lines.length / 2 && !start.includes('</e1>') ? ids : []
}

export const semeval2018Parts: PartsLayout = {
  isMain: (start) =>
    findRoot(start) !== undefined && /<text[\s>]/.test(start) && /<entity\s+id\s*=[^<>]*[^/]>/.test(start),
  listIds: (xml) => xml.matchAll(/<entity\s+id\s*=\s*["']([^"']*)/g).map(([, id = '']) => id),
  listCited,
}

export const semeval2018: Format = {
  id: 'semeval-2018',
  name: 'SemEval-2018 Task 7',
  extensions: ['.xml', '.txt'],
  recognises: ({ text }) => semeval2018Parts.isMain(text) || listCited(text).length > 0,
  async *read(given, options) {
    const isXml = findRoot((await readFileSample(given, options.encoding)).text) !== undefined
    const [path = given, ...lists] = await findParts(given, semeval2018Parts, options, !isXml)
    if (!isXml && lists.length === 0) {
      const cause =
        'it is a list of relations between the ids of another file; import it together with the XML that has those ids.'
      throw fileError({ file: given, cause })
    }
    const { byHead, isWhole } = await readLists(lists, options)
    const takeRelations = (id: string) => {
      const relations = byHead.get(id) ?? []
      byHead.delete(id)
      return relations
    }
    async function* listRecords() {
      for await (const element of readElements(path, options, ({ name }) => name === 'text'))
        yield { value: element, line: element.line }
    }
    yield* convertItems(listRecords(), { path, what: '<text> element', ...options }, (element) => {
      const { positions, ...document } = readMentions(element, path, options)
      const relations = [...positions.keys()].flatMap(takeRelations)
      const arrows: Arrow[] = []
      for (const { head, tail, name, ...at } of relations)
        readPart(at, options, () =>
          arrows.push({ head: cited(positions, head), tail: cited(positions, tail), label: getLabel(name) }),
        )
      const hasAllArrows = lists.length > 0 && isWhole && arrows.length === relations.length
      return [
        {
          kind: 'document',
          document: { ...document, ...annotated(document.text, document.mentions, arrows, hasAllArrows) },
        },
      ]
    })
    for (const { file, line, head } of [...byHead.values()].flat())
      options.problem({ file, line, cause: `a relation cites the mention ${head}, which is not there.` })
  },
}

/** A test set's list gives the pairs without their names. */
async function readLists(files: readonly string[], options: ReadOptions) {
  const relations: { file: string; line: number; name: string; head: string; tail: string }[] = []
  let isWhole = true
  for (const file of files) {
    for (const [at, content] of (await readText(file, options)).split(lineBreak).entries()) {
      const [, name = '', first, second, isReversed] = relationLine.exec(content.trim()) ?? []
      const [head, tail] = isReversed ? [second, first] : [first, second]
      if (head && tail) relations.push({ file, line: at + 1, name, head, tail })
      else if (content.trim()) {
        isWhole = false
        options.problem({ file, line: at + 1, cause: 'the line is not a relation such as USAGE(X1.1,X1.2).' })
      }
    }
  }
  return { byHead: Map.groupBy(relations, ({ head }) => head), isWhole }
}

/** The title and the abstract each become a paragraph. */
function readMentions(element: XmlElement, file: string, options: ReadOptions) {
  const mentions: MentionRecord[] = []
  const positions = new Map<string, number>()
  let text = ''
  const append = (node: XmlElement | string) => {
    if (typeof node === 'string') {
      text += text === '' || text.endsWith('\n\n') ? node.trimStart() : node
      return
    }
    const isParagraph = node.parent === element && node.name !== 'entity'
    const start = text.length
    node.content.forEach(append)
    if (isParagraph && text.length > start) text += '\n\n'
    if (node.name !== 'entity') return
    readPart({ file, line: node.line }, options, () => {
      const { id = '', type } = node.attributes
      if (id && positions.has(id)) broken(`the id ${id} is used twice.`)
      const words = text.slice(start)
      const span = { start: text.length - words.trimStart().length, end: start + words.trimEnd().length }
      positions.set(
        id,
        mentions.push({ spans: [checkedSpan(text, span, `entity ${id}`)], type: readType(type) }) - 1,
      )
    })
  }
  element.content.forEach(append)
  if (!text.trim()) broken('the text is empty.')
  const { id } = element.attributes
  const title = getText(listChildren(element, 'title')[0]).trim()
  const described: Pick<DocumentRecord, 'id' | 'name' | 'fields'> = {
    id,
    name: id,
    ...(title && { fields: { title } }),
  }
  return { ...described, text: text.trimEnd(), mentions, positions }
}
