/**
 * Joins a document's names into chains, by sieves from the most precise to the least (Raghunathan and others 2010):
 * spelling, aliases that the text states, short forms that fit one name in the document, and short forms that fit one
 * name nearby. A short form that fits two names is left alone.
 */
import { lookUp } from '../entities/lexicon.ts'
import { shippedTagger } from '../entities/tagger.ts'
import type { SentenceText } from '../mentions/sentence.ts'
import { getNounGender, guessGivenNameGender } from './gender.ts'
import type { Alias, Chain, Gender, Kind, Name } from './mentions.ts'
import { isTitle, listShortForms, parsePersonalName } from './short-forms.ts'
import { findStem, getSpellingKey, isCommonNoun } from './spelling.ts'

/** All the names of one spelling. */
interface Spelling {
  readonly key: string
  readonly first: Name
  readonly kind: Kind
  readonly gender: Gender | undefined
  /** Whether it is introduced as somebody's relative, as in "his father, Edward Hale". */
  readonly isRelative: boolean
  /** The keys of its short forms, and whether each is a usual one. */
  readonly shortForms: ReadonlyMap<string, boolean>
  /** The fuller spelling that it has joined. */
  joined?: Spelling
}

export interface NameContext {
  readonly sentences: readonly SentenceText[]
  readonly english: boolean
  readonly findKind: (name: Name) => Kind
}

/** How many sentences a name stays in the reader's mind. */
const memory = 30
/** A short form is compared with so many full names at most, which keeps the time linear. */
const mostRivals = 8

const leadsToRelative =
  /(?:father|mother|son|daughter|brother|sister|uncle|aunt|nephew|niece|cousin)(?:,| of| was| is)?\s+$/

/** A relative who bears a person's middle name is not that person. */
const isNamesake = (short: Spelling, full: Spelling) =>
  short.isRelative && short.first.text.charAt(0) !== parsePersonalName(full.first.text).words[0]?.charAt(0)

function findRoot(spelling: Spelling): Spelling {
  let root = spelling
  while (root.joined) root = root.joined
  if (spelling.joined) spelling.joined = root
  return root
}

function join(short: Spelling, full: Spelling): void {
  if (findRoot(short) !== findRoot(full)) findRoot(short).joined = findRoot(full)
}

/** The one item that all of a list are, if there is one. */
const findOnly = <Item>(items: readonly Item[]): Item | undefined =>
  new Set(items).size === 1 ? items[0] : undefined

const agree = (a: Gender | undefined, b: Gender | undefined) => !a || !b || a === b

/** The title in a name, or just before it. */
function findTitle(
  { sentence, mention, text }: Name,
  sentences: readonly SentenceText[],
): string | undefined {
  const before = /(\S+)\s$/.exec(
    sentences[sentence]!.text.slice(Math.max(0, mention.start - 12), mention.start),
  )?.[1]
  return parsePersonalName(text).title ?? (before && isTitle(before) ? before : undefined)
}

export function guessGender(name: Name, sentences: readonly SentenceText[]): Gender | undefined {
  const { words } = parsePersonalName(name.text)
  const first = words[0] ?? ''
  return (
    getNounGender(findTitle(name, sentences) ?? '') ??
    (words.length > 1 ? getNounGender(first) : undefined) ??
    guessGivenNameGender(first)
  )
}

/** A full name is the same with a title or without, but "Mrs John Smith" is not John Smith. */
function dropTitle(text: string): string {
  const { title, words, generation = '' } = parsePersonalName(text)
  const isSameOne = words.length > 1 && agree(getNounGender(title ?? ''), guessGivenNameGender(words[0]!))
  return title && isSameOne ? [...words, generation].join(' ').trim() : text
}

function groupBySpelling(
  names: readonly Name[],
  { sentences, english, findKind }: NameContext,
): Map<Name, Spelling> {
  const commonNouns = new Set(
    names.filter(({ text }) => isCommonNoun(text)).map(({ mention }) => mention.type),
  )
  const byKey = new Map<string, Spelling>()
  const byText = new Map<string, Spelling>()
  function spell(name: Name): Spelling {
    const kind = findKind(name)
    const text = kind === 'person' ? dropTitle(name.text) : name.text
    // A common noun has a capital at the start of a sentence, or in a heading.
    const isCommon = isCommonNoun(text) || (kind === 'thing' && commonNouns.has(name.mention.type))
    const key = getSpellingKey(text, english, isCommon)
    const forms = listShortForms(text, kind).sort((a, b) => +a.isUsual - +b.isUsual)
    const shortForms = new Map(forms.map((form) => [getSpellingKey(form.text, english), form.isUsual]))
    shortForms.delete(key)
    const isFull = kind === 'person' && text.includes(' ')
    const gender = isFull ? guessGender(name, sentences) : undefined
    const before = sentences[name.sentence]!.text.slice(
      Math.max(0, name.mention.start - 24),
      name.mention.start,
    )
    const isRelative = isFull && leadsToRelative.test(before)
    if (!byKey.has(key)) byKey.set(key, { key, first: name, kind, gender, isRelative, shortForms })
    return byKey.get(key)!
  }
  for (const name of names) if (!byText.has(name.text)) byText.set(name.text, spell(name))
  return new Map(names.map((name) => [name, byText.get(name.text)!]))
}

