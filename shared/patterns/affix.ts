/** DIPRE's patterns: the literal text before, between and after two entities. */
import { z } from 'zod'
import { plural, squeeze } from '../text.ts'

/** In an affix, these stand for a sentence's ends, for any run of digits, and for any text. */
export const sentenceStart = '⟨'
export const sentenceEnd = '⟩'
export const anyNumber = '0'
export const anyText = '⋯'

/** What a field looks like, where no mention delimits it. */
export const shape = z.object({
  /** A `title` is a `name` that may have minor words; `enclosed` is whatever its markup or quotation marks hold. */
  kind: z.enum(['number', 'capitals', 'name', 'title', 'words', 'enclosed']),
  /** Whether it must open with a capital or a digit. */
  capital: z.boolean(),
  /** The punctuation that it may hold, besides full stops, apostrophes and hyphens. */
  marks: z.string(),
  fewestWords: z.int(),
  mostWords: z.int(),
})
export type Shape = z.infer<typeof shape>

/**
 * Matches text of the form prefix + FIELD + infix + FIELD + suffix, in a document whose URL starts with `urlPrefix`.
 */
export const affixPattern = z.object({
  kind: z.literal('affix'),
  headFirst: z.boolean(),
  urlPrefix: z.string(),
  prefix: z.string(),
  infix: z.string(),
  suffix: z.string(),
  /** The most characters that the infix's gap may hold, if it has one. */
  gap: z.int().optional(),
  /** The types that the first and the second mention may have. None listed allows any. */
  types: z.tuple([z.array(z.string()), z.array(z.string())]).optional(),
  /**
   * The shapes of the first and the second field. A pattern that has them matches raw text and markup, not mentions.
   */
  shapes: z.tuple([shape, shape]).optional(),
})
export type AffixPattern = z.infer<typeof affixPattern>

const symbolNames: Readonly<Record<string, string>> = {
  [sentenceStart]: '[start] ',
  [sentenceEnd]: ' [end]',
  [anyNumber]: '[number]',
  [anyText]: '[any text]',
}
const symbols = new RegExp(`[${Object.keys(symbolNames).join('')}]`, 'g')

export const listRoles = (headFirst: boolean): [string, string] =>
  headFirst ? ['HEAD', 'TAIL'] : ['TAIL', 'HEAD']

export function spellAffixes({ headFirst, urlPrefix, prefix, infix, suffix, shapes }: AffixPattern): string {
  const [first, second] = listRoles(headFirst)
  const text = (prefix + first + infix + second + suffix).replace(
    symbols,
    (symbol) => symbolNames[symbol] ?? '',
  )
  const scope = [shapes && 'raw text', urlPrefix && `in ${urlPrefix}…`].filter(Boolean).join(' ')
  return squeeze(text) + (scope && ` (${scope})`)
}

const shapeNames: Readonly<Record<Shape['kind'], string>> = {
  number: 'a number',
  capitals: 'a name in capitals',
  name: 'a name',
  title: 'a title',
  words: 'a phrase',
  enclosed: 'an enclosed text',
}

const describeShape = ({ kind, fewestWords, mostWords }: Shape) =>
  `${shapeNames[kind]} of ${fewestWords < mostWords ? `${fewestWords} to ` : ''}${plural(mostWords, 'word')}`

/** The conditions that `spellAffixes` leaves out. */
export function listAffixDetails({ headFirst, prefix, suffix, gap, types, shapes }: AffixPattern): string[] {
  const fields = listRoles(headFirst).map((role, index) => {
    const shape = shapes?.[index]
    const what = shape ? describeShape(shape) : types?.[index]?.join(' or ')
    return what ? `${role} is ${what}` : ''
  })
  return [
    ...fields,
    gap === undefined ? '' : `the gap has up to ${plural(gap, 'character')}`,
    prefix.startsWith(' ') ? 'after a space' : '',
    suffix.endsWith(' ') ? 'before a space' : '',
  ].filter(Boolean)
}
