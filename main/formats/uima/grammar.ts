/** The built-in layers that describe a text's grammar. They give tags and trees, and no mentions or relations. */
import type { SentenceRecord } from '../../../shared/corpus.ts'
import type { Token } from '../../../shared/text.ts'
import { hasCircle } from '../common/circles.ts'
import type { ReadOptions } from '../format.ts'
import { getValue, shortName, type Cas, type CasAnnotation, type Layer } from './cas.ts'
import { isRequested } from './features.ts'

const grammarLayer =
  /\.dkpro\.core\.api\.(lexmorph|segmentation|structure|syntax|transform|anomaly|phonetics)\./
const coreferenceLayer = /\.dkpro\.core\.api\.coref\./

/**
 * The layers that give mentions and relations. A built-in one counts if the user names one of its features, or if
 * a project's own relations are drawn on it. Coreference counts only where nothing else marks mentions.
 */
export function findAnnotationLayers({ layers }: Cas, options: ReadOptions): Layer[] {
  const own = layers.filter(
    (layer) =>
      isRequested(layer, options) || !(grammarLayer.test(layer.name) || coreferenceLayer.test(layer.name)),
  )
  // Every token has a part of speech, so there only the ends of an arrow become mentions.
  const bases = new Set(own.map(({ base }) => base).filter((name) => !name?.endsWith('.POS')))
  const hasMentions = own.some(({ kind }) => kind !== 'relation')
  return layers.filter(
    (layer) =>
      own.includes(layer) || bases.has(layer.name) || (!hasMentions && coreferenceLayer.test(layer.name)),
  )
}

/** A layer's annotations by the start of their token. A dependency belongs to its dependent. */
const groupByToken = (layer: Layer | undefined) =>
  Map.groupBy(layer?.annotations ?? [], (annotation) => (annotation.ends?.[1] ?? annotation).span.start)

/** The sentences, with what the given layers say of their tokens. The layers that say nothing of use are reported. */
export function readGrammar(
  { sentences }: Cas,
  layers: readonly Layer[],
  options: ReadOptions,
): SentenceRecord[] {
  const filled = layers.filter(({ annotations }) => annotations.length > 0)
  const hasTokens = sentences.some(({ tokens }) => tokens)
  const used = ['POS', 'Lemma', 'Dependency'].map((name) =>
    filled.find((layer) => hasTokens && shortName(layer.name) === name),
  )
  for (const layer of filled) {
    const name = shortName(layer.name)
    if (used.includes(layer))
      options.assume?.(`The layer ${name} was read as grammar, not as mentions or relations.`)
    else options.passOver?.(`annotations of the layer ${name}`, layer.annotations.length)
  }
  const [tags, lemmas, dependencies] = used.map((layer) => layer && groupByToken(layer))
  return sentences.map((sentence) => {
    if (!sentence.tokens) return sentence
    const tagged = sentence.tokens.map((token): Token => {
      const tag = tags?.get(token.start)?.[0]
      const [xpos, upos] = [getValue(tag, 'PosValue'), getValue(tag, 'coarseValue')]
      const lemma = getValue(lemmas?.get(token.start)?.[0], 'value')
      return { ...token, ...(xpos && { xpos }), ...(upos && { upos }), ...(lemma && { lemma }) }
    })
    return { ...sentence, tokens: dependencies ? withTree(tagged, dependencies, options) : tagged }
  })
}

/** A root depends on itself, or on nothing. */
function withTree(
  tokens: Token[],
  dependencies: ReadonlyMap<number, readonly CasAnnotation[]>,
  { passOver }: ReadOptions,
): Token[] {
  const positions = new Map(tokens.map(({ start }, at) => [start, at]))
  const arcs = tokens.map(({ start }) =>
    (dependencies.get(start) ?? []).map((dependency) => ({
      head: positions.get(dependency.ends?.[0].span.start ?? -1),
      deprel: getValue(dependency, 'DependencyType'),
      isEnhanced: getValue(dependency, 'flavor') === 'enhanced',
    })),
  )
  const basic = arcs.map((own) => own.filter(({ isEnhanced }) => !isEnhanced))
  const tree = tokens.map((token, at) => {
    const { head, deprel } = basic[at]?.[0] ?? { head: at, deprel: 'root' }
    return { ...token, head: head === at ? -1 : head, deprel }
  })
  const isTree =
    basic.every(({ length }) => length <= 1) &&
    tree.every(({ head }) => head !== undefined) &&
    tree.filter(({ head }) => head === -1).length === 1 &&
    !hasCircle(tree)
  const unused = arcs.flat().length - (isTree ? basic.flat().length : 0)
  if (unused > 0) passOver?.('dependencies that are not part of a whole tree', unused)
  return isTree ? tree : tokens
}
