/** A text that is derived from a source, and the map between their offsets. */

/** From an anchor to the next, the text and the source advance together. */
export type Anchor = [text: number, source: number]

/** Adds an anchor, unless the last one already implies it. One that would go back in the source is left out. */
export function anchor(anchors: Anchor[], text: number, source: number): void {
  const last = anchors.at(-1)
  if (last?.[0] === text) last[1] = Math.max(last[1], source)
  else if (!last || (source >= last[1] && source - last[1] !== text - last[0])) anchors.push([text, source])
}

/** The map from a text to its first source, given its map to a middle text and that text's own map. */
export function compose(
  toMiddle: readonly Anchor[],
  fromMiddle: readonly Anchor[],
  length: number,
): Anchor[] {
  const composed: Anchor[] = []
  let next = 0
  toMiddle.forEach(([text, middle], index) => {
    const end = middle + (toMiddle[index + 1]?.[0] ?? length) - text
    while ((fromMiddle[next]?.[0] ?? Infinity) <= middle) next++
    for (let at = Math.max(next - 1, 0), pair; (pair = fromMiddle[at]) && pair[0] < end; at++) {
      const from = Math.max(pair[0], middle)
      anchor(composed, text + from - middle, pair[1] + from - pair[0])
    }
  })
  return composed
}
