/**
 * Phrase structure projected from a dependency tree. Each head projects a phrase over itself and
 * its dependents. Function words, which hang below content words in Universal Dependencies, wrap
 * that phrase in one of their own: a preposition makes a PP, and a subordinator an SBAR.
 */
import type { Span, Token } from '../../../shared/text.ts'

export type PhraseLabel = 'S' | 'SBAR' | 'NP' | 'VP' | 'PP' | 'ADJP' | 'ADVP' | 'PRT' | 'INTJ' | 'X'

/** Tokens `from` up to but not including `to`, headed by the token `head`. */
export interface Chunk {
  readonly label: PhraseLabel
  readonly from: number
  readonly to: number
  readonly head: number
}

export interface Phrase extends Chunk {
  /** In text order; a number is a token. Together they cover the phrase exactly. */
  readonly children: readonly (Phrase | number)[]
}

const labelsByTag: Readonly<Record<string, PhraseLabel>> = {
  NOUN: 'NP',
  PROPN: 'NP',
  PRON: 'NP',
  NUM: 'NP',
  DET: 'NP',
  SYM: 'NP',
  VERB: 'VP',
  AUX: 'VP',
  ADJ: 'ADJP',
  ADV: 'ADVP',
  ADP: 'PP',
  SCONJ: 'SBAR',
  INTJ: 'INTJ',
}

const subjects = new Set(['nsubj', 'csubj', 'expl'])
const auxiliaries = new Set(['aux', 'cop'])
const determiners = new Set(['det', 'det:predet', 'nmod:poss'])
const nounPremodifiers = new Set(['det', 'amod', 'compound', 'nummod', 'nmod:poss', 'nmod:desc'])
const wordParts = new Set(['flat', 'fixed', 'goeswith'])

/** A token's relation without its subtype. */
const relationOf = ({ deprel = '' }: Token) => deprel.split(':')[0]!

const labelOf = ({ upos = '', deprel }: Token): PhraseLabel =>
  deprel === 'compound:prt' ? 'PRT' : (labelsByTag[upos] ?? 'X')

const isInfinitiveMarker = (token: Token) => token.deprel === 'mark' && token.upos === 'PART'

const isPreposition = (token: Token) => token.deprel === 'case' && token.upos !== 'PART'

/**
 * Each token's dependents in text order, and the root; nothing where the tokens are not one tree.
 * An arc that crosses another is lifted to the head's head until it does not, so that phrases have no gaps.
 */
function projectiveTree(tokens: readonly Token[]) {
  const heads = tokens.map(({ head }) => head ?? -1)
  const dominates = (ancestor: number, token: number) => {
    for (let steps = 0; token !== ancestor; steps++) {
      if (token < 0 || token >= heads.length || steps > heads.length) return false
      token = heads[token]!
    }
    return true
  }
  const root = heads.indexOf(-1)
  if (root < 0 || tokens[root]!.head === undefined) return undefined
  if (!heads.every((_, token) => dominates(root, token))) return undefined

  const crosses = (head: number, token: number) => {
    for (let i = Math.min(head, token) + 1; head >= 0 && i < Math.max(head, token); i++)
      if (!dominates(head, i)) return true
    return false
  }
  for (let token; (token = heads.findIndex(crosses)) >= 0;) heads[token] = heads[heads[token]!]!

  const dependents = tokens.map((): number[] => [])
  heads.forEach((head, token) => dependents[head]?.push(token))
  return { root, dependents }
}

function phraseOf(label: PhraseLabel, head: number, children: readonly (Phrase | number)[]): Phrase {
  const first = children[0]!
  const last = children.at(-1)!
  const from = typeof first === 'number' ? first : first.from
  return { label, from, to: typeof last === 'number' ? last + 1 : last.to, head, children }
}

