/** BioC's XML, to and from the shape of its JSON. */
import { escapeXml, getText, listChildren, type XmlElement } from '../common/xml.ts'
import { spellInfon, type Annotation, type Infons, type Relation } from './document.ts'

/** A document, a passage, a sentence, an annotation or a relation. */
export function fromXml(element: XmlElement): object {
  const children = Map.groupBy(listChildren(element), ({ name }) => name)
  const all = (name: string) => children.get(name) ?? []
  const one = (name: string) => all(name)[0] && getText(all(name)[0])
  return {
    id: element.attributes.id ?? one('id'),
    offset: one('offset')?.trim() || undefined,
    text: one('text'),
    infons: Object.fromEntries(all('infon').map((infon) => [infon.attributes.key ?? '', getText(infon)])),
    locations: all('location').map(({ attributes }) => attributes),
    nodes: all('node').map(({ attributes }) => attributes),
    passages: all('passage').map(fromXml),
    sentences: all('sentence').map(fromXml),
    annotations: all('annotation').map(fromXml),
    relations: all('relation').map(fromXml),
  }
}

export interface WrittenDocument {
  readonly id: string
  readonly infons: Infons
  readonly passages: readonly {
    readonly offset: number
    readonly infons: Infons
    readonly text: string
    readonly sentences: readonly never[]
    readonly annotations: readonly Annotation[]
    readonly relations: readonly never[]
  }[]
  readonly relations: readonly Relation[]
}

const leaf = (name: string, text: string) => `<${name}>${escapeXml(text)}</${name}>`

function listInfons(infons: Infons): string[] {
  const spelled = Object.entries(infons).map(
    ([key, value]) => [key, typeof value === 'string' ? value : spellInfon(value)] as const,
  )
  return spelled.map(([key, value]) => `<infon key="${escapeXml(key)}">${escapeXml(value)}</infon>`)
}

const nest = (name: string, lines: readonly string[], id?: string) => [
  id === undefined ? `<${name}>` : `<${name} id="${id}">`,
  ...lines.map((line) => `  ${line}`),
  `</${name}>`,
]

/** The elements stand in the order that BioC's DTD gives. */
export function toXml({ id, infons, passages, relations }: WrittenDocument): string {
  const writeAnnotation = ({ id, infons, locations, text }: Annotation) => {
    const places = locations.map(({ offset, length }) => `<location offset="${offset}" length="${length}"/>`)
    return nest('annotation', [...listInfons(infons), ...places, leaf('text', text ?? '')], id)
  }
  const writeRelation = ({ id, infons, nodes }: Relation) => {
    const cited = nodes.map(({ refid = '', role = '' }) => `<node refid="${refid}" role="${role}"/>`)
    return nest('relation', [...listInfons(infons), ...cited], id)
  }
  const lines = nest('document', [
    leaf('id', id),
    ...listInfons(infons),
    ...passages.flatMap(({ infons, offset, text, annotations }) =>
      nest('passage', [
        ...listInfons(infons),
        leaf('offset', String(offset)),
        leaf('text', text),
        ...annotations.flatMap(writeAnnotation),
      ]),
    ),
    ...relations.flatMap(writeRelation),
  ])
  return lines.map((line) => `  ${line}\n`).join('')
}
