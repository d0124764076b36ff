/** Links each use of a defined term, such as "the Buyer", to the name that it was defined for. */
import { byPosition, overlaps, type Span } from '../../../shared/text.ts'
import { findTermDefinitions, firmNoun } from '../mentions/defined-terms.ts'
import type { SentenceText } from '../mentions/sentence.ts'
import type { Chain } from './mentions.ts'

export interface TermUse extends Span {
  readonly sentence: number
  readonly chain: Chain
  /** Whether the term is a part of the name, as "Orrin" is of "Orrin Inc.", and not a role. */
  readonly isShortName: boolean
}

/** Where a term stands as a whole phrase, with its article. "Company" in "Company Secretary" is no use of it. */
function* findUses(text: string, term: string): Generator<Span> {
  for (let start = text.indexOf(term); start >= 0; start = text.indexOf(term, start + term.length)) {
    const [before, end] = [text.slice(Math.max(0, start - 5), start), start + term.length]
    if (/[\p{L}\p{N}-]$/u.test(before) || /^(?:[\p{L}\p{N}]| \p{Lu}\p{Ll})/u.test(text.slice(end, end + 3)))
      continue
    yield { start: start - (/\b[Tt]he\s$/.exec(before)?.[0].length ?? 0), end }
  }
}

/** A term means what it was last defined as. Only people and organisations are given such terms. */
export function listTermUses(sentences: readonly SentenceText[], chains: readonly Chain[]): TermUse[] {
  const names = Map.groupBy(
    chains.flatMap((chain) =>
      chain.members.map(({ sentence, mention }) => ({ ...mention, sentence, chain })),
    ),
    ({ sentence }) => sentence,
  )
  const meanings = new Map<string, Chain>()
  return sentences.flatMap(({ text }, sentence) => {
    const definitions = findTermDefinitions(text, (names.get(sentence) ?? []).sort(byPosition))
    for (const { name, terms } of definitions)
      if (name.chain.kind === 'person' || name.chain.kind === 'organisation')
        for (const term of terms) meanings.set(term, name.chain)
    return [...meanings].flatMap(([term, chain]) =>
      [...findUses(text, term)]
        .filter((use) => !definitions.some((definition) => overlaps(definition, use)))
        .map((use) => ({
          ...use,
          sentence,
          chain,
          isShortName: chain.name.includes(term) && !firmNoun.test(term),
        })),
    )
  })
}
