/** Which of a layer's features names its annotations, and which identifies their entities. */
import { RelataError } from '../../../shared/errors.ts'
import type { ReadOptions } from '../format.ts'
import { shortName, type Cas, type CasAnnotation, type Layer } from './cas.ts'

interface Feature {
  readonly name: string
  /** As a user names it: `Layer.feature`. */
  readonly fullName: string
  readonly values: readonly string[]
}

const isIdentifier = (feature: string) => /^(identifier|identity)$/.test(feature)

/** The features that could name a layer's annotations. */
const listFeatures = ({ name: layer, features, annotations }: Layer): Feature[] =>
  features
    .filter((name) => !isIdentifier(name))
    .map((name) => ({
      name,
      fullName: `${shortName(layer)}.${name}`,
      values: annotations.flatMap(({ values }) => values.get(name) ?? []),
    }))

/** Those of every layer but chains, whose features are fixed. */
const listCandidates = ({ layers }: Cas) =>
  layers
    .filter(({ kind }) => kind !== 'chain')
    .flatMap((layer) => listFeatures(layer).map((feature) => ({ ...feature, layer: shortName(layer.name) })))

const isNamedBy = (names: readonly string[] = [], { name, fullName }: Pick<Feature, 'name' | 'fullName'>) =>
  names.includes(fullName) || names.includes(name)

/** Whether the user named one of a layer's features together with the layer. */
export const isRequested = ({ name }: Layer, { features = [] }: ReadOptions): boolean =>
  features.some((feature) => feature.startsWith(`${shortName(name)}.`))

const standardName = /^(value|label|PosValue|DependencyType)$/i
const likelyName = /type|label|class|categor|kind|relation|entity|main/i
const sideName = /comment|note|remark|certain|confiden|negat|polarity|modality|extra|flavor/i

/**
 * For each layer, the full name of the feature that most likely holds its types or labels. That is one with words
 * for values, which nearly every annotation has. Among several such, the name decides, and then the order.
 */
export function guessFeatures(files: readonly Cas[]): string[] {
  const byLayer = Map.groupBy(files.flatMap(listCandidates), ({ layer }) => layer)
  return [...byLayer.values()].flatMap((candidates) => {
    const pooled = [...Map.groupBy(candidates, ({ fullName }) => fullName)].map(([fullName, same]) => {
      const values = same.flatMap((feature) => feature.values)
      const words = values.filter((value) => !/^(true|false|[\d.-]+)$/.test(value)).length
      return { fullName, name: same[0]?.name ?? '', words, isSide: sideName.test(same[0]?.name ?? '') }
    })
    const most = Math.max(...pooled.map(({ words, isSide }) => (isSide ? 0 : words)))
    const criteria: ((feature: (typeof pooled)[number]) => boolean)[] = [
      ({ words }) => words > 0,
      ({ isSide }) => !isSide,
      ({ name, words }) => standardName.test(name) && words >= most / 2,
      ({ words }) => words >= 0.8 * most,
      ({ name }) => likelyName.test(name),
    ]
    const best = criteria.reduce((left, passes) => (left.some(passes) ? left.filter(passes) : left), pooled)
    return best[0]?.fullName ?? []
  })
}

/** The names that are no feature of any of the files. */
export function findUnknownFeatures(names: readonly string[], files: readonly Cas[]): string[] {
  const candidates = files.flatMap(listCandidates)
  return names.filter((name) => !candidates.some((feature) => isNamedBy([name], feature)))
}

export function unknownFeatureError(name: string, files: readonly Cas[]): RelataError {
  const known = [...new Set(files.flatMap(listCandidates).map(({ fullName }) => fullName))]
  const advice =
    known.length > 0 ? `choose one of ${known.join(', ')}` : 'only WebAnno and UIMA files have features'
  return new RelataError('bad-input', `There is no feature "${name}"; ${advice}.`)
}

/** Takes the feature that the user named, or else the guessed one, and reports the values of the others. */
export function chooseFeatures(layer: Layer, guessed: readonly string[], options: ReadOptions) {
  const all = listFeatures(layer)
  const name = shortName(layer.name)
  const isOwn = (fullName: string) => fullName.startsWith(`${name}.`)
  // A file leaves out a feature that is empty throughout, so the chosen one may be absent from this file.
  const requested =
    all.find((feature) => isNamedBy(options.features, feature))?.fullName ?? options.features?.find(isOwn)
  const chosen = requested ?? guessed.find(isOwn)
  const label = all.find(({ fullName }) => fullName === chosen)
  const unread = all.filter((feature) => feature !== label && feature.values.length > 0)
  for (const { fullName, values } of unread)
    options.passOver?.(`values of the feature ${fullName}`, values.length)
  for (const [slot, count] of layer.slots)
    if (count > 0) options.passOver?.(`links of the slot ${name}.${slot}`, count)
  if (chosen && all.length > 1) {
    const features = [...new Set([...all.map(({ fullName }) => fullName), chosen])]
    options.offerFeatures?.({ layer: name, features, chosen })
  }
  if (chosen && !requested && unread.length > 0)
    options.assume?.(
      `The feature ${chosen} was taken for the ${layer.kind === 'relation' ? 'relations' : 'mention types'}.`,
    )
  return {
    /** An annotation's types or labels. Where a layer has no feature for them, its own name must do. */
    listNames: ({ values }: CasAnnotation) => (chosen ? ((label && values.get(label.name)) ?? []) : [name]),
    identifier: layer.features.find(isIdentifier),
  }
}
