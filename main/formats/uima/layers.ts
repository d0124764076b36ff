/** The layers of an export. INCEpTION refuses a file whose layers its project lacks, and imports them from this JSON. */
import { untyped } from '../common/graph.ts'
import type { Vocabulary } from '../common/vocabulary.ts'

export const layersName = 'inception-layers.json'
export const spanLayer = 'webanno.custom.Entity'
export const relationLayer = 'webanno.custom.Relation'

export function describeLayers({ types, relations }: Vocabulary): string {
  const shared = { cross_sentence: true, overlap_mode: 'ANY_OVERLAP', validation_mode: 'ALWAYS' }
  const namedTypes = types.filter((type) => type !== untyped)
  const layers = [
    {
      ...shared,
      name: spanLayer,
      uiName: 'Entity',
      type: 'span',
      anchoring_mode: 'CHARACTERS',
      features: [
        { ...textFeature('label'), tag_set: tagSet('Mention types', namedTypes) },
        { ...textFeature('identifier'), visible: false },
      ],
    },
    {
      ...shared,
      name: relationLayer,
      uiName: 'Relation',
      type: 'relation',
      anchoring_mode: 'TOKENS',
      attach_type: { name: spanLayer },
      features: [{ ...textFeature('label'), tag_set: tagSet('Relations', relations) }],
    },
  ]
  return `${JSON.stringify(layers, null, 2)}\n`
}

const textFeature = (name: string) => ({
  name,
  uiName: name,
  type: 'uima.cas.String',
  visible: true,
  curatable: true,
  multi_value_mode: 'NONE',
  link_mode: 'NONE',
})

const tagSet = (name: string, tags: readonly string[]) => ({
  name,
  create_tag: true,
  tags: tags.map((tag) => ({ tag_name: tag })),
})
