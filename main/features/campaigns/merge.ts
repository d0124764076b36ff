/** Merging a share: the project's labels by its annotator, on its pairs, become those of the file. */
import { fileError } from '../../../shared/errors.ts'
import { classSetKey } from '../../../shared/metrics/tally.ts'
import { flip, type RelationClass } from '../../../shared/relations.ts'
import { overlaps, plural, type Span } from '../../../shared/text.ts'
import type { Flag, MergeReport } from '../../../shared/views/campaigns.ts'
import { act } from '../../store/history/history.ts'
import { listLabelRows, getMark, replaceAnnotation, saveMark, toLabel } from '../../store/labels/labels.ts'
import { disputedIds } from '../../store/campaigns/annotations.ts'
import { findRelation, updateClass } from '../../store/corpus/relations.ts'
import { byKey, listShares, pairsOfShare } from '../../store/campaigns/shares.ts'
import { pairExists } from '../../store/labels/queues.ts'
import { addToTestSample } from '../../store/labels/test-queue.ts'
import { openStage, stageRelation } from '../../store/staging/stage.ts'
import { Store } from '../../store/store.ts'
import { locate, readReturned, type Located, type Returned, type ReturnedPair } from './returns.ts'

const editsListed = 20

/** Why a pair's label is left out. */
const reasons = {
  missing: 'no longer in the project',
  moved: 'with a mention that was moved to other words',
  later: 'with a later label in the project: this is an earlier version of the share',
  ruled: 'settled by this annotator since',
}

type Outcome = 'added' | 'changed' | 'cleared' | 'unchanged' | 'unlabelled' | keyof typeof reasons

export function mergeShare({ project, path }: { project: string; path: string }): MergeReport {
  const returned = readReturned(path)
  const { from, strays } = returned
  using store = new Store(project)
  const share = listShares(store).find(({ id }) => id === returned.id)
  if (!share)
    throw fileError({ file: path, cause: `another project ("${from}") handed it out: merge it there.` })

  // The file has the name as it was spelled when it was handed out.
  const { annotator } = share
  const pairIds = byKey(store, pairsOfShare(store, share))
  const notes = new Set<string>()
  const edits = new Set<string>()
  const subject = { kind: 'corpus' } as const
  const outcomes = act(store, { title: `merge the labels of ${annotator}`, subject }, () => {
    const translate = translator(store, returned, notes)
    return returned.pairs.map((pair): Outcome => {
      const pairId = pairIds.get(pair.key)
      if (pairId === undefined) return pair.labels.length > 0 ? 'missing' : 'unlabelled'
      const { isTurned, matches } = align(pair.mentions, locate(store, pairId))
      for (const edit of listEdits(pair, matches)) edits.add(edit)
      if (!matches.every(([theirs, ours]) => overlaps(theirs, ours))) return 'moved'
      const labels = pair.labels.map((label) => translate(isTurned ? flip(label) : label))
      return mergePair(store, pairId, { ...pair, labels }, { ...returned, annotator })
    })
  })

  const count = (outcome: string) => outcomes.filter((each) => each === outcome).length
  for (const [outcome, reason] of Object.entries(reasons))
    if (count(outcome) > 0) notes.add(`Left out ${plural(count(outcome), 'pair')} ${reason}.`)
  if (strays > 0) notes.add(`Left out ${plural(strays, 'pair')} that ${annotator} added to the share.`)
  for (const edit of edits.values().take(editsListed)) notes.add(edit)
  if (edits.size > editsListed) notes.add(`… and ${plural(edits.size - editsListed, 'other such mention')}.`)
  return {
    annotator,
    added: count('added'),
    changed: count('changed'),
    cleared: count('cleared'),
    unchanged: count('unchanged'),
    unlabelled: count('unlabelled'),
    flags: listFlags(store, [...pairIds.values()], annotator),
    notes: [...notes],
    disagreements: disputedIds(store).length,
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
    const [first, second] = locate(store, pairId)
    return [{ pairId, first: first.text, second: second.text, note }]
  })

type Two = readonly [Located, Located]

/** Which of the project's mentions each of the share's is. Moving a span may have changed which comes first. */
function align([a, b]: Two, [first, second]: Two): { isTurned: boolean; matches: Two[] } {
  const gap = (one: Span, other: Span) => Math.abs(one.start - other.start) + Math.abs(one.end - other.end)
  const isTurned = gap(a, second) + gap(b, first) < gap(a, first) + gap(b, second)
  const [ofA, ofB] = isTurned ? [second, first] : [first, second]
  return { isTurned, matches: [[a, ofA] as const, [b, ofB] as const] }
}

/** The project's mentions are not changed, since everybody's labels rest on them. Its owner is told instead. */
function listEdits({ rejected, mentions: [first, second] }: ReturnedPair, matches: readonly Two[]): string[] {
  if (rejected) return [`The share rejects "${first.text}" or "${second.text}"; the project keeps both.`]
  const spell = ({ text, type }: Located) => (type ? `"${text}" (${type})` : `"${text}"`)
  return matches.flatMap(([theirs, ours]) =>
    spell(theirs) === spell(ours)
      ? []
      : [`The share has ${spell(theirs)} where the project keeps ${spell(ours)}.`],
  )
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
