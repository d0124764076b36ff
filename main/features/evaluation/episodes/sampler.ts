/**
 * FewRel's episodes (Han et al. 2018): draw N relations, and for each K support and Q query examples, all without
 * replacement. FewRel's sampler lets one sentence come twice, with other entities. This one does not.
 */
import { RelataError } from '../../../../shared/errors.ts'
import type { EpisodeDesign } from '../../../../shared/episodes.ts'
import { seededRandom, shuffled, type Random } from '../../../../shared/random.ts'

export interface Drawable {
  /** Equal for copies of a sentence. A pair across sentences has two. */
  readonly sentences: readonly string[]
}

export interface Episode<Item> {
  /** K examples of each of the N relations. */
  readonly support: readonly (readonly Item[])[]
  /** In random order. `answer` is an index into `support`. */
  readonly queries: readonly { readonly item: Item; readonly answer: number }[]
}

/** A relation may run out of sentences because others took them. The episode is then drawn again, so many times at most. */
const mostAttempts = 100

/** Yields the items in random order. It is Fisher–Yates with only the swaps stored, so a few draws cost little. */
function* drawLazily<Item>(items: readonly Item[], random: Random): Generator<Item> {
  const moved = new Map<number, number>()
  for (let next = 0; next < items.length; next++) {
    const place = next + Math.floor(random() * (items.length - next))
    yield items[moved.get(place) ?? place] as Item
    moved.set(place, moved.get(next) ?? next)
  }
}

function tryEpisode<Item extends Drawable>(
  relations: readonly (readonly Item[])[],
  { ways, shots, queries }: EpisodeDesign,
  random: Random,
): Episode<Item> | undefined {
  const used = new Set<string>()
  function claim({ sentences }: Item): boolean {
    if (sentences.some((sentence) => used.has(sentence))) return false
    for (const sentence of sentences) used.add(sentence)
    return true
  }
  const drawn = [...drawLazily(relations, random).take(ways)].map((items) => [
    ...drawLazily(items, random)
      .filter(claim)
      .take(shots + queries),
  ])
  if (drawn.some(({ length }) => length < shots + queries)) return undefined
  return {
    support: drawn.map((items) => items.slice(0, shots)),
    queries: shuffled(
      drawn.flatMap((items, answer) => items.slice(shots).map((item) => ({ item, answer }))),
      random,
    ),
  }
}

export function drawEpisodes<Item extends Drawable>(
  relations: readonly (readonly Item[])[],
  design: EpisodeDesign,
): Episode<Item>[] {
  const random = seededRandom(design.seed)
  return Array.from({ length: design.episodes }, () => {
    for (let attempt = 0; attempt < mostAttempts; attempt++) {
      const episode = tryEpisode(relations, design, random)
      if (episode) return episode
    }
    throw new RelataError(
      'bad-input',
      'The relations share so many sentences that no episode can be drawn without using one twice: ask for fewer ways, shots or queries.',
    )
  })
}
