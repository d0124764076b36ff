/** Mentions from a tag for each token, in the schemes IO, IOB1, IOB2, BILOU, BIOES and BMES. */
import type { MentionRecord } from '../../../shared/corpus.ts'
import { broken } from '../common/records.ts'
import { splitAtPunctuation, splitAtSpaces, splitIntoCharacters, type Body } from './body.ts'
import { isScalar, select } from './paths.ts'

const prefixed = /^([BIESLUM])(?:[-_](\S.*))?$/

export const isTag = (value: string): boolean => value === 'O' || prefixed.test(value)

/** A field's tags, which may be a list, or one string with spaces between them. */
export function readTags(record: unknown, path: string, classes?: readonly string[]): string[] {
  return select(record, path).flatMap(({ value, row }) => {
    const written = isScalar(value) ? String(value).trim() : ''
    return (row.length > 0 ? [written] : (written.match(/\S+/g) ?? [])).map(
      (tag) => classes?.[Number(tag)] ?? tag,
    )
  })
}

/** The record's tokens, or else the way of dividing its text that gives a piece for each tag. */
export const findTagged = (body: Body, count: number) =>
  body.tokens
    ? [body.tokens].find(({ length }) => length === count)
    : [splitAtSpaces, splitIntoCharacters, splitAtPunctuation]
        .map((split) => split(body))
        .find(({ length }) => length === count)

export function decodeTags(body: Body, tags: readonly string[]): MentionRecord[] {
  const tokens =
    findTagged(body, tags.length) ?? broken(`its ${tags.length} tags are not one for each token.`)
  const sentenceStarts = new Set(body.parts.map(({ start }) => start))
  const found: { start: number; end: number; type: string }[] = []
  let open: (typeof found)[number] | undefined
  for (const [at, { start, end }] of tokens.entries()) {
    const tag = tags[at] ?? ''
    if (/^-?\d*$/.test(tag)) broken(`the tag "${tag}" has no name.`)
    const [, prefix = 'I', type = ''] = prefixed.exec(tag) ?? ['', 'I', tag]
    if (tag === 'O' || type === 'O') open = undefined
    else if (open?.type === type && 'IMEL'.includes(prefix) && !sentenceStarts.has(start)) open.end = end
    else found.push((open = { start, end, type }))
    if ('ELSU'.includes(prefix)) open = undefined
  }
  return found.filter(({ start, end }) => start < end).map(({ type, ...span }) => ({ spans: [span], type }))
}
