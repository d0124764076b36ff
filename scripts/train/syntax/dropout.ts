import type { Features } from '../../../main/language/perceptron/features.ts'
import type { Random } from '../../../shared/random.ts'

/** Leaves out a random share of all features, the same ones at each call, so that no decision comes to rest on a few. */
export function dropout(share: number, random: Random): (features: Features) => Features {
  const salt = Math.floor(random() * 2 ** 30) | 1
  const lowest = Math.floor(share * 256)
  return (features) => {
    const { keys, count } = features
    features.count = 0
    for (let i = 0; i < count; i++) {
      if (Math.imul(keys[i]!, salt) >>> 24 >= lowest) keys[features.count++] = keys[i]!
    }
    return features
  }
}
