/** A fact's evidence as columns, for the formats that keep it beside the fact with an entry for each sentence. */
import type { Quote } from '../../../shared/corpus.ts'
import { squeeze } from '../../../shared/text.ts'
import type { WriteOptions } from '../format.ts'
import { getField, listFieldNames, type GraphFact } from './graph.ts'

export interface QuoteColumn {
  readonly name: string
  readonly read: (quote: Quote) => string | number | undefined
}

export const foundBy: QuoteColumn = { name: 'found_by', read: ({ patterns }) => patterns.join(' | ') }

export const listFieldColumns = (facts: readonly GraphFact[], options: WriteOptions): QuoteColumn[] =>
  listFieldNames(facts, options).map((name) => ({
    name: `field_${name}`,
    read: (quote) => getField(quote, name),
  }))

export const listQuoteColumns = (facts: readonly GraphFact[], options: WriteOptions): QuoteColumn[] => [
  { name: 'sentence', read: ({ text }) => text },
  { name: 'document', read: ({ document }) => document },
  { name: 'page', read: ({ page }) => page },
  { name: 'url', read: ({ url }) => url },
  foundBy,
  ...listFieldColumns(facts, options),
]

/** One entry for each sentence, each on one line. There are none if all would be empty. */
export function listEntries(quotes: readonly Quote[], { read }: Pick<QuoteColumn, 'read'>): string[] {
  const entries = quotes.map((quote) => squeeze(String(read(quote) ?? '')))
  return entries.some(Boolean) ? entries : []
}

/** Gives a function that turns any names into distinct ones of letters, digits and underscores. */
export function createIdentifiers(respell: (plain: string) => string = (plain) => plain) {
  const given = new Map<string, string>()
  const taken = new Set<string>()
  /** `wording` is what the identifier should read like, if that is not the name. */
  return (name: string, wording = name): string => {
    const known = given.get(name)
    if (known !== undefined) return known
    const stem = respell(wording.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('_') ?? 'unnamed')
    let identifier = stem
    for (let number = 2; taken.has(identifier); number++) identifier = `${stem}_${number}`
    taken.add(identifier)
    given.set(name, identifier)
    return identifier
  }
}
