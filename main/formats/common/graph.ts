/** Annotation tools' formats: a document is its mentions, and labelled arrows between them. */
import type { DocumentRecord, LabelRecord, MentionRecord, PairRecord } from '../../../shared/corpus.ts'
import { flip, verdictKey, type Verdict } from '../../../shared/relations.ts'
import type { WriteOptions } from '../format.ts'
import { agreedGold } from './items.ts'
import { parseLabel, spellLabel } from './labels.ts'
import { livePairs } from './pairs.ts'
import { broken } from './records.ts'

/** Its ends are positions among the mentions. One without a label is an unlabelled pair. */
export interface Arrow {
  readonly head: number
  readonly tail: number
  readonly label?: LabelRecord
}

/** What the tools' exports call a mention of no type, since they all need one. */
const untyped = 'Untyped'
export const writtenType = ({ type }: MentionRecord): string => type || untyped
export const readType = (type: string | null | undefined): string =>
  type === untyped ? '' : (type?.trim() ?? '')

export const labelOf = (name: string | null | undefined): LabelRecord | undefined =>
  name?.trim() ? parseLabel(name).verdict : undefined

/** The mention that an arrow cites; a missing one is a broken record. */
export const cited = (positions: ReadonlyMap<string, number>, id: string): number =>
  positions.get(id) ?? broken(`a relation cites the mention ${id}, which is not there.`)

/** Arrows between two mentions, whichever way they point, are the labels of one pair. */
export function pairsOf(arrows: readonly Arrow[]): PairRecord[] {
  const pairs = new Map<string, PairRecord>()
  for (const { head, tail, label } of arrows) {
    const [e1, e2] = [Math.min(head, tail), Math.max(head, tail)]
    const pair = pairs.get(`${e1} ${e2}`) ?? { e1, e2, labels: [] }
    pairs.set(`${e1} ${e2}`, pair)
    if (!label) continue
    const turned = head === e1 ? label : { ...label, ...flip(label) }
    const repeats = (other: LabelRecord) =>
      other.annotator === turned.annotator && verdictKey(other) === verdictKey(turned)
    if (!pair.labels.some(repeats)) pair.labels.push(turned)
  }
  return [...pairs.values()]
}

/** An annotator who left an arrow without a label has not finished, so silence is not yet "no relation". */
export function annotated(
  text: string,
  mentions: MentionRecord[],
  arrows: readonly Arrow[] | undefined,
): DocumentRecord {
  const pairs = pairsOf(arrows ?? [])
  if (mentions.length === 0) return { text, pairing: 'raw', mentions, pairs }
  const complete = arrows !== undefined && pairs.every(({ labels }) => labels.length > 0)
  return { text, pairing: 'all', complete, mentions, pairs }
}

/** The arrow that a verdict on two mentions makes, with the name to write on it. */
export const arrowOf = <T>(e1: T, e2: T, verdict: Verdict) => ({
  head: verdict.reversed ? e2 : e1,
  tail: verdict.reversed ? e1 : e2,
  name: spellLabel({ ...verdict, reversed: false }, { directionSuffix: false }),
})

/** A document's mentions and gold arrows, for a format in which a pair without an arrow has no relation. */
export function graphOf(document: DocumentRecord, { lose }: WriteOptions, { canOmitArrows = false } = {}) {
  const mentions = document.mentions.filter(({ rejected }) => !rejected)
  const positions = new Map(mentions.map((mention, index) => [mention, index]))
  const judged = livePairs(document)
    .map(({ pair, e1, e2 }) => ({ pair, e1, e2, gold: agreedGold(pair, document) }))
    .filter(({ gold }) => gold.length > 0)
  const arrows = judged.flatMap(({ pair, e1, e2, gold }) =>
    gold
      .filter(({ relation }) => relation !== null)
      .map((verdict) => ({
        ...arrowOf(positions.get(e1) ?? 0, positions.get(e2) ?? 0, verdict),
        extra: pair.labels.find((label) => verdictKey(label) === verdictKey(verdict))?.extra,
      })),
  )
  const isJudged = Boolean(document.complete) || judged.length > 0
  const unjudged = (mentions.length * (mentions.length - 1)) / 2 - judged.length
  if (!document.complete && unjudged > 0 && (isJudged || !canOmitArrows))
    lose('unlabelled pairs, which the format takes for "no relation"', unjudged)
  return { mentions, arrows, isJudged }
}
export type Graph = ReturnType<typeof graphOf>
