/** Damage of the kinds that files suffer from disks, editors and other people's scripts. */
import assert from 'node:assert/strict'
import { RelataError } from '../../shared/errors.ts'
import type { Random } from '../../shared/random.ts'

/** Raise it to search further than CI has time for: RELATA_MUTATIONS=100 tries a hundred times as many files. */
export const effort = Number(process.env.RELATA_MUTATIONS ?? 1)

const below = (random: Random, limit: number) => Math.floor(random() * limit)
export const oneOf = <T>(random: Random, choices: readonly T[]): T => choices[below(random, choices.length)]!

/** Cuts, doubles or swaps some parts. */
function rearranged<T>(parts: readonly T[], random: Random, longest: number): T[] {
  const [at, other] = [below(random, parts.length), below(random, parts.length)]
  const end = at + 1 + below(random, longest)
  if (parts.length === 0) return []
  return oneOf(random, [
    () => parts.slice(0, at),
    () => parts.toSpliced(at, end - at),
    () => parts.toSpliced(oneOf(random, [at, other]), 0, ...parts.slice(at, end)),
    () => parts.with(at, parts[other]!).with(other, parts[at]!),
  ])()
}

const wrongNumbers = [
  '0',
  '1',
  '2',
  '3',
  '5',
  '9',
  '-1',
  '0.5',
  '1e999',
  '4294967296',
  '9'.repeat(30),
  'NaN',
  '',
]
const wrongWords = ['', ' ', '\t', '\n', '"', '\\', '\0', '_', '|', '(', ')', '[', '<e1>', '🙂', '__proto__']
const wrongValues: unknown[] = [
  ...[null, true, 0, 1, 2, 7, -1, 0.5, 2 ** 31, 2 ** 53, 1e300],
  ...['', ' ', '3', 'a\tb', '\ud83d', '__proto__', 'constructor', 'x'.repeat(300)],
  ...[[], [[]], [null], [0, 0], {}, { length: 1e9 }],
]

function replaced(text: string, pattern: RegExp, random: Random, by: (found: string) => string): string {
  const found = oneOf(random, [...text.matchAll(pattern)]) as RegExpExecArray | undefined
  return found ? text.slice(0, found.index) + by(found[0]) + text.slice(found.index + found[0].length) : text
}

/** One value, at any depth, is wrong or missing, or one list is rearranged. */
export function mutatedValue(value: unknown, random: Random): unknown {
  const root = { value: structuredClone(value) }
  const placesIn = (parent: object): [Record<string, unknown>, string][] =>
    Object.entries(parent).flatMap(([key, child]: [string, unknown]) => [
      [parent as Record<string, unknown>, key],
      // A long list would otherwise take nearly all the damage.
      ...(child && typeof child === 'object'
        ? placesIn(child).filter((_, at, all) => at < 40 || random() < 40 / all.length)
        : []),
    ])
  const [parent, key] = oneOf(random, placesIn(root))
  const old = parent[key]
  if (Array.isArray(old) && random() < 0.6) parent[key] = rearranged(old, random, 2)
  else if (typeof old === 'number' && random() < 0.6) parent[key] = old + oneOf(random, [-9, -2, -1, 1, 2, 9])
  else parent[key] = oneOf(random, [undefined, ...wrongValues])
  return root.value
}

/** A text that is JSON, or else one of its lines that is, with a wrong value. */
function mutatedJson(text: string, random: Random): string | undefined {
  for (const part of [text, oneOf(random, text.trim().split('\n'))]) {
    try {
      const changed = JSON.stringify(mutatedValue(JSON.parse(part), random) ?? null)
      return text.replace(part, () => changed)
    } catch {
      continue
    }
  }
  return undefined
}

function mutatedText(text: string, random: Random): string {
  return (
    (random() < 0.75 ? mutatedJson(text, random) : undefined) ??
    oneOf(random, [
      () => rearranged(text.split(''), random, 12).join(''),
      () => rearranged(text.split(/(?<=\n)/), random, 3).join(''),
      () => rearranged(text.split(/(?<=[\t ,])/), random, 2).join(''),
      () => replaced(text, /\d+/g, random, () => oneOf(random, wrongNumbers)),
      () => replaced(text, /\d+/g, random, (found) => String(Number(found) + oneOf(random, [-2, -1, 1, 4]))),
      () => replaced(text, /\w+|\W/g, random, () => oneOf(random, wrongWords)),
    ])()
  )
}

export function mutatedBytes(bytes: Uint8Array, random: Random): Buffer {
  if (random() < 0.4) return Buffer.from(rearranged([...bytes], random, 12))
  const copy = Buffer.from(bytes)
  const at = below(random, copy.length)
  return copy.fill(
    oneOf(random, [0, 0x7f, 0xff, below(random, 256)]),
    at,
    Math.min(copy.length, at + oneOf(random, [1, 4])),
  )
}

/** A text file after one to three mishaps, which seldom leave it invalid as UTF-8. */
export function mutatedFile(text: string, random: Random): Buffer {
  for (let left = oneOf(random, [1, 1, 2, 3]); left > 0; left--) text = mutatedText(text, random)
  return random() < 0.05 ? mutatedBytes(Buffer.from(text), random) : Buffer.from(text)
}

/**
 * Each attempt passes its own checks, or is refused in a sentence that has `named` in it. Some must pass,
 * or the damage was too heavy to test anything.
 */
export async function soundOrRefused(named: string, attempts: number, attempt: () => unknown): Promise<void> {
  let refused = 0
  for (let done = 0; done < attempts * effort; done++) {
    try {
      await attempt()
    } catch (error) {
      if (!(error instanceof RelataError && error.message.includes(named))) throw error
      refused++
    }
  }
  assert(refused < attempts * effort, 'every attempt was refused')
}
