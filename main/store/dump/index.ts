/** A project as a stream of corpus items, for the writers. */
import type { CorpusItem, PatternRecord } from '../../../shared/corpus.ts'
import type { PatternDefinition } from '../../../shared/patterns/index.ts'
import { relation as relationSchema } from '../../../shared/relations.ts'
import { listDisputedSentences } from '../campaigns/markings.ts'
import { readEntityRecord } from '../entities/entities.ts'
import { listTypeRenamings } from '../entities/type-renamings.ts'
import { readDefinedTypes } from '../entities/types.ts'
import { listExperiments } from '../runs/experiments.ts'
import { readRelations } from '../corpus/relations.ts'
import { readPathTags } from '../facts/rules.ts'
import { dumpDistinctions } from '../entities/duplicates.ts'
import { dumpExtractor } from '../entities/extractor-records.ts'
import { extractorParts } from '../runs/run-extractors.ts'
import { dumpRun } from '../runs/run-records.ts'
import { listRuns, weightParts } from '../runs/runs.ts'
import { sealedPassages, sealEvents } from '../labels/seal.ts'
import { chosenSettings } from '../settings.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { listTermScores } from '../terms/term-scores.ts'
import { dumpDocument, type DumpOptions } from './documents.ts'
import { dumpFacts } from './facts.ts'
import type { Selected } from './selection.ts'

interface Extras {
  /** Whether facts come with their sentences. */
  readonly quoted?: boolean
  /** Whether to add the facts that only labels and assertions give, for a format that holds facts in their place. */
  readonly stated?: boolean
  /** Gives what is selected of a document. Facts, patterns and runs are then left out. */
  readonly readSelected?: Selected['read']
  /** Called after each document with the fraction of the documents that is done. */
  readonly onDocument?: (fraction: number) => void
}

/**
 * Streams a project's items, and may be iterated many times. Unless `whole`, it leaves out what
 * `countLeftOutOfDump` lists.
 */
export function dump(
  store: Store,
  whole: boolean,
  { quoted = false, stated = false, readSelected, onDocument }: Extras = {},
): Iterable<CorpusItem> {
  const cited = store.column(
    `SELECT id FROM all_pairs WHERE id IN (SELECT pair_id FROM evidence UNION SELECT pair_id FROM predictions)
     ORDER BY document_id, id`,
  )
  const options = { whole, refs: new Map(whole ? cited.map((pairId, ref) => [pairId, ref]) : []) }
  return {
    *[Symbol.iterator]() {
      const { negativeLabel, directionSuffix, ...settings } = chosenSettings(store)
      yield { kind: 'spelling', spelling: { negativeLabel, directionSuffix } }
      yield {
        kind: 'settings',
        ...typeRecords(store),
        settings,
        ...(whole && { ...evaluationRecords(store), ...dumpExtractor(store), ...dumpDistinctions(store) }),
      }
      const relations = readRelations(store).filter(({ removed }) => whole || !removed)
      for (const relation of relations) yield { kind: 'relation', relation: relationSchema.parse(relation) }
      if (whole) yield* merges(store)
      const documentIds = store.column('SELECT id FROM documents ORDER BY id')
      for (const [index, id] of documentIds.entries()) {
        const document = readSelected ? readSelected(id) : dumpDocument(store, id, options)
        if (document) yield { kind: 'document', document }
        onDocument?.(index / documentIds.length)
      }
      if (readSelected) return
      const patternRefs = new Map<number, number>()
      yield* patterns(store, patternRefs)
      for (const relation of relations)
        yield* dumpFacts(store, relation, { ...options, quoted, stated }, patternRefs)
      for (const tag of readPathTags(store)) yield { kind: 'pathTag', tag }
      if (whole) yield* runs(store, options)
    },
  }
}

function typeRecords(store: Store) {
  const entityTypes = readDefinedTypes(store).map(({ id: _id, ...type }) => type)
  const typeRenamings = listTypeRenamings(store)
  return {
    ...(entityTypes.length > 0 && { entityTypes }),
    ...(typeRenamings.length > 0 && { typeRenamings }),
  }
}

function evaluationRecords(store: Store) {
  const seal = sealEvents(store)
  const experiments = listExperiments(store).map(({ id: _id, ...record }) => record)
  const termScores = listTermScores(store)
  return {
    ...(termScores.length > 0 && { termScores }),
    ...(seal.length > 0 && { seal }),
    ...(experiments.length > 0 && { experiments: experiments.reverse() }),
  }
}

function* merges(store: Store): Generator<CorpusItem> {
  const merged = store.all<{ id: number; merged_into: number }>(
    'SELECT id, merged_into FROM entities WHERE merged_into ORDER BY key',
  )
  for (const { id, merged_into: into } of merged) {
    yield { kind: 'merge', entity: readEntityRecord(store, id), into: readEntityRecord(store, into) }
  }
}

function* patterns(store: Store, refs: Map<number, number>): Generator<CorpusItem> {
  const rows = store.all<
    Omit<PatternRecord, 'ref' | 'definition' | 'rejected'> & {
      id: number
      rejected: number
      definition: Json<PatternDefinition>
    }
  >(
    `SELECT p.id, r.name AS relation, method, round, definition, specificity, rejected
     FROM all_patterns p JOIN stored_relations r ON r.id = p.relation_id ORDER BY p.id`,
  )
  for (const [ref, { id, definition, rejected, ...pattern }] of rows.entries()) {
    refs.set(id, ref)
    yield {
      kind: 'pattern',
      pattern: { ref, ...pattern, definition: fromJson(definition), rejected: rejected === 1 || undefined },
    }
  }
}

function* runs(store: Store, { refs, whole }: DumpOptions): Generator<CorpusItem> {
  for (const run of listRuns(store).reverse()) {
    yield { kind: 'run', run: dumpRun(store, run, refs) }
    for (const part of whole ? weightParts(store, run.id) : [])
      yield { kind: 'weights', base64: part.toString('base64') }
    for (const part of extractorParts(store, run.id))
      yield { kind: 'weights', of: 'extractor', base64: part.toString('base64') }
  }
}

/** Counts what a dump leaves out unless it is whole. */
export function setAside(store: Store): { what: string; count: number }[] {
  return [
    { what: 'labels of removed relations', count: store.count('labels WHERE removed') },
    {
      what: 'facts of removed relations',
      count: store.count('facts WHERE relation_id IN (SELECT id FROM relations WHERE removed)'),
    },
    {
      what: 'labels of rejected mentions',
      count: store.count('labels l WHERE NOT EXISTS (SELECT 1 FROM pairs WHERE id = l.pair_id)'),
    },
    { what: 'annotators’ fixes that wait for a review', count: store.count(`fixes WHERE state = 'open'`) },
    { what: 'sentences on whose mentions annotators disagree', count: listDisputedSentences(store).length },
    { what: 'rules for finding mentions', count: store.count('mention_rules') },
    { what: 'pairs of entities that were told apart', count: store.count('distinctions') },
    { what: 'kept PDF files', count: store.count('originals o JOIN documents d ON d.id = o.document_id') },
    { what: 'trained runs', count: store.count('runs') },
    { what: 'results of experiments', count: store.count('experiments') },
    { what: 'scores of term-pair methods', count: store.count('term_scores') },
    { what: 'reasons for proposed term pairs', count: store.count('facts WHERE grounds IS NOT NULL') },
    { what: 'seals of test passages', count: sealedPassages(store).size },
  ].filter(({ count }) => count > 0)
}
