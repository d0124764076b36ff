/** Arguments that are marked in a text itself: by tags of their role or their type, or by masks in their place. */
import type { MentionRecord } from '../../../shared/corpus.ts'
import type { Span } from '../../../shared/text.ts'
import { broken } from '../common/records.ts'
import { hasTags, untag } from '../common/tags.ts'
import { readTypeTags } from '../common/type-tags.ts'

export interface MarkedPair {
  readonly text: string
  readonly head: MarkedArgument
  readonly tail: MarkedArgument
  /** Whether masks have replaced the names in the text. */
  readonly isMasked?: boolean
  /** Whether only the order of the masks says which is the head. */
  readonly isOrderAssumed?: boolean
}

interface MarkedArgument {
  readonly span: Span
  readonly type?: string
}

/** Other spellings of <e1> and <e2>: [E1], <head>, <SUBJ:PER>, <e2 type="ORG">. */
const roleTag =
  /[<[](\/?)(?:((?:e|ent|entity|arg)_?1|head|subj|subject|[hs](?=:))|(?:e|ent|entity|arg)_?2|tail|obj|object|[to](?=:))(?:[:=-](\w+)| type="(\w+)")?[>\]]/gi
const doubledBrackets = /<< ([^<>]{1,200}) >>|\[\[ ([^[\]]{1,200}) \]\]/g

/** The text with its role tags spelled <e1> and <e2>, and the types that they give. */
function respellTags(written: string) {
  const types: Partial<Record<'e1' | 'e2', string>> = {}
  const tagged = written
    .replace(/\b(SUBJ|OBJ)\{([^{}]{1,200})\}/g, '<$1>$2</$1>')
    .replace(roleTag, (_, slash: string, first?: string, type?: string, attribute?: string) => {
      const name = first ? 'e1' : 'e2'
      types[name] ??= type ?? attribute
      return `<${slash}${name}>`
    })
    .replace(doubledBrackets, (_, first?: string, second?: string) =>
      first ? `<e1>${first}</e1>` : `<e2>${second ?? ''}</e2>`,
    )
  if (tagged.includes('</e1>') && tagged.includes('</e2>')) return { tagged, types }
  return hasTags(written) ? { tagged: written, types: {} } : undefined
}

/** Masks that nothing else looks like: @DRUG$, SUBJ-PERSON. Some corpora repeat the latter for each word. */
const sureMask = /@([A-Za-z][\w-]{0,40})\$|\[?\b((?:SUBJ|OBJ)-[A-Z_]+)\b\]?(?: \2\b)*/g
/** Masks that count only in a row that must have a pair: [GENE], <DRUG>, DRUG1, ENTITY_A, @entity2. */
const looseMask =
  /[[<]([A-Z][A-Z_]*\d?)[\]>]|@(entity\d+)\b|\b((?:ENTITY|ENT|DRUG|GENE|PROTEIN|PROT|CHEMICAL|DISEASE|ARG)_?[12AB])\b/g

function findMasks(text: string, pattern: RegExp) {
  return Array.from(text.matchAll(pattern), ({ index, 0: mask, 1: first, 2: second, 3: third }) => ({
    span: { start: index, end: index + mask.length },
    name: first ?? second ?? third ?? '',
  })).filter(({ name }) => !/^(CLS|SEP|PAD|UNK)$/.test(name))
}

/** Whether a text marks a pair beyond doubt. */
export const hasPairMarkers = (text: string): boolean =>
  respellTags(text) !== undefined || findMasks(text, sureMask).length === 2

/** Whether a text marks a pair, counting also the masks that could be ordinary words. */
export const hasLooseMarkers = (text: string): boolean =>
  hasPairMarkers(text) || findMasks(text, looseMask).length === 2 || readTypeTags(text).mentions.length === 2

/** Where the markers give no roles, the first in the text is the head. */
export function readPairMarkers(written: string): MarkedPair | undefined {
  const respelled = respellTags(written)
  if (respelled) {
    const { text, e1, e2 } = untag(respelled.tagged)
    const types: Partial<Record<string, string>> = respelled.types
    return { text, head: { span: e1, type: types.e1 }, tail: { span: e2, type: types.e2 } }
  }
  const { text, mentions } = readTypeTags(written)
  if (mentions.length > 0) return { text, ...exactlyTwo(mentions.flatMap(toArgument), 'tagged mentions') }
  const sure = findMasks(written, sureMask)
  const masks = sure.length > 0 ? sure : findMasks(written, looseMask)
  if (masks.length === 0) return undefined
  const isTail = ({ name }: { name: string }) => Number(/^OBJ-|2$|_B$/.test(name))
  const ordered = masks
    .sort((a, b) => isTail(a) - isTail(b))
    .map(({ span, name }) => ({
      span,
      type: name
        .replace(/^(SUBJ|OBJ)-|_?\d+$|_[AB]$/g, '')
        .replace(/^(e|ent|entity|arg|head|tail|subj|obj|mask)$/i, ''),
    }))
  const isOrderAssumed = new Set(masks.map(isTail)).size === 1
  return { text: written, ...exactlyTwo(ordered, 'masks'), isMasked: true, isOrderAssumed }
}

const toArgument = ({ spans, type }: MentionRecord) => spans.map((span) => ({ span, type }))

function exactlyTwo(found: readonly MarkedArgument[], what: string) {
  const [head, tail, third] = found
  if (head && tail && !third) return { head, tail }
  return broken(
    `a pair needs two ${what}, but the text has ${found.length}; give the head and the tail in columns.`,
  )
}
