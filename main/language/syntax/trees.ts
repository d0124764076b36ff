/** Dependency trees as lists of heads, in which the root's is -1. */

export type Heads = readonly number[]

/** Each word's dependents, in text order. */
export function dependentsOf(heads: Heads): number[][] {
  const dependents = heads.map((): number[] => [])
  heads.forEach((head, word) => {
    if (head >= 0) dependents[head]!.push(word)
  })
  return dependents
}

/**
 * One tree from arcs that may be missing, out of range or in a circle. Each word takes its head from
 * the first list in which it has one that closes no circle, and any word left over hangs from the root.
 */
export function soundTree(...choices: readonly (readonly (number | undefined)[])[]): number[] {
  const length = choices[0]?.length ?? 0
  const heads = new Array<number>(length).fill(-1)
  const tops = heads.map((_, word) => word)
  const topOf = (word: number) => {
    while (tops[word] !== word) word = tops[word] = tops[tops[word]!]!
    return word
  }
  let root = -1
  for (const choice of choices) {
    choice.forEach((head, word) => {
      if (head === undefined || head >= length || heads[word] !== -1 || word === root) return
      if (head >= 0 && topOf(head) !== word) heads[word] = tops[word] = head
      else if (head < 0 && root < 0) root = word
    })
  }
  if (root < 0) root = heads.indexOf(-1)
  return heads.map((head, word) => (head < 0 && word !== root ? root : head))
}

/** The tree with each arc that crosses another lifted to the head's head until it does not (Nivre and Nilsson 2005). */
export function projectivised(tree: Heads): number[] {
  const heads = [...tree]
  // A word whose head is also under the arc is dominated if that head is, so it needs no test of its own.
  const crosses = (head: number, word: number) => {
    const [from, to] = [Math.min(head, word), Math.max(head, word)]
    for (let inner = from + 1; head >= 0 && inner < to; inner++) {
      if ((heads[inner]! < from || heads[inner]! > to) && !dominates(head, inner)) return true
    }
    return false
  }
  const dominates = (ancestor: number, word: number) => {
    while (word >= 0 && word !== ancestor) word = heads[word]!
    return word === ancestor
  }
  for (let lifted = true; lifted;) {
    lifted = false
    for (let word = 0; word < heads.length; word++) {
      for (; crosses(heads[word]!, word); lifted = true) heads[word] = heads[heads[word]!]!
    }
  }
  return heads
}

/** The tree with each word below the given depth hung from its ancestor just above it. No arc comes to cross another. */
export function flattenedBelow(tree: Heads, deepest: number): number[] {
  const heads = [...tree]
  const dependents = dependentsOf(tree)
  for (const waiting = [{ word: tree.indexOf(-1), depth: 0 }]; waiting.length > 0;) {
    const { word, depth } = waiting.pop()!
    for (const dependent of dependents[word]!) {
      if (depth >= deepest) heads[dependent] = heads[word]!
      waiting.push({ word: dependent, depth: depth + 1 })
    }
  }
  return heads
}
