/** Merging a share of pairs. Labels and flags are taken in. Changes to mentions wait as fixes, since everybody's labels rest on those. */
import { classSetKey } from '../../../shared/metrics/tally.ts'
import { flip, type RelationClass } from '../../../shared/relations.ts'
import { hull, overlaps, type Span } from '../../../shared/text.ts'
import type { Flag, ShareView } from '../../../shared/views/campaigns.ts'
import { byKey, pairsOfShare } from '../../store/campaigns/shares.ts'
import { readPairContext, type PairContext } from '../../store/corpus/excerpts.ts'
import { findRelation, updateClass } from '../../store/corpus/relations.ts'
import { mentionRow } from '../../store/entities/mentions.ts'
import { listLabelRows, getMark, replaceAnnotation, saveMark, toLabel } from '../../store/labels/labels.ts'
import { pairExists } from '../../store/labels/queues.ts'
import { addToTestSample } from '../../store/labels/test-queue.ts'
import { openStage, stageRelation } from '../../store/staging/stage.ts'
import type { Store } from '../../store/store.ts'
import {
  findAddedMentionFix,
  findMentionFix,
  findPairFix,
  saveFixes,
  type FoundFix,
} from './fixes/collect.ts'
import { spansInDocument } from './hand-out-pairs.ts'
import type { Outcome } from './outcomes.ts'
import type { Returned, ReturnedPair } from './returns.ts'

/** To be called inside an action. */
export function mergePairs(store: Store, share: ShareView, returned: Returned, notes: Set<string>) {
  const { annotator } = share
  const pairIds = byKey(store, pairsOfShare(store, share))
  const translate = translator(store, returned, notes)
  const found: FoundFix[] = []
  const outcomes = returned.pairs.map((pair): Outcome => {
    const pairId = pairIds.get(pair.key)
    if (pairId === undefined) return pair.labels.length > 0 ? 'missing' : 'unlabelled'
    const scene = readPairContext(store, pairId)
    const documentId = scene.sentences[0].document_id
    const { isTurned, matches } = align(pair, scene)
    found.push(
      ...matches.flatMap(({ theirs, ours }) =>
        findMentionFix(store, theirs, mentionRow(store, ours.mentionId)),
      ),
      ...pair.addedMentions.flatMap((mention) => findAddedMentionFix(store, documentId, mention)),
      ...pair.addedPairs.flatMap((added) =>
        findPairFix(store, documentId, added, added.labels.map(translate)),
      ),
    )
    const labels = pair.labels.map(translate)
    if (labels.length === 0 || matches.every(({ theirs, ours }) => overlaps(theirs, ours)))
      return mergePair(
        store,
        pairId,
        { ...pair, labels: isTurned ? labels.map(flip) : labels },
        { ...returned, annotator },
      )
    found.push(...findPairFix(store, documentId, pair, labels))
    return 'moved'
  })
  return {
    outcomes,
    flags: listFlags(store, [...pairIds.values()], annotator),
    fixes: saveFixes(store, share, found, outcomes.includes('later')),
  }
}

/** Translates a class of the share to the project's names. Either file may have renamed or merged relations meanwhile. */
function translator(store: Store, returned: Returned, notes: Set<string>) {
  const stage = openStage(store, 0)
  return <Said extends RelationClass>(said: Said): Said => {
    const theirs = returned.relations.find(({ name }) => name === said.relation)
    if (!theirs) return said
    const { id, name } = theirs.was ?? { id: 0, name: theirs.name }
    // A renamed relation's name may have gone to another since.
    const renamed = stage.relations.filter((relation) => relation.id === id)
    const known = findRelation(renamed, name) ?? findRelation(stage.relations, name)
    if (!known) notes.add(`Added the relation "${name}", which the project did not have.`)
    else if (known.removed)
      notes.add(`"${known.name}" has been removed: its labels show when it is restored.`)
    const ours = known ?? stageRelation(stage, { ...theirs, name, aliases: [] })
    return { ...said, ...updateClass([ours], { ...said, relation: ours.name }) }
  }
}

const listFlags = (store: Store, pairIds: readonly number[], annotator: string): Flag[] =>
  pairIds.flatMap((pairId) => {
    const { unsure, note, answered } = getMark(store, pairId, annotator)
    if (answered || !(unsure || note) || !pairExists(store, pairId)) return []
    const { first, second } = readPairContext(store, pairId)
    return [{ pairId, first: first.text, second: second.text, note }]
  })

/** Which of the project's mentions each of the share's is. Moving a span may have changed which comes first. */
function align({ mentions: [a, b] }: ReturnedPair, scene: PairContext) {
  const locate = (side: 'first' | 'second') => ({
    ...hull(spansInDocument(scene, scene[side])),
    mentionId: scene[side].mentionId,
  })
  const [first, second] = [locate('first'), locate('second')]
  const gap = (one: Span, other: Span) => Math.abs(one.start - other.start) + Math.abs(one.end - other.end)
  const isTurned =
    gap(a.original, second) + gap(b.original, first) < gap(a.original, first) + gap(b.original, second)
  const [ofA, ofB] = isTurned ? [second, first] : [first, second]
  return {
    isTurned,
    matches: [
      { theirs: a, ours: ofA },
      { theirs: b, ours: ofB },
    ],
  }
}

function mergePair(
  store: Store,
  pairId: number,
  pair: ReturnedPair,
  { annotator, latest }: Returned,
): Outcome {
  const { labels, mark } = pair
  const stored = listLabelRows(store, pairId)
    .map(toLabel)
    .filter((label) => label.annotator === annotator)
  const isSame = stored.length > 0 === labels.length > 0 && classSetKey(stored) === classSetKey(labels)
  if (!isSame && stored.some(({ adjudicated }) => adjudicated)) return 'ruled'
  if (!isSame && stored.some(({ at = '' }) => at > latest)) return 'later'

  const { unsure = false, note = '' } = mark ?? {}
  const old = getMark(store, pairId, annotator)
  if (old.unsure !== unsure || old.note !== note) saveMark(store, pairId, annotator, { unsure, note })
  if (pair.drawn && labels.length > 0) addToTestSample(store, pairId)
  if (isSame) return labels.length > 0 ? 'unchanged' : 'unlabelled'
  replaceAnnotation(store, pairId, annotator, labels)
  return labels.length === 0 ? 'cleared' : stored.length === 0 ? 'added' : 'changed'
}
