/** The dependency path between a pair's arguments, as the live model's features use it. */
import { isShallow } from '../../language/syntax/shallow.ts'
import type { Instance } from '../learner.ts'
import { getHead, parsedTokens, pathBetween } from '../syntax.ts'
import { listDoubts, type Doubt } from './doubts.ts'

/** A token's lemma, and where the token starts. */
export interface Node {
  readonly start: number
  readonly lemma: string
  readonly isForeign?: boolean
}

/** The arc from a token up to its governor. */
export interface Link {
  readonly relation: string
  /** The prepositions and subordinators that introduce the token. */
  readonly markers: readonly Node[]
  readonly tag: string
  /** The root has none. */
  readonly governor: Node | undefined
}

export interface Branch {
  /** The arc from the argument's head word. */
  readonly link: Link
  /** The arcs from the argument's head up to the lowest common ancestor of both arguments. */
  readonly climb: readonly Link[]
}

export interface Links {
  readonly first: Branch
  readonly second: Branch
  /** The words on the path, without its ends. */
  readonly via: readonly Node[]
  /** The types of the mentions that stand between the arguments. */
  readonly intervening: readonly string[]
  readonly doubts: readonly Doubt[]
}

/** The most arcs kept on each side of the path. Longer paths are slow and say little. */
const longestClimb = 8

/** Undefined for a text with no token. */
export function listLinks(instance: Instance): Links | undefined {
  const tokens = parsedTokens(instance)
  if (tokens.length === 0) return undefined
  const nodeAt = (index: number): Node => ({
    start: tokens[index]!.start,
    lemma: tokens[index]!.lemma.toLowerCase(),
    isForeign: isShallow(tokens[index]),
  })
  const linkFrom = (index: number): Link => {
    const { deprel, xpos, head } = tokens[index]!
    const markers = tokens.flatMap((token, at) =>
      token.head === index && ['case', 'mark'].includes(token.deprel) ? [nodeAt(at)] : [],
    )
    return { relation: deprel, markers, tag: xpos, governor: head < 0 ? undefined : nodeAt(head) }
  }

  const { first, second, others = [] } = instance
  const [from, to] = [getHead(tokens, first), getHead(tokens, second)]
  const { up, top, down } = pathBetween(tokens, from, to)
  const [rising, falling] = [up.slice(0, longestClimb), down.toReversed().slice(0, longestClimb)]
  return {
    first: { link: linkFrom(from), climb: rising.map(linkFrom) },
    second: { link: linkFrom(to), climb: falling.map(linkFrom) },
    via: [...rising, top, ...falling].filter((index) => index !== from && index !== to).map(nodeAt),
    intervening: others
      .filter(({ start, end }) => start >= first.end && end <= second.start)
      .map(({ type }) => type),
    doubts: listDoubts(tokens, [...up, top, ...down]),
  }
}

/** A copy of the path in which `lemmaOf` replaces each word's lemma. */
export function reworded(links: Links, lemmaOf: (node: Node) => string): Links {
  const node = (old: Node): Node => ({ ...old, lemma: lemmaOf(old) })
  const link = (old: Link): Link => ({
    ...old,
    markers: old.markers.map(node),
    governor: old.governor && node(old.governor),
  })
  const branch = (old: Branch): Branch => ({ link: link(old.link), climb: old.climb.map(link) })
  return { ...links, first: branch(links.first), second: branch(links.second), via: links.via.map(node) }
}
