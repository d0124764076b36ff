/** Finds the short names that nothing has marked: a list has "Bukayo Saka", and the text goes on with "Saka". */
import { overlaps, slice, type Span } from '../../../shared/text.ts'
import type { SentenceText } from '../mentions/sentence.ts'
import { guessGivenNameGender } from './gender.ts'
import type { Kind, Name } from './mentions.ts'
import { dropLegalEnding, hasLegalEnding, parsePersonalName } from './short-forms.ts'

/** The one word by which the bearer of a name is called later, if it is a person or a firm. */
function findShortName({ text, mention }: Name, kind: Kind): string | undefined {
  const { words } = parsePersonalName(text)
  // Outside English, only the type's name or a known given name tells a person from a place.
  const isPerson =
    kind === 'person' ||
    (kind === 'unknown' &&
      (/^per(?:s|$)/i.test(mention.type) || guessGivenNameGender(words[0] ?? '') !== undefined))
  const short =
    isPerson && !hasLegalEnding(text) && !/ (?:of|the) /.test(text) ? words.at(-1) : dropLegalEnding(text)
  return short !== text && /^\p{Lu}[\p{L}\p{M}]{2,}$/u.test(short ?? '') ? short : undefined
}

/** The built-in finder repeats its own names, so those are passed over. `isFree` says where a mention may be added. */
export function findUnmarkedNames(
  sentences: readonly SentenceText[],
  names: readonly Name[],
  findKind: (name: Name) => Kind,
  isFree: (sentence: number, span: Span) => boolean,
): Name[] {
  const bySentence = Map.groupBy(names, ({ sentence }) => sentence)
  const types = new Map<string, string>()
  return sentences.flatMap(({ text, tokens }, sentence) => {
    const own = bySentence.get(sentence) ?? []
    for (const name of own) {
      const isUsers = /^(?:terms|pattern|hand|model)$/.test(name.mention.origin)
      const short = isUsers ? findShortName(name, findKind(name)) : undefined
      if (short) types.set(short, name.mention.type)
    }
    return tokens.flatMap((token, at): Name[] => {
      const [word, { start, end, upos = 'PROPN' }] = [slice(text, token), token]
      const type = types.get(word)
      if (
        type === undefined ||
        !isFree(sentence, token) ||
        own.some(({ mention }) => overlaps(mention, token))
      )
        return []
      // "Michael Saka" is somebody else, and "Saka Street" or "Brown rice" is something else.
      const followsGivenName = at > 0 && guessGivenNameGender(slice(text, tokens[at - 1]!)) !== undefined
      const isModifier = token.deprel === 'compound' || (at === 0 && upos !== 'PROPN')
      return followsGivenName || isModifier
        ? []
        : [{ sentence, text: word, mention: { start, end, type, origin: 'coreference' } }]
    })
  })
}
