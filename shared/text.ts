/** Spans, tokens and small functions on text. */
import { z } from 'zod'

const offset = z.int().nonnegative()

/** A half-open range of UTF-16 units. Each file format converts its own offsets when it reads and writes. */
export const span = z.object({ start: offset, end: offset })
export type Span = z.infer<typeof span>

/**
 * Data from an imported file that Relata does not use. It is kept under the format's id, so that it can be exported
 * again.
 */
export const extra = z.record(z.string(), z.unknown())
export type Extra = z.infer<typeof extra>

/** A word. Everything but its span comes from analysis or from an imported treebank. */
export const token = span.extend({
  lemma: z.string().optional(),
  /** Universal part of speech, such as NOUN. */
  upos: z.string().optional(),
  /** The treebank's own tag, such as NNS. */
  xpos: z.string().optional(),
  /** The index of the governing token in the same sentence; -1 for the root. */
  head: z.int().min(-1).optional(),
  deprel: z.string().optional(),
  extra: extra.optional(),
})
export type Token = z.infer<typeof token>

export const slice = (text: string, { start, end }: Span): string => text.slice(start, end)

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end

export const contains = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end

export const shift = <T extends Span>(item: T, by: number): T => ({
  ...item,
  start: item.start + by,
  end: item.end + by,
})

/** Text order: by start, and of two that start together the shorter first. */
export const byPosition = (a: Span, b: Span): number => a.start - b.start || a.end - b.end

export const hasSameSpan = (a: Span, b: Span): boolean => byPosition(a, b) === 0

/** The smallest span that holds all of the given ones. */
export function hull(spans: readonly Span[]): Span {
  return spans.reduce(
    (all, next) => ({ start: Math.min(all.start, next.start), end: Math.max(all.end, next.end) }),
    { start: Infinity, end: 0 },
  )
}

export const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim()

/** Replaces curly quotation marks and apostrophes with straight ones. Offsets do not change. */
export const straightened = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"')

/**
 * Gives a key that is equal for two spellings of one name. Case, Unicode form, curly quotes and the spaces
 * that a tokeniser puts around punctuation make no difference.
 */
export function normalise(name: string): string {
  return straightened(squeeze(name.normalize('NFKC').toLowerCase())).replace(/ ?(\p{P}) ?/gu, '$1')
}

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`
