/** UIMA CAS XMI: an element for each feature structure. Its offsets count UTF-16 units. */
import { getText, listChildren, parseElements, type XmlElement } from '../common/xml.ts'
import { classifyRange, type Structure, type Structures, type TypeSystem } from './structures.ts'

export const typeSystemName = /^(.*[._-])?type[_-]?system\.xml$/i

export async function parseXmi(xml: string, file: string, types: TypeSystem): Promise<Structures> {
  const structures: Structure[] = []
  const members = new Set<string>()
  for await (const element of parseElements([xml], file, ({ parent }) => parent !== undefined)) {
    const { 'xmi:id': id, ...attributes } = element.attributes
    const type = getTypeName(element)
    if (type === 'uima.cas.View')
      for (const member of attributes.members?.match(/\S+/g) ?? []) members.add(member)
    if (id === undefined) continue
    const values = new Map<string, string[]>()
    for (const [name, value] of Object.entries(attributes))
      if (value && !/^xmlns\b|:/.test(name)) values.set(name, [value])
    // An array of strings has an element for each.
    for (const [name, same] of Map.groupBy(listChildren(element), (child) => child.name))
      values.set(name, same.map(getText))
    structures.push({ id, type, values, line: element.line })
  }
  return { structures, members, types, unit: 'units' }
}

/** The type `a.b.Name` is the element `Name` in the namespace `http:///a/b.ecore`. */
function getTypeName({ name, prefix, attributes, parent }: XmlElement): string {
  const declaration = prefix ? `xmlns:${prefix}` : 'xmlns'
  const namespace = attributes[declaration] ?? parent?.attributes[declaration] ?? prefix
  const path = namespace.replace(/^\w+:\/+|\.ecore$/g, '').replaceAll('/', '.')
  return path === 'uima.noNamespace' ? name : `${path}.${name}`
}

export async function parseTypeSystem(xml: string, file: string): Promise<TypeSystem> {
  const getChildText = (element: XmlElement, name: string) => getText(listChildren(element, name)[0]).trim()
  const types = new Map<string, ReadonlyMap<string, ReturnType<typeof classifyRange>>>()
  for await (const type of parseElements([xml], file, ({ name }) => name === 'typeDescription')) {
    const features = listChildren(type, 'features')
      .flatMap((list) => listChildren(list, 'featureDescription'))
      .map(
        (each) => [getChildText(each, 'name'), classifyRange(getChildText(each, 'rangeTypeName'))] as const,
      )
    types.set(getChildText(type, 'name'), new Map(features))
  }
  return types
}
