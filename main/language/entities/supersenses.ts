/** The broad classes of nouns: the numbers of WordNet's lexicographer files, as the tagger's lexicon has them. */
import { lookUp } from './lexicon.ts'
import { shippedTagger } from './tagger.ts'

export const groupField = '14'
export const peopleField = '18'

/** Empty for a word that is no known noun. */
export const lookUpSupersense = (lemma: string): string => lookUp(shippedTagger().lexicon, lemma).field