/** Lists, under the key of each short form, the spellings that may take it. */
function indexShortForms(spellings: readonly Spelling[]): Map<string, Spelling[]> {
  const index = new Map<string, Spelling[]>()
  for (const full of spellings)
    for (const key of full.shortForms.keys()) {
      if (!index.has(key)) index.set(key, [])
      if (index.get(key)!.length <= mostRivals) index.get(key)!.push(full)
    }
  return index
}

/** A tagger often mistypes a word that it does not know, so such a word may join a name of another type. A town is not the person who is named after it. */
function fitsType({ mention, text }: Name, full: Spelling): boolean {
  if (mention.type === full.first.mention.type) return true
  // Nor is "U.S." the "U.S. Forest Service".
  const qualifies = text.endsWith('.') && full.first.text.startsWith(text)
  const isPlace = mention.type === 'Place' && (full.kind !== 'organisation' || qualifies)
  if (mention.origin !== 'tagger' || isPlace) return false
  return lookUp(shippedTagger().lexicon, text.toLowerCase()).names === '' && !text.includes(' ')
}

/** Joins "Marie Curie" and "M. Curie" to "Marie Skłodowska Curie". The longest go first, so that they count as one. */
function joinLongerForms(spellings: readonly Spelling[], index: ReadonlyMap<string, Spelling[]>): void {
  const long = spellings.filter(({ first }) => first.text.includes(' '))
  for (const short of long.sort((a, b) => b.key.length - a.key.length)) {
    const fitting = (index.get(short.key) ?? []).filter(
      (full) => fitsType(short.first, full) && !isNamesake(short, full),
    )
    const only = findOnly(fitting.map(findRoot))
    if (only && fitting.some((full) => full.shortForms.get(short.key))) join(short, only)
  }
}

/** Joins "hypotensive" to "hypotension", where both are marked with one type. */
function joinAdjectives(spellings: readonly Spelling[]): void {
  const stemmed = spellings.flatMap((spelling) => {
    const found = spelling.kind === 'thing' && findStem(spelling.key)
    return found ? [{ spelling, ...found }] : []
  })
  for (const family of Map.groupBy(
    stemmed,
    ({ spelling, stem }) => `${spelling.first.mention.type} ${stem}`,
  ).values()) {
    const noun = findOnly(family.filter(({ isAdjective }) => !isAdjective))?.spelling
    if (noun && isCommonNoun(noun.first.text)) for (const { spelling } of family) join(spelling, noun)
  }
}

/** Joins "Mrs Smith" to "Mary Smith", unless another Smith, or a "Miss Smith", could be meant. */
function joinTitledSurnames(spellings: readonly Spelling[], index: ReadonlyMap<string, Spelling[]>): void {
  const isTitled = ({ first, kind }: Spelling) => {
    const { title, words } = parsePersonalName(first.text)
    return kind === 'person' && title !== undefined && words.length === 1
  }
  for (const titled of spellings.filter(isTitled)) {
    const [surname = ''] = titled.shortForms.keys()
    const namesakes = (index.get(surname) ?? []).filter(
      (other) => other !== titled && other.kind === 'person',
    )
    const full = findOnly(
      namesakes.filter((other) => !isTitled(other) && agree(other.gender, titled.gender)).map(findRoot),
    )
    const isContested = namesakes.some(
      (other) => isTitled(other) && titled.gender && other.gender && agree(other.gender, full?.gender),
    )
    if (full && !isContested && namesakes.length < mostRivals) join(titled, full)
  }
}

/** Reads the names in order, and gives each short form the full name that a reader would have in mind. */
function resolveShortForms(
  spellings: ReadonlyMap<Name, Spelling>,
  index: ReadonlyMap<string, Spelling[]>,
  sentences: readonly SentenceText[],
): Map<Name, Spelling> {
  const resolved = new Map<Name, Spelling>()
  const recent = new Map<string, Spelling[]>()
  const lastSeen = new Map<Spelling, number>()
  /** What each short form last stood for. It stands for itself once it has been used with no full name in mind. */
  const meanings = new Map<string, Spelling>()

  function choose(name: Name, short: Spelling): Spelling | undefined {
    const gender = getNounGender(findTitle(name, sentences) ?? '')
    const fits = (full: Spelling) =>
      fitsType(name, full) && agree(gender, full.gender) && !isNamesake(short, full)
    const isUsual = (full: Spelling) => full.shortForms.get(short.key) === true
    const isInMind = (full: Spelling) => name.sentence - (lastSeen.get(findRoot(full)) ?? -Infinity) <= memory
    const meaning = meanings.get(short.key)
    // "Sony" that was used before "Sony Music" is not short for it.
    const mayShorten = (full: Spelling) => isUsual(full) || meaning !== short || full.kind === 'person'
    const inMind = (recent.get(short.key) ?? []).filter(
      (full) => fits(full) && isInMind(full) && mayShorten(full),
    )
    if (inMind.length > 0)
      return inMind.map(findRoot).find((full) => full === meaning) ?? findOnly(inMind.map(findRoot))
    const anywhere = (index.get(short.key) ?? []).filter(fits)
    const isHeadline = name.sentence === 0 && !/[.!?]\W*$/.test(sentences[0]!.text)
    return isHeadline || anywhere.some(isUsual) ? findOnly(anywhere.map(findRoot)) : undefined
  }

  for (const [name, spelling] of spellings) {
    const isOpen = !spelling.joined && index.has(spelling.key) && name.mention.origin !== 'headword'
    const root = (isOpen ? choose(name, spelling) : undefined) ?? findRoot(spelling)
    resolved.set(name, root)
    lastSeen.set(root, name.sentence)
    if (isOpen) meanings.set(spelling.key, root)
    for (const key of spelling.shortForms.keys()) {
      const others = (recent.get(key) ?? []).filter((other) => other !== spelling)
      recent.set(key, [spelling, ...others].slice(0, mostRivals))
      // An entry of a reference book is about its headword.
      if (name.mention.origin === 'headword') meanings.set(key, root)
    }
  }
  return resolved
}

