/**
 * What falls with a rejection. Facts teach patterns and patterns find facts, which makes a graph with cycles,
 * so counting a node's parents will not do: a fact and a pattern could hold each other up. Instead,
 *
 *   1. doubt all that descends from the struck nodes, stopping at the firm ones;
 *   2. clear what can be reached again from a node that is not in doubt.
 *
 * What is still in doubt rested on the struck nodes alone.
 */
export type Edge<Node> = readonly [parent: Node, child: Node]

export function fallWith<Node>(
  struck: ReadonlySet<Node>,
  edges: readonly Edge<Node>[],
  isFirm: (node: Node) => boolean,
): Set<Node> {
  const outgoing = Map.groupBy(edges, ([parent]) => parent)
  function reach(from: Iterable<Node>, mayEnter: (node: Node) => boolean): Set<Node> {
    const reached = new Set(from)
    for (const node of reached)
      for (const [, child] of outgoing.get(node) ?? []) if (mayEnter(child)) reached.add(child)
    return reached
  }
  const doubted = reach(struck, (node) => !isFirm(node))
  const standing = outgoing.keys().filter((node) => !doubted.has(node))
  return doubted.difference(struck).difference(reach(standing, (node) => !struck.has(node)))
}
