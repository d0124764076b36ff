/**
 * A pair as Zelenko, Aone and Richardella's shallow parse (2003): a sentence of chunks, and chunks of words.
 * Nodes match by type and role, and are similar when their head words agree.
 */
import { overlaps } from '../../../shared/text.ts'
import { chunks } from '../../language/syntax/phrases.ts'
import type { Instance } from '../learner.ts'
import type { Feature, Tree } from './forest.ts'
import type { ShallowSettings } from './settings.ts'
import { emptyTree, foremost, meaningOf, weighted, wordsOf, type Words } from './words.ts'

export type ShallowView = Pick<ShallowSettings, 'tree' | 'wordnet'>

/** A chunk, or with no label a word that is in none. */
interface Unit {
  readonly label?: string
  readonly head: number
}

export function shallowTree(instance: Instance, view: ShallowView): Tree {
  const words = wordsOf(instance)
  const { tokens, first, second, roleOf, mentionOf, distanceOf } = words
  if (tokens.length === 0) return emptyTree
  const units = unitsOf(instance, words)

  function nodeOf(word: number, category: string, role: string, children: Tree[] = []): Tree {
    const { lemma } = tokens[word]!
    const type = mentionOf(word)?.type
    const features: Feature[] = [[`text:${lemma.toLowerCase()}`, 1]]
    if (view.wordnet && role) features.push(...weighted(meaningOf(lemma, 'noun'), 1))
    return { kind: `${role} ${type ? `mention:${type}` : category}`, features, children }
  }
  const leafOf = (word: number) => nodeOf(word, tokens[word]!.upos, roleOf(word))
  function branchOf([{ label, head }, members]: [Unit, number[]]): Tree {
    if (!label && members.length === 1) return leafOf(members[0]!)
    const roles = members.filter(roleOf)
    // An argument speaks for its chunk, even where it only modifies the head.
    return nodeOf(roles.at(-1) ?? head, label ?? 'NP', roles.map(roleOf).join(''), members.map(leafOf))
  }

  const ends = [units[first], units[second]]
  const inOneChunk = ends[0] === ends[1]
  const belongs = (word: number) =>
    ends.includes(units[word]) ||
    (!inOneChunk && (view.tree === 'subtree' || (first < word && word < second)))
  const kept = foremost([...tokens.keys()].filter(belongs), distanceOf)
  const branches = [...Map.groupBy(kept, (word) => units[word]!)].map(branchOf)
  return inOneChunk ? branches[0]! : { kind: 'sentence', features: [], children: branches }
}

/** Each word's unit. An argument of several chunks joins that of its head. */
function unitsOf(instance: Instance, { tokens, first, second }: Words): Unit[] {
  const units = tokens.map((_, head): Unit => ({ head }))
  for (const chunk of chunks(tokens)) units.fill(chunk, chunk.from, chunk.to)
  return tokens.map(
    (token, word) =>
      units[
        overlaps(token, instance.second) && word !== first
          ? second
          : overlaps(token, instance.first)
            ? first
            : word
      ]!,
  )
}
