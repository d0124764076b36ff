/**
 * The likeliest augmented tree over some leaves, by bottom-up dynamic programming (CKY). A node grows from its head child,
 * first to the right and then to the left, and is complete once it has stopped on both sides. Of the nodes over one span
 * that the model cannot tell apart, only the likeliest is kept; and of those, only the ones within a beam, by their
 * probability times a prior.
 */
import type { Factors, Growing } from './grammar.ts'
import type { Tree } from './trees.ts'
import { holding, type Word } from './words.ts'

export interface Search {
  readonly factors: Factors
  /** The nodes that a child with this label may head. */
  readonly parentsOf: (label: string) => readonly Pick<Tree, 'label' | 'holds'>[]
  /** What is taken off a tree's log probability for making one word the modifier of another. */
  readonly cost: (modifier: Word, head: Word) => number
  /** The most nodes that a span keeps, of the complete ones and of the growing ones. */
  readonly beam: number
  /** Nothing that falls below this is of interest, and a node's score only falls as it grows. */
  readonly floor: number
}

export interface Scored extends Tree {
  readonly score: number
}

type Open = Scored & Growing

interface Cell {
  readonly complete: readonly Scored[]
  readonly open: readonly Open[]
}

/** Undefined where no tree is possible, or none reaches the floor. */
export function decode(leaves: readonly Tree[], search: Search): Scored | undefined {
  const { factors, parentsOf, cost, beam, floor } = search
  const places = new Map(leaves.map(({ word }, place) => [word, place]))
  const chart = leaves.map((): Cell[] => [])

  function pruned<Node extends Scored>(nodes: readonly Node[], stateOf: (node: Node) => string): Node[] {
    const likeliest = new Map<string, Node>()
    for (const node of nodes) {
      if (node.score < floor) continue
      const state = `${places.get(node.word)!}\t${stateOf(node)}`
      if (node.score > (likeliest.get(state)?.score ?? -Infinity)) likeliest.set(state, node)
    }
    if (likeliest.size <= beam) return [...likeliest.values()]
    return Array.from(likeliest.values(), (node) => ({ node, merit: node.score + factors.prior(node) }))
      .sort((a, b) => b.merit - a.merit)
      .slice(0, beam)
      .map(({ node }) => node)
  }

  function attach(parents: readonly Open[], children: readonly Scored[], side: Open['side']): Open[] {
    const grown: Open[] = []
    for (const parent of parents) {
      if (parent.side !== side) continue
      for (const child of children) {
        const sum = parent.score + child.score - cost(child.word, parent.word)
        if (sum < floor || (child.holds & ~parent.holds) !== 0) continue
        grown.push({
          ...parent,
          previous: child.label,
          children: side === 'right' ? [...parent.children, child] : [child, ...parent.children],
          score: sum + factors.modifier(parent, child),
        })
      }
    }
    return grown
  }

  const project = (child: Scored): Open[] =>
    parentsOf(child.label).map(({ label, holds }) => ({
      label,
      holds,
      word: child.word,
      children: [child],
      score: child.score + factors.head(label, child.label),
      head: child.label,
      side: 'right',
      previous: '',
    }))

  const turn = (node: Open): Open => ({
    ...node,
    score: node.score + factors.stop(node),
    side: 'left',
    previous: '',
  })

  function fill(from: number, to: number): Cell {
    const holds = leaves.slice(from, to).reduce((all, leaf) => all | leaf.holds, 0)
    const [rightward, leftward]: [Open[], Open[]] = [[], []]
    for (let split = from + 1; split < to; split++) {
      const [left, right] = [chart[from]![split]!, chart[split]![to]!]
      rightward.push(...attach(left.open, right.complete, 'right'))
      leftward.push(...attach(right.open, left.complete, 'left'))
    }
    const grown = [...rightward, ...rightward.map(turn), ...leftward]
    // The relation is on the lowest node that holds both arguments, and that is the top.
    const mayEnd = holds !== holding.both || to - from === leaves.length
    const ended = grown
      .filter((node) => mayEnd && node.side === 'left' && node.holds === holds)
      .map((node) => ({ ...node, score: node.score + factors.stop(node) }))
    const found = to - from === 1 ? [{ ...leaves[from]!, score: 0 }] : ended
    if (to - from === leaves.length) return { complete: found, open: [] }
    const complete = pruned<Scored>(found, ({ label }) => label)
    const begun = complete.flatMap(project)
    const open = pruned(
      [...grown, ...begun, ...begun.map(turn)],
      ({ label, head, side, previous }) => `${label}\t${head}\t${side}\t${previous}`,
    )
    return { complete, open }
  }

  for (let width = 1; width <= leaves.length; width++)
    for (let from = 0; from + width <= leaves.length; from++)
      chart[from]![from + width] = fill(from, from + width)

  return chart[0]?.[leaves.length]?.complete
    .map((tree) => ({ ...tree, score: tree.score + factors.top(tree) }))
    .sort((a, b) => b.score - a.score)
    .find(({ score }) => score >= floor)
}
