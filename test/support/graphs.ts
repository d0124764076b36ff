import { seededRandom } from '../../shared/random.ts'

const syllables = [
  'ar',
  'bel',
  'cor',
  'dan',
  'el',
  'fin',
  'gor',
  'hal',
  'is',
  'jun',
  'kel',
  'lor',
  'mir',
  'nor',
]

/** A distinct name for each number. */
export function nameEntity(entity: number): string {
  const digits = [...(entity + syllables.length).toString(syllables.length)]
  const word = digits.map((digit) => syllables[parseInt(digit, syllables.length)]).join('')
  return `${word[0].toUpperCase()}${word.slice(1)}${['', ' Hall', ' of the North'][entity % 3]}`
}

/**
 * The ends of a made-up graph's facts. A tenth join entity 0 to a leaf, a tenth stand apart, and the rest grow by
 * preferential attachment, as the facts of real text do.
 */
export function growGraph(facts: number, seed = 1): [head: number, tail: number][] {
  const random = seededRandom(seed)
  const links = new Map<string, [number, number]>()
  const ends = [0, 1]
  const draw = () => ends[Math.floor(random() * ends.length)]
  let next = 2
  while (links.size < facts) {
    const kind = links.size % 10
    const link: [number, number] =
      kind === 0 ? [next++, 0] : kind === 1 ? [next++, next++] : [random() < 0.5 ? next++ : draw(), draw()]
    if (link[0] === link[1]) continue
    if (kind > 1) ends.push(...link.filter((entity) => entity > 0))
    links.set(link.join(), link)
  }
  return [...links.values()]
}
