/** The kept scores as a table of methods by relations, for the screen and for reports. */
import { createRelationNamer } from '../../../shared/relations.ts'
import { computeMean } from '../../../shared/metrics/spread.ts'
import { termProtocol, type TermScore } from '../../../shared/terms.ts'
import type { ReportSection } from '../../../shared/views/report-sections.ts'
import {
  outdatedNote,
  type TermCell,
  type TermRow,
  type TermSetup,
  type TermTable,
} from '../../../shared/views/terms.ts'
import { termMethods } from '../../models/terms/catalogue.ts'
import { factsFingerprint } from '../../store/terms/known-facts.ts'
import { readRelations } from '../../store/corpus/relations.ts'
import type { Store } from '../../store/store.ts'
import { listTermScores } from '../../store/terms/term-scores.ts'
import { getSource, getTitle } from './plan.ts'

export const isOutdated = ({ protocol }: TermScore): boolean => protocol !== termProtocol

/** A key that is equal for the scores of one row of the table. It ignores the protocol. */
export const rowKey = ({ method, vectors, settings }: TermScore | TermSetup): string =>
  JSON.stringify([
    method,
    vectors ?? null,
    Object.entries(settings).sort(([a], [b]) => a.localeCompare(b, 'en')),
  ])

const getPlace = ({ setup }: TermRow) => termMethods.findIndex(({ id }) => id === setup.method)

export function termTable(store: Store): TermTable {
  const known = readRelations(store).filter(({ removed }) => !removed)
  const scores = listTermScores(store).filter(({ relation }) => known.some(({ name }) => name === relation))
  const relations = known
    .filter(({ name }) => scores.some(({ relation }) => relation === name))
    .map(({ id, name }) => ({ name, fingerprint: factsFingerprint(store, id) }))

  const [current, outdated] = [false, true].map((wanted) =>
    tabulate(
      scores.filter((score) => isOutdated(score) === wanted),
      relations,
      wanted,
    ),
  ) as [TermRow[], TermRow[]]
  return { relations: relations.map(({ name }) => name), rows: [...current, ...outdated] }
}

function tabulate(
  scores: readonly TermScore[],
  relations: readonly { readonly name: string; readonly fingerprint: string }[],
  outdated: boolean,
): TermRow[] {
  const latest = new Map(scores.map((score) => [rowKey(score), score]))
  const rows = [...latest].map(([key, { method, vectors, settings, seed }]): TermRow => {
    const row = scores.filter((score) => rowKey(score) === key)
    const setup = { method, vectors: vectors ?? undefined, settings, seed }
    const cells = relations.map(({ name, fingerprint }) =>
      getCell(
        row.filter(({ relation }) => relation === name),
        fingerprint,
      ),
    )
    const meanF1 = cells.every((cell) => cell !== null) ? computeMean(cells.map(({ f1 }) => f1)) : null
    const title = outdated ? `${getTitle(setup)} (earlier protocol)` : getTitle(setup)
    return { title, source: getSource(setup), setup, outdated, cells, meanF1 }
  })
  return [...Map.groupBy(rows, ({ source }) => source).values()].flatMap((group) =>
    group.sort((a, b) => getPlace(a) - getPlace(b) || a.title.localeCompare(b.title, 'en')),
  )
}

/**
 * Averages each seed's latest score on the current facts. If there is none, it uses the facts that were last scored
 * on.
 */
function getCell(scores: readonly TermScore[], current: string): TermCell | null {
  const latest = scores.findLast(({ fingerprint }) => fingerprint === current) ?? scores.at(-1)
  if (!latest) return null
  const { fingerprint, testFacts } = latest
  const bySeed = new Map(
    scores.filter((score) => score.fingerprint === fingerprint).map((score) => [score.seed, score]),
  )
  const averaged = (measure: 'precision' | 'recall' | 'f1') =>
    computeMean([...bySeed.values()].map((score) => score[measure]))
  return {
    precision: averaged('precision'),
    recall: averaged('recall'),
    f1: averaged('f1'),
    fingerprint,
    testFacts,
    seeds: [...bySeed.keys()].sort((a, b) => a - b),
    stale: fingerprint !== current,
  }
}

/** Scores of an earlier protocol have tables of their own, so that no chart sets them beside the others. */
export function termSections(store: Store): ReportSection[] {
  const { relations: names, rows } = termTable(store)
  const relations = names.map(createRelationNamer(readRelations(store)))
  const outdated = describeRows(
    relations,
    rows.filter((row) => row.outdated),
  ).map((section) => ({
    ...section,
    id: `${section.id}-earlier`,
    title: `${section.title}, by the earlier protocol`,
    note: `${outdatedNote} ${section.note ?? ''}`,
  }))
  return [
    ...describeRows(
      relations,
      rows.filter((row) => !row.outdated),
    ),
    ...outdated,
  ]
}

function describeRows(relations: readonly string[], rows: readonly TermRow[]): ReportSection[] {
  if (rows.length === 0) return []
  const cells = rows.flatMap((row) =>
    relations.flatMap((relation, column) => {
      const cell = row.cells[column]
      return cell ? [{ ...cell, row, relation }] : []
    }),
  )
  const provenance = {
    metric: 'F1 of the relation’s facts against sampled pairs',
    split: '30% of each relation’s pairs for testing',
    seeds: [...new Set(cells.flatMap(({ seeds }) => seeds))].sort((a, b) => a - b),
    fingerprint: [...new Set(cells.map(({ fingerprint }) => fingerprint))].join(', '),
  }
  const stale = new Set(cells.filter((cell) => cell.stale).map(({ relation }) => relation))
  const note =
    'Each figure is a mean over its seeds.' +
    (stale.size > 0 ? ` Some were measured before the facts last changed: ${[...stale].join(', ')}.` : '')
  const label = ({ title, source }: TermRow) => (source ? `${title} (${source})` : title)
  return [
    {
      id: 'term-pairs',
      title: 'Term pairs: test F1 of each method on each relation',
      provenance,
      columns: ['Method', 'Vectors', ...relations, 'Mean'],
      rows: rows.map((row) => [
        row.title,
        row.source,
        ...row.cells.map((cell) => cell?.f1 ?? null),
        row.meanF1,
      ]),
      note,
    },
    {
      id: 'term-pairs-detail',
      title: 'Term pairs: precision and recall',
      provenance,
      columns: ['Relation', 'Method', 'Precision', 'Recall', 'F1', 'Test facts', 'Seeds'],
      rows: cells.map(({ relation, row, precision, recall, f1, testFacts, seeds }) => [
        relation,
        label(row),
        precision,
        recall,
        f1,
        testFacts,
        seeds.join(', '),
      ]),
      drawing: { kind: 'bars', x: 'Relation', y: 'F1', series: 'Method' },
      note,
    },
  ]
}