/** The best name is a full one without a title, then the one most often written, then the first. */
function chooseName(members: readonly Name[], root: Spelling, spellings: ReadonlyMap<Name, Spelling>): Name {
  const rank = ([name, ...repeats]: readonly Name[]) => {
    const { title, words } = parsePersonalName(name!.text)
    const isFull =
      root.kind === 'person'
        ? words.length > 1 && !words[0]!.endsWith('.') && spellings.get(name!)!.kind === 'person'
        : spellings.get(name!) === root
    const isSingular = isCommonNoun(name!.text) && !name!.text.endsWith('s')
    return [
      name!.mention.origin === 'headword',
      isFull,
      spellings.get(name!) === root && !isFull,
      !title,
      isSingular,
      repeats.length,
    ].map(Number)
  }
  const ranked = [...Map.groupBy(members, ({ text }) => text).values()].map((same) => ({
    name: same[0]!,
    rank: rank(same),
  }))
  const compare = (a: number[], b: number[]) =>
    b.map((value, at) => value - a[at]!).find((gap) => gap !== 0) ?? 0
  return ranked.sort((a, b) => compare(a.rank, b.rank))[0]!.name
}

/** A member with the chain's type: its best name, unless the built-in tagger typed that and most members otherwise. */
function chooseType(members: readonly Name[], best: Name): Name {
  if (best.mention.origin !== 'tagger') return best
  const guessed = members.filter(({ mention }) => mention.origin === 'tagger')
  const byType = Map.groupBy([best, ...guessed], ({ mention }) => mention.type)
  return [...byType.values()].sort((a, b) => b.length - a.length)[0]![0]!
}

/** Names that a person linked stay as they are. The rest of their spelling follows them, if they all went one way. */
function nameChains(members: readonly Name[], best: Name, { findKind }: NameContext): Chain[] {
  const typical = chooseType(members, best)
  const [type, kind] = [typical.mention.type, findKind(typical)]
  const isByHand = ({ mention }: Name) => mention.linkedBy === 'hand'
  const getGivenName = ({ mention, text }: Name) => mention.name ?? text
  const name =
    findOnly(members.filter((one) => isByHand(one) && one.text === best.text).map(getGivenName)) ?? best.text
  const byName = Map.groupBy(members, (member) => (isByHand(member) ? getGivenName(member) : name))
  return [...byName].map(([name, members]) => ({ name, type, kind, members }))
}

/**
 * `names` are in text order. Each of `abbreviations` holds for one mention, since a long text may define the same
 * letters twice. Each of `aliases` holds for the whole document.
 */
export function linkNames(
  names: readonly Name[],
  { abbreviations, aliases }: Record<'abbreviations' | 'aliases', readonly Alias[]>,
  context: NameContext,
): Chain[] {
  const written = groupBySpelling(names, context)
  const spellings = new Map(written)
  for (const { short, full } of abbreviations) spellings.set(short, written.get(full)!)
  for (const { short, full } of aliases) join(spellings.get(short)!, spellings.get(full)!)
  const distinct = [...new Set(spellings.values())]
  const index = indexShortForms(distinct)
  joinAdjectives(distinct)
  joinLongerForms(distinct, index)
  joinTitledSurnames(distinct, index)
  const roots = resolveShortForms(spellings, index, context.sentences)
  const chains = [...Map.groupBy(names, (name) => roots.get(name)!)].flatMap(([root, members]) =>
    nameChains(members, chooseName(members, root, written), context),
  )
  // A person may have given several chains one name.
  return [...Map.groupBy(chains, ({ name }) => name).values()].map((same) => ({
    ...same[0]!,
    members: same.flatMap(({ members }) => members).sort(compareNames),
  }))
}

export const compareNames = (a: Name, b: Name): number =>
  a.sentence - b.sentence || a.mention.start - b.mention.start
