/** A headline capitalises its verb too, so a tagger would take "Orrin Buys Apex" for one name. */
import { closedClassOf } from '../closed-classes.ts'
import { listSenses } from '../wordnet.ts'

const wordCounts = { fewest: 3, most: 24 }
const isWord = (form: string) => /^\p{L}/u.test(form)

function isHeadline(forms: readonly string[]): boolean {
  const words = forms.filter(isWord)
  return (
    words.length >= wordCounts.fewest &&
    words.length <= wordCounts.most &&
    !/^[.!?]$/.test(forms.at(-1)!) &&
    words.every((word) => /\p{Lu}/u.test(word) || closedClassOf.has(word))
  )
}

/** Whether WordNet's tagged texts have the word far more often as a verb than as anything else. */
function isMostlyVerb(word: string): boolean {
  const counts = { verb: 0, other: 0 }
  for (const { partOfSpeech, count } of listSenses(word))
    counts[partOfSpeech === 'verb' ? 'verb' : 'other'] += count
  return counts.verb > 4 * counts.other
}

/** Puts a headline's verb in lower case: the first with an -s, or after "to", that has words on both sides. */
export function lowerHeadlineVerb(forms: readonly string[]): readonly string[] {
  if (!isHeadline(forms)) return forms
  const verb = forms.findIndex((form, at) => {
    const word = form.toLowerCase()
    const isInside = isWord(forms[at - 1] ?? '') && at < forms.length - 1
    return isInside && (word.endsWith('s') || /^to$/i.test(forms[at - 1]!)) && isMostlyVerb(word)
  })
  return verb < 0 ? forms : forms.with(verb, forms[verb]!.toLowerCase())
}
