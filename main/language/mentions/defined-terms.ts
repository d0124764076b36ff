/** Terms that a contract or a press release defines for a name: Orrin Inc. ("Orrin" or the "Company"). */
import { contains, slice, type Span } from '../../../shared/text.ts'
import { groupField, lookUpSupersense, peopleField } from '../entities/supersenses.ts'
import type { FoundMention, SentenceText } from './sentence.ts'

/** Its span takes in the brackets. */
interface TermDefinition<Name> extends Span {
  readonly name: Name
  readonly terms: readonly string[]
}

const r = String.raw
const term = r`["“](\p{Lu}[\p{L}\p{N} &.'’-]{0,40}?),?["”]`
const filler = r`(?:[,\s]|the|or|and|herein(?:after)?|called|referred to as)*`
const quotedTerm = new RegExp(term, 'gu')
const brackets = new RegExp(r`\((?:${filler}${term}){1,4}\s*\)`, 'gu')

/** Between a name and the brackets there may be a ticker, or a description such as ", a Delaware corporation". */
const gapToBrackets = /^\s*(?:\([^()]*\)\s*)?(?:,\s+an?\s[^;()"“]{1,160})?$/

function findDefinedName<Name extends Span>(text: string, bracket: number, names: readonly Name[]) {
  const getGap = ({ end }: Span) => text.slice(end, bracket)
  const fitting = names.filter((name) => name.end <= bracket && gapToBrackets.test(getGap(name)))
  // The description may itself end in a name: "Orrin Inc., a corporation of Nevada".
  return fitting.findLast((name) => getGap(name).includes(',')) ?? fitting.at(-1)
}

const roleFields = [groupField, peopleField]

/** Whether a term that nothing introduces is a short name or a role, and not a title as in Tolstoy ("War and Peace"). */
function standsFor(term: string, name: string): boolean {
  const words = term.toLowerCase().split(' ')
  const isRole = words.length <= 2 && roleFields.includes(lookUpSupersense(words.at(-1)!))
  return name.includes(term) || !/\p{Ll}/u.test(term) || (isRole && words[0] !== 'the')
}

/** `names` are the sentence's, in text order. */
export const findTermDefinitions = <Name extends Span>(
  text: string,
  names: readonly Name[],
): TermDefinition<Name>[] =>
  [...text.matchAll(brackets)].flatMap(({ index: start, 0: all }) => {
    const name = findDefinedName(text, start, names)
    const terms = Array.from(all.matchAll(quotedTerm), ([, words]) => words!)
    const isIntroduced = /\b(?:the|herein\w*)\b/.test(all.replace(quotedTerm, ''))
    return name && (isIntroduced || terms.some((each) => standsFor(each, slice(text, name))))
      ? [{ start, end: start + all.length, name, terms }]
      : []
  })

/** These refer to a firm without naming it, whether or not the text has defined them. */
export const firmNoun = /^(?:[Tt]he )?(?:Company|Corporation|Firm|Group|Partnership)$/

/**
 * Drops the built-in mentions of a document that only stand for a person or a firm, and those of a definition itself.
 * Chains then link those words to the name.
 */
export function dropDefinedTerms(
  mentions: readonly (readonly FoundMention[])[],
  sentences: readonly SentenceText[],
): FoundMention[][] {
  const definitions = sentences.map(({ text }, at) =>
    findTermDefinitions(text, mentions[at]!).filter(({ name }) =>
      /^(?:Person|Organisation)$/.test(name.type),
    ),
  )
  const terms = new Set(definitions.flat().flatMap(({ terms }) => terms))
  return sentences.map(({ text }, at) =>
    mentions[at]!.filter((mention) => {
      const words = slice(text, mention)
      if (definitions[at]!.some(({ name }) => name === mention)) return true
      const isDefining = definitions[at]!.some((definition) => contains(definition, mention))
      return !isDefining && !firmNoun.test(words) && !terms.has(words.replace(/^[Tt]he /, ''))
    }),
  )
}
