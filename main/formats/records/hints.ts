/** What the names of fields suggest. They settle only what the content leaves open. */
import { getKeys } from './paths.ts'

/** The words of a key: `em1Text` has em, 1 and text. */
const splitWords = (key: string): string[] =>
  (key.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+|\d+/gu) ?? []).map((word) => word.toLowerCase())

export const listWords = (path: string): string[] => getKeys(path).flatMap(splitWords)

const matchWords = (words: string) => new RegExp(`^(${words.trim().replace(/\s+/g, '|')})$`)

const hints = {
  text: matchWords(
    String.raw`texts? sent(ence)?s? tokens? words content context passages? document body input 文本 句子`,
  ),
  mentions: matchWords('entit(y|ies) ents? mentions? ner spans? annotations? labels? vertex denotations'),
  relations: matchWords('rel(ation(ship)?)?s? tripl(e|et)s? spo links? edges? arcs? pairs? facts?'),
  name: matchWords('text name words? mention surface(form)? phrase quote value'),
  start: matchWords('start begin offsets? pos(ition)? span from'),
  label: matchWords('rel(ation(ship)?)?s? predicate pred property labels? type class group r p 关系'),
  type: matchWords('types? labels? tags? category class kind ner group'),
  /** What qualifies a type or a label, and is not the thing itself. */
  detail: matchWords('subtype sub fine level'),
  id: matchWords('g?u?u?id key docid idx index'),
  entity: matchWords('uri kb wikidata qid cui mesh db identifier'),
  cluster: matchWords('concept cluster entity coref chain'),
  length: matchWords('len(gth)? size'),
  sentence: matchWords('sent sentence'),
  guess: matchWords('predict(ed|ions?) suggest(ed|ions?) events? triggers?'),
  /** What a tool offered to an annotator, which is never a label. */
  suggestion: matchWords('suggest(ed|ions?)'),
  direction: matchWords('direction reversed? inverse role'),
  aside:
    matchWords(`annotators? source url date year title headline authors? summary keywords? topic domain lang(uage)? split
    file(name)? confidence score evidence explanation notes? remarks? comments? status answer instruction prompt`),
}
export type Hint = keyof typeof hints

/** Whether any key of the path suggests it. */
export const suggests = (path: string, hint: Hint): boolean =>
  listWords(path).some((word) => hints[hint].test(word))

/** Whether the path's own key suggests it. The keys of the lists that hold it do not count. */
export function isNamed(path: string, hint: Hint): boolean {
  const own = path.replace(/^.*\[\](?=\.|\[["\d])/, '')
  return getKeys(own)
    .flatMap(splitWords)
    .some((word) => hints[hint].test(word))
}

const headWord = matchWords(
  'heads? h subjects? subj sub s sources? src from left x first parent governor 主体 头实体',
)
const tailWord = matchWords(
  'tails? t objects? obj o targets? tgt dst dest(ination)? to right y second child dep(endent)? 客体 尾实体',
)

/** Negative for the words of a head, positive for those of a tail, and 0 for others. */
export function getSideOfWords(words: readonly string[]): number {
  const telling = words.find((word) => headWord.test(word) || tailWord.test(word))
  return telling === undefined ? 0 : headWord.test(telling) ? -1 : 1
}

/** The same for the name of an argument's role, such as `object` or `Arg-2`. */
export const getSide = (role: string): number =>
  getSideOfWords(splitWords(role)) || ({ 1: -1, 2: 1 }[/^(?:arg|e)\D*([12])$/i.exec(role)?.[1] ?? ''] ?? 0)

/** Whether a key names a part of a layout, and so is no class or name of the data's own. */
export const namesRole = (key: string): boolean =>
  getSide(key) !== 0 ||
  splitWords(key).some((word) =>
    [hints.text, hints.mentions, hints.relations, hints.start, hints.type].some((hint) => hint.test(word)),
  )
