/** The features by which a pronoun's candidate antecedents are ranked. Retrain after any change to them. */
import { builtInTypes } from '../../../shared/entity-types.ts'
import { slice, type Token } from '../../../shared/text.ts'
import { lookUpSupersense } from '../entities/supersenses.ts'
import type { SentenceText } from '../mentions/sentence.ts'
import { getNounGender } from './gender.ts'
import type { Markable, PronounClass } from './markables.ts'
import type { Chain, Gender } from './mentions.ts'

/** What the document has said of a chain so far. */
export interface ChainState {
  /** The guess from its names. */
  readonly gender: Gender | undefined
  /** Whether it is the first chain of the document, or the headword of an entry. */
  isTopic: boolean
  mentions: number
  readonly pronouns: Record<PronounClass, number>
}

export interface Candidate {
  readonly markable: Markable
  /** Its chain, which for a pronoun is the likeliest one. */
  readonly chain: Chain | undefined
  readonly state: ChainState | undefined
}

const isPersonal = (pronounClass?: PronounClass) => pronounClass === 'male' || pronounClass === 'female'

const bucket = (value: number, edges: readonly number[]) => edges.filter((edge) => value >= edge).length

/** The built-in tagger may have mistyped a person. A type of the user's own, such as Drug, is trusted. */
const mayBePerson = ({ kind, type }: Chain) =>
  kind === 'person' || type === '' || builtInTypes.some((own) => own === type)

/** Rules out what the pronoun cannot refer to. */
export function mayAgree({ pronounClass }: Markable, { markable, chain }: Candidate, token: Token): boolean {
  if (markable.pronounClass) return markable.pronounClass === pronounClass
  if (!isPersonal(pronounClass))
    return (
      chain?.kind !== 'person' || (pronounClass === 'plural' && !markable.chain) || markable.form === 'name'
    )
  if (chain && !mayBePerson(chain)) return false
  if (markable.form === 'name') return chain?.kind === 'person' || /^\p{Lu}/u.test(chain?.name ?? '')
  if (markable.isPlural || (getNounGender(markable.lemma) ?? pronounClass) !== pronounClass) return false
  return (
    chain?.kind === 'person' || token.upos !== 'NOUN' || /^(?:18|05|)$/.test(lookUpSupersense(markable.lemma))
  )
}

function getRole({ deprel = '' }: Token): string {
  if (deprel.startsWith('nsubj')) return 'subject'
  return /^(?:obj|iobj|obl|nmod:poss|nmod|conj|appos|root|compound|expl)/.exec(deprel)?.[0] ?? 'other'
}

/** A token's governors, nearest first. */
function listAncestors(tokens: readonly Token[], at: number): number[] {
  const ancestors: number[] = []
  for (let up = tokens[at]!.head ?? -1; up >= 0 && ancestors.length < 12; up = tokens[up]!.head ?? -1)
    ancestors.push(up)
  return ancestors
}

/** A name that describes a noun, as in "the firm Acme", plays that noun's part in the sentence. */
function findPhraseHead(tokens: readonly Token[], at: number): number {
  const { deprel = '', head = -1 } = tokens[at]!
  return /^(?:appos|flat|nmod:desc)/.test(deprel) && head >= 0 ? head : at
}

/** How a candidate in the pronoun's own sentence stands to it in the tree. */
function describeBinding(tokens: readonly Token[], pronoun: number, candidate: number): string {
  const ancestors = listAncestors(tokens, pronoun)
  if (ancestors.includes(candidate)) return `above ${Math.min(ancestors.indexOf(candidate), 2)}`
  const level = ancestors.indexOf(tokens[candidate]!.head ?? -1)
  return level < 0 ? 'apart' : `commands ${Math.min(level, 2)}`
}

function describeGender(pronounClass: PronounClass, { markable, state }: Candidate): string[] {
  const compare = (gender?: Gender) => (gender ? String(gender === pronounClass) : 'unknown')
  const own = state?.pronouns[pronounClass] ?? 0
  const others = Object.values(state?.pronouns ?? {}).reduce((sum, count) => sum + count, 0) - own
  const history = `history ${bucket(own, [1, 3])} ${bucket(others, [1, 3])}`
  if (!isPersonal(pronounClass)) return [history]
  return [history, `gender ${compare(state?.gender ?? getNounGender(markable.lemma))}`]
}

