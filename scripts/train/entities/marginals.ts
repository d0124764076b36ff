/** The forward–backward algorithm: how often a linear-chain model expects each label and each transition. */
import { labels, outside, predecessors } from '../../../main/language/entities/tagger.ts'

const row = () => new Float64Array(labels.length)

function onlyOutside(): Float64Array {
  const values = row()
  values[outside] = 1
  return values
}

function exponentials(scores: Float64Array): Float64Array {
  const values = row()
  for (let label = 0; label < values.length; label++) values[label] = Math.exp(scores[label]!)
  return values
}

export function marginals(emissions: readonly Float64Array[], transitions: readonly Float64Array[]) {
  // A sentence comes from Outside, and one step past its last word goes back there.
  const emit = [...emissions.map(exponentials), onlyOutside()]
  const move = transitions.map(exponentials)

  // Each step is divided by its sum, lest the products overflow.
  const forward = [onlyOutside()]
  const sums = emit.map((potentials, at) => {
    const [last, next] = [forward[at]!, row()]
    let sum = 0
    for (let label = 0; label < labels.length; label++) {
      for (const previous of predecessors[label]!) next[label]! += last[previous]! * move[previous]![label]!
      sum += next[label]! *= potentials[label]!
    }
    for (let label = 0; label < labels.length; label++) next[label]! /= sum
    forward.push(next)
    return sum
  })

  const expected = { labels: emissions.map(row), transitions: labels.map(row) }
  let backward = onlyOutside()
  for (let at = emissions.length; at >= 0; at--) {
    const earlier = row()
    for (let label = 0; label < labels.length; label++) {
      if (at < emissions.length) expected.labels[at]![label] = forward[at + 1]![label]! * backward[label]!
      const onward = (emit[at]![label]! * backward[label]!) / sums[at]!
      for (const previous of predecessors[label]!) {
        const step = move[previous]![label]! * onward
        earlier[previous]! += step
        expected.transitions[previous]![label]! += forward[at]![previous]! * step
      }
    }
    backward = earlier
  }
  return expected
}