/** The sentence's phrases; nothing where it has no dependency tree. */
export function phraseTree(tokens: readonly Token[]): Phrase | undefined {
  const tree = projectiveTree(tokens)
  if (!tree) return undefined
  const { root, dependents } = tree

  const child = (token: number): Phrase | number =>
    dependents[token]!.length === 0 && !standsAlone(tokens[token]!) ? token : project(token)

  function project(head: number): Phrase {
    const left = dependents[head]!.filter((token) => token < head)
    const right = dependents[head]!.filter((token) => token > head)

    const lastOpening = (opens: (token: Token) => boolean) => left.findLastIndex((i) => opens(tokens[i]!))
    const layers: [PhraseLabel, (token: Token) => boolean][] = [
      ['VP', (token) => auxiliaries.has(relationOf(token)) || isInfinitiveMarker(token)],
      ['S', (token) => subjects.has(relationOf(token))],
      ['PP', isPreposition],
      ['SBAR', (token) => token.deprel === 'mark' && !isInfinitiveMarker(token)],
    ]
    const openings = layers
      .map(([label, opens]) => ({ label, at: lastOpening(opens) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => b.at - a.at)
    const after = (layer: number) => (openings[layer]?.at ?? -1) + 1
    const closing =
      openings.length > 0 && tokens[right.at(-1) ?? head]!.deprel === 'punct' ? right.splice(-1) : []

    const core = [...left.slice(after(0)).map(child), head, ...right.map(child)]
    return openings.reduce(
      (inner, { label, at }, layer) => {
        const end = layer === openings.length - 1 ? closing.map(child) : []
        return phraseOf(label, head, [...left.slice(after(layer + 1), at + 1).map(child), inner, ...end])
      },
      phraseOf(labelOf(tokens[head]!), head, core),
    )
  }

  return project(root)
}

/** Whether a token with no dependents is a phrase all the same, as a pronoun subject is and an article is not. */
function standsAlone(token: Token): boolean {
  const relation = relationOf(token)
  if (token.deprel === 'compound:prt') return true
  if (nounPremodifiers.has(token.deprel!) || wordParts.has(relation) || auxiliaries.has(relation))
    return false
  return !['case', 'mark', 'det', 'cc', 'punct'].includes(relation) && labelOf(token) !== 'X'
}

/** Whether a token belongs to the same base phrase as its head. */
function joinsHead(token: Token, head: Token, precedes: boolean): boolean {
  const relation = relationOf(token)
  if (wordParts.has(relation)) return true
  if (!precedes) return false
  switch (labelOf(head)) {
    case 'NP':
      return nounPremodifiers.has(token.deprel!) || relation === 'det'
    case 'VP':
      return relation === 'aux' || relation === 'advmod' || isInfinitiveMarker(token)
    default:
      return relation === 'advmod' || nounPremodifiers.has(token.deprel!)
  }
}

/**
 * Base phrases, as in the CoNLL-2000 chunking task: they never nest, a noun phrase stops at its
 * head or the end of its name, and a PP is the preposition alone. None where there is no tree.
 */
export function chunks(tokens: readonly Token[]): Chunk[] {
  const tree = projectiveTree(tokens)
  if (!tree) return []
  const { root, dependents } = tree
  const edge = (token: number, side: 0 | -1): number => {
    const outer = dependents[token]!.at(side)
    return outer !== undefined && outer < token === (side === 0) ? edge(outer, side) : token
  }
  /** The run of dependents, from the head outwards, that join it. A hyphen between two of them comes along. */
  const joining = (head: number, outwards: readonly number[]) => {
    const joins = (token: number) => joinsHead(tokens[token]!, tokens[head]!, token < head)
    const stop = outwards.findIndex((token) => !joins(token) && tokens[token]!.deprel !== 'punct')
    const run = stop < 0 ? outwards : outwards.slice(0, stop)
    return run.slice(0, run.findLastIndex(joins) + 1)
  }

  const found: Chunk[] = []
  for (const waiting = [root]; waiting.length > 0;) {
    const head = waiting.pop()!
    const left = joining(head, dependents[head]!.filter((token) => token < head).reverse())
    const right = joining(
      head,
      dependents[head]!.filter((token) => token > head),
    )
    const label = isInfinitiveMarker(tokens[head]!) ? 'VP' : labelOf(tokens[head]!)
    const from = left.length > 0 ? edge(left.at(-1)!, 0) : head
    const to = (right.length > 0 ? edge(right.at(-1)!, -1) : head) + 1
    if (label !== 'X') found.push({ label, from, to, head })
    waiting.push(...dependents[head]!.filter((token) => token < from || token >= to))
  }
  return found.sort((a, b) => a.from - b.from)
}

/** Base noun phrases as mentions: headed by a noun, and without their determiners. A possessor is one of its own. */
export function nounPhrases(tokens: readonly Token[]): Span[] {
  const within = (from: number, to: number, head: number): Span[] => {
    if (!['NOUN', 'PROPN'].includes(tokens[head]!.upos!)) return []
    let start = from
    let possessor: Span[] = []
    for (let i = from; i < head; i++) {
      const token = tokens[i]!
      if (token.head !== head || !determiners.has(token.deprel!)) continue
      const marker = tokens.findIndex(({ head, deprel }, at) => at > i && head === i && deprel === 'case')
      const marked = marker > i && marker < head
      if (marked) possessor = within(from, marker, i)
      start = (marked ? marker : i) + 1
    }
    while (start < head && tokens[start]!.upos === 'PUNCT') start++
    return [...possessor, { start: tokens[start]!.start, end: tokens[to - 1]!.end }]
  }
  return chunks(tokens).flatMap(({ from, to, head }) => within(from, to, head))
}

/** Each token's place in a chunk, in IOB2: B-NP, I-NP, O. */
export function chunkTags(tokens: readonly Token[]): string[] {
  const tags = tokens.map(() => 'O')
  for (const { label, from, to } of chunks(tokens)) tags.fill(`I-${label}`, from, to)[from] = `B-${label}`
  return tags
}
