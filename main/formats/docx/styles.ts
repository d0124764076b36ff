/** What a Word file's styles make of a paragraph or a run. */
import { findAll, findChild, getAttribute } from '../common/package.ts'
import type { XmlElement } from '../common/xml.ts'

export type Role = 'heading' | 'item' | 'contents' | 'text'

export interface Styles {
  readonly getRole: (paragraph: XmlElement) => Role
  /** Whether a run has a property, such as `b` or `vanish`, of its own or from its style. */
  readonly isOn: (run: XmlElement, property: string) => boolean
}

/** Styles may be based on each other in a circle. */
const longestChain = 12

export function readStyles(part: XmlElement): Styles {
  const byId = new Map(findAll(part, 'style').map((style) => [getAttribute(style, 'styleId'), style]))
  const getValue = (parent: XmlElement, ...path: string[]) => getAttribute(findChild(parent, ...path), 'val')

  /** An element, its style, and the styles on which that is based. */
  function listChain(element: XmlElement, styleId: string | undefined): XmlElement[] {
    const chain = [element]
    for (
      let id = styleId, style;
      id && (style = byId.get(id)) && chain.length < longestChain;
      id = getValue(style, 'basedOn')
    )
      chain.push(style)
    return chain
  }
  const inherit = (chain: readonly XmlElement[], ...path: string[]) =>
    chain.map((each) => findChild(each, ...path)).find(Boolean)

  return {
    getRole(paragraph) {
      const id = getValue(paragraph, 'pPr', 'pStyle')
      const chain = listChain(paragraph, id)
      // Word stores its own styles under their English names in every language.
      const names = [id, ...chain.map((style) => getValue(style, 'name'))].join('\n')
      if (/^toc ?\d$/im.test(names)) return 'contents'
      const level = Number(getAttribute(inherit(chain, 'pPr', 'outlineLvl'), 'val'))
      if (level < 9 || /^(?:heading ?\d|title|subtitle)$/im.test(names)) return 'heading'
      const list = getAttribute(inherit(chain, 'pPr', 'numPr', 'numId'), 'val')
      return list !== undefined && list !== '0' ? 'item' : 'text'
    },
    isOn(run, property) {
      const found = inherit(listChain(run, getValue(run, 'rPr', 'rStyle')), 'rPr', property)
      return found !== undefined && !['0', 'false', 'off'].includes(getAttribute(found, 'val') ?? '')
    },
  }
}
