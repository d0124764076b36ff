/** The entity tagger's names as mentions. */
import { overlaps, slice, type Span } from '../../../shared/text.ts'
import { tagEntities, type EntityType } from '../entities/tagger.ts'
import { honorific, isInitials } from './personal-names.ts'
import { withoutOverlaps, type FoundMention, type SentenceText } from './sentence.ts'

interface Word extends Span {
  readonly form: string
}

/** What the tagger reads in place of a span that is already taken, whose capitals would mislead it. */
const STAND_IN = 'this'

function wordsOf({ text, tokens }: SentenceText, taken: readonly Span[]): Word[] {
  const words: Word[] = []
  for (const token of tokens) {
    const form = slice(text, token)
    const span = taken.find((other) => overlaps(other, token))
    if (span && words.at(-1)?.start !== span.start) words.push({ ...span, form: STAND_IN })
    else if (!span && !/^[_*]+$/.test(form)) words.push({ start: token.start, end: token.end, form })
  }
  return words
}

/** The people, places and organisations of a sentence, outside the spans that are `taken`. */
export function taggedNames(sentence: SentenceText, taken: readonly Span[] = []): FoundMention[] {
  const words = wordsOf(sentence, taken)
  const forms = words.map(({ form }) => form)
  const names = tagEntities(forms).flatMap(({ from, to, type }): FoundMention[] => {
    const own = forms.slice(from, to)
    const isAddressed = honorific.test(forms[from - 1] ?? '')
    if (
      own.every((form) => isInitials(form) && own.join('').length < 3) ||
      own.every((form) => honorific.test(form))
    )
      return []
    // A surname alone does not tell Mr Bennet from Mrs Bennet.
    const first = isAddressed && own.length === 1 ? from - 1 : from
    const last = type === 'Person' && /^(?:[IVX]{2,5}|[IVX]\.)$/.test(forms[to] ?? '') ? to : to - 1
    return [
      {
        start: words[first]!.start,
        end: words[last]!.end,
        type: isAddressed ? 'Person' : type,
        origin: 'tagger',
      },
    ]
  })
  return withoutOverlaps(names.filter((name) => !taken.some((span) => overlaps(span, name))))
}

/** The type of the name that the tagger reads into all of these words, when they follow the `lead` words. */
export function typeAfter(lead: readonly string[], words: readonly string[]): EntityType | undefined {
  const name = tagEntities([...lead, ...words, '.']).at(-1)
  return name?.to === lead.length + words.length && name.from <= lead.length && name.type !== 'Other'
    ? name.type
    : undefined
}
