/** Beam search over moves (Zhang and Clark 2008): a tree's score is the sum of its moves' scores. */
import { Features } from '../perceptron/features.ts'
import { score, type Weights } from '../perceptron/weights.ts'
import { moveFeatures } from './move-features.ts'
import type { TaggedWord } from './tagger.ts'
import {
  advance,
  firstState,
  isLegal,
  moves,
  movesNeeded,
  shiftMove,
  shiftRunnerUp,
  treeOf,
  type State,
  type Tree,
} from './transitions.ts'

const beamWidth = 8
/** A state this far behind the best is dropped, so the beam is wide only where the choice is hard. */
const hopelessGap = 150

const features = new Features()
const scores = new Float64Array(moves.length)

/** The score of each move from a state with these features, in a buffer that the next call reuses. */
export function scoreMoves(weights: Weights, seen: Features): Float64Array {
  score(weights, seen, scores)
  // The rarer shift is learned as a correction to the usual one, so that they share their evidence.
  scores[shiftRunnerUp]! += scores[shiftMove]!
  return scores
}

/** The best states one move on, the best first. */
export function advanceBeam(
  beam: readonly State[],
  words: readonly TaggedWord[],
  scoresOf: (state: State) => Float64Array,
  hopeless = hopelessGap,
): State[] {
  const best: State[] = []
  for (const state of beam) {
    const moveScores = scoresOf(state)
    for (let move = 0; move < moves.length; move++) {
      if (!isLegal(state, move, words)) continue
      const total = state.score + moveScores[move]!
      let place = best.length
      while (place > 0 && best[place - 1]!.score < total) place--
      if (place === beamWidth || (place > 0 && total < best[0]!.score - hopeless)) continue
      for (let i = Math.min(best.length, beamWidth - 1); i > place; i--) best[i] = best[i - 1]!
      best[place] = advance(state, move, total, words)
    }
  }
  while (best.at(-1)!.score < best[0]!.score - hopeless) best.pop()
  return best
}

export function parseWords(weights: Weights, words: readonly TaggedWord[]): Tree {
  const scoresOf = (state: State) => scoreMoves(weights, moveFeatures(features, state, words))
  let beam = [firstState]
  for (let step = 0; step < movesNeeded(words); step++) beam = advanceBeam(beam, words, scoresOf)
  return treeOf(beam[0]!)
}