function describeSort({ markable, chain }: Candidate, token: Token): string {
  if (markable.form === 'pronoun') return 'pronoun'
  const number = markable.isPlural ? 'plural' : 'singular'
  return markable.form === 'name' ? `${String(chain?.kind)} ${number}` : `${String(token.upos)} ${number}`
}

/** `rank` counts the agreeing candidates that are nearer to the pronoun. */
export function describeCandidate(
  sentences: readonly SentenceText[],
  pronoun: Markable,
  candidate: Candidate,
  rank: number,
): string[] {
  const { markable, state } = candidate
  const { tokens } = sentences[markable.sentence]!
  const own = sentences[pronoun.sentence]!
  const head = findPhraseHead(tokens, markable.head)
  const group = isPersonal(pronoun.pronounClass) ? 'personal' : pronoun.pronounClass!
  const isReflexive = /sel(?:f|ves)$/.test(slice(own.text, pronoun))
  const pronounRole = isReflexive ? 'reflexive' : getRole(own.tokens[pronoun.head]!)
  const role = getRole(tokens[head]!)
  const gap = pronoun.sentence - markable.sentence
  const distance = markable.start > pronoun.start && gap === 0 ? 'after' : bucket(gap, [1, 2, 3, 5])
  const near = Math.min(gap, 2)
  const sort = describeSort(candidate, tokens[markable.head]!)
  const depth = Math.min(listAncestors(tokens, head).length, 4)
  const paragraphs = sentences
    .slice(markable.sentence + 1, pronoun.sentence + 1)
    .filter((one) => one.opensParagraph)
  const dependents = tokens.filter((token) => token.head === markable.head)
  const general = [
    `distance ${distance}`,
    `rank ${bucket(rank, [1, 2, 3, 5, 8, 12])}`,
    `role ${role}`,
    `depth ${depth} ${near > 0}`,
    `sort ${sort}`,
    `paragraphs ${Math.min(paragraphs.length, 2)}`,
    `mentions ${bucket(state?.mentions ?? 0, [1, 2, 3, 6, 12])}`,
    `topic ${state?.isTopic ?? false}`,
    `coordinated ${dependents.some(({ deprel }) => deprel === 'conj')}`,
    ...describeGender(pronoun.pronounClass!, candidate),
  ]
  const determiner = dependents.find(({ deprel }) => deprel === 'det' || deprel === 'nmod:poss')
  const governors = [tokens[tokens[head]!.head ?? -1], own.tokens[own.tokens[pronoun.head]!.head ?? -1]]
  return [
    ...general,
    ...general.map((feature) => `${group} ${feature}`),
    `roles ${pronounRole} ${role} ${near}`,
    `role ${role} depth ${depth} ${near}`,
    `form ${markable.form} ${distance}`,
    `distance ${distance} for ${pronounRole}`,
    `quoted ${pronoun.isQuoted} ${markable.isQuoted} ${markable.form}`,
    `same verb ${gap > 0 && governors[0]?.lemma === governors[1]?.lemma}`,
    ...(markable.form === 'noun'
      ? [
          `${group} supersense ${lookUpSupersense(markable.lemma)} ${markable.isPlural}`,
          `determiner ${String(determiner?.deprel === 'det' ? determiner.lemma : determiner?.deprel)}`,
          `describes ${markable.chain !== undefined}`,
        ]
      : []),
    ...(gap === 0
      ? [role, ''].map(
          (part) => `binding ${describeBinding(tokens, pronoun.head, head)} ${pronounRole} ${part}`,
        )
      : []),
  ]
}

/** The features of referring to nothing listed, as in "it is clear that". */
export function describeNoAntecedent({ text, tokens }: SentenceText, pronoun: Markable): string[] {
  const { head = -1, deprel } = tokens[pronoun.head]!
  const word = slice(text, pronoun).toLowerCase()
  const features = [`none ${word}`, `none ${word} ${String(deprel)}`, `none quoted ${pronoun.isQuoted}`]
  if (word !== 'it') return features
  const clauses = tokens.filter(
    (token) => token.head === head && /^(?:[cx]comp|csubj|advcl)/.test(token.deprel ?? ''),
  )
  return [
    ...features,
    `none under ${String(tokens[head]?.upos)}`,
    `none under ${String(tokens[head]?.lemma)}`,
    ...clauses.map((token) => `none beside ${String(token.deprel)} ${String(tokens[head]?.upos)}`),
  ]
}
