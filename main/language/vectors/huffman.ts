/** Huffman's tree: the two lightest nodes are joined until one is left, so that common leaves lie near the root. */
export interface HuffmanTree {
  /** The leaves come first, then the inner nodes. The root is the last, and its parent is −1. */
  readonly parents: Int32Array
  /** Which of its parent's two children each node is. */
  readonly branches: Uint8Array
}

/** With the counts in descending order, the leaves and the inner nodes are two sorted queues. */
export function huffmanTree(counts: readonly number[]): HuffmanTree {
  const size = 2 * counts.length - 1
  const weights = new Float64Array(size).fill(Infinity)
  weights.set(counts)
  const parents = new Int32Array(size).fill(-1)
  const branches = new Uint8Array(size)
  let [leaf, inner] = [counts.length - 1, counts.length]
  const lightest = () => (leaf >= 0 && weights[leaf]! < weights[inner]! ? leaf-- : inner++)
  for (let node = counts.length; node < size; node++) {
    const [first, second] = [lightest(), lightest()]
    weights[node] = weights[first]! + weights[second]!
    parents[first] = parents[second] = node
    branches[second] = 1
  }
  return { parents, branches }
}
