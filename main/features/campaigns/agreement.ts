/** How far a project's annotators agree. Each pair is a unit, and an annotator's set of labels for it is one category. */
import { hash } from 'node:crypto'
import { RelataError } from '../../../shared/errors.ts'
import { listCouples, krippendorffsAlpha, meanKappa, type Unit } from '../../../shared/metrics/agreement.ts'
import { classSetKey } from '../../../shared/metrics/tally.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import type { Agreement, CountedCoefficients } from '../../../shared/views/campaigns.ts'
import {
  createAnnotationUpdater,
  disputedIds,
  hasLabelsBy,
  sharedPairs,
} from '../../store/campaigns/annotations.ts'
import { hasMarkingsBy } from '../../store/campaigns/markings.ts'
import { spellAnnotator } from '../../store/campaigns/names.ts'
import { readRelations } from '../../store/corpus/relations.ts'
import type { Store } from '../../store/store.ts'
import { computeInterval, resamplePassages } from './resampling.ts'
import { measureSpanAgreement } from './sentences/agreement.ts'

/** Pairs that were labelled alike, with each annotator's classes by the annotator's number. */
interface Kind {
  readonly said: readonly (readonly RelationClass[] | undefined)[]
  readonly passageIds: readonly number[]
}

export function measureAgreement(store: Store, names?: readonly string[]): Agreement {
  const among = chooseAnnotators(store, names)
  const { annotators, relations, kinds } = readKinds(store, among)
  const listUnits = (
    chosen: readonly Kind[],
    rate: (relationClasses: readonly RelationClass[]) => string,
  ): Unit[] =>
    chosen.map(({ said, passageIds }) => ({
      ratings: said.map((relationClasses) => (relationClasses ? rate(relationClasses) : null)),
      times: passageIds.length,
    }))
  const units = listUnits(kinds, classSetKey)

  const ofRelation = (relation: string | null) => {
    const isIt = (relationClass: RelationClass) => relationClass.relation === relation
    const rate = (relationClasses: readonly RelationClass[]) =>
      relationClasses.some(isIt) ? classSetKey(relationClasses.filter(isIt)) : '-'
    const given = kinds.filter(({ said }) => said.some((relationClasses) => relationClasses?.some(isIt)))
    return { relation, ...counts(listUnits(given, rate)), ...coefficients(listUnits(kinds, rate)) }
  }
  const ofCouple = (couple: [number, number]) => {
    const [first = '', second = ''] = couple.map((rater) => annotators[rater])
    const both = units
      .map(({ ratings, times }) => ({ ratings: couple.map((rater) => ratings[rater] ?? null), times }))
      .filter(({ ratings }) => !ratings.includes(null))
    return { first, second, ...counts(both), ...coefficients(both) }
  }
  return {
    annotators,
    ...counts(units),
    ...coefficients(units),
    intervals: listIntervals(kinds, units),
    relations: [...relations, null].map(ofRelation),
    couples: listCouples(annotators.length)
      .map(ofCouple)
      .filter(({ pairs }) => pairs > 0),
    disagreements: disputedIds(store).length,
    spans: measureSpanAgreement(store, among),
    fingerprint: hash('sha256', JSON.stringify([annotators, units])).slice(0, 12),
  }
}

/** The pairs that several annotators have labelled, with what each said. Only those `among` count. */
export function readSharedPairs(store: Store, among: readonly string[] | undefined) {
  const update = createAnnotationUpdater(store)
  const pairs = sharedPairs(store)
    .map(({ opinions, ...pair }) => ({
      ...pair,
      said: new Map(
        update(opinions)
          .filter(({ annotator }) => among?.includes(annotator) ?? true)
          .map(({ annotator, verdicts }) => [annotator, verdicts]),
      ),
    }))
    .filter(({ said }) => said.size > 1)
  return { pairs, annotators: [...new Set(pairs.flatMap(({ said }) => [...said.keys()]))].sort() }
}

/** The names in the project's spelling. One that it does not know is refused. */
export function chooseAnnotators(store: Store, names: readonly string[] | undefined): string[] | undefined {
  const among = names?.map((name) => spellAnnotator(store, name))
  const unknown = among?.find((name) => !hasLabelsBy(store, name) && !hasMarkingsBy(store, name))
  if (unknown !== undefined) throw new RelataError('not-found', `The project has no label by "${unknown}".`)
  return among
}

function readKinds(store: Store, among: readonly string[] | undefined) {
  const { pairs, annotators } = readSharedPairs(store, among)
  const alike = Map.groupBy(pairs, ({ said }) => JSON.stringify([...said]))
  const kinds = [...alike.values()].map((same): Kind => ({
    said: annotators.map((annotator) => same[0]?.said.get(annotator)),
    passageIds: same.map(({ passageId }) => passageId),
  }))
  return {
    annotators,
    kinds,
    relations: readRelations(store).flatMap(({ name, removed }) => (removed ? [] : [name])),
  }
}

const coefficients = (units: readonly Unit[]) => ({
  kappa: meanKappa(units),
  alpha: krippendorffsAlpha(units),
})

function counts(units: readonly Unit[]): Pick<CountedCoefficients, 'pairs' | 'agreed'> {
  const total = (some: readonly Unit[]) => some.reduce((sum, { times }) => sum + times, 0)
  const isUnanimous = ({ ratings }: Unit) => new Set(ratings.filter((rating) => rating !== null)).size === 1
  return { pairs: total(units), agreed: total(units.filter(isUnanimous)) }
}

function listIntervals(kinds: readonly Kind[], units: readonly Unit[]): Agreement['intervals'] {
  const members = kinds.flatMap(({ passageIds }, kind) =>
    passageIds.map((passageId) => ({ passageId, kind })),
  )
  const passages = [...Map.groupBy(members, ({ passageId }) => passageId).values()]
  const resamples = resamplePassages(passages, (drawn) => {
    const times = new Int32Array(kinds.length)
    for (const passage of drawn) for (const { kind } of passage) times[kind] = (times[kind] ?? 0) + 1
    return coefficients(units.map(({ ratings }, kind) => ({ ratings, times: times[kind] ?? 0 })))
  })
  return {
    kappa: computeInterval(resamples.map(({ kappa }) => kappa)),
    alpha: computeInterval(resamples.map(({ alpha }) => alpha)),
  }
}
