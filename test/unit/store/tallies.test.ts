import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { brotliDecompressSync } from 'node:zlib'
import { expect, it } from 'vitest'
import { searchEntities } from '../../../main/store/entities/entities.ts'
import { labelCounts } from '../../../main/store/labels/labels.ts'
import { listDecidedByLabels } from '../../../main/store/facts/stated-facts.ts'
import { listPatterns } from '../../../main/store/facts/patterns.ts'
import { readRelations, relationViews } from '../../../main/store/corpus/relations.ts'
import { sweepImports } from '../../../main/store/staging/imports.ts'
import { corpusSummary } from '../../../main/store/corpus/stats.ts'
import type { Store } from '../../../main/store/store.ts'
import { seededRandom, shuffled } from '../../../shared/random.ts'
import { root, scratchFile } from '../../support/files.ts'
import { corpusOf, label, openWorkspace, said, semevalFile } from '../../support/workspace.ts'

/** Against counting every row. */
function expectExact(store: Store) {
  const annotators = store.column<string>('SELECT DISTINCT annotator FROM labels ORDER BY 1')
  expect(corpusSummary(store)).toEqual({
    ...Object.fromEntries(
      ['documents', 'sentences', 'mentions', 'labels', 'assertions', 'facts'].map((all) => [
        all,
        store.count(all),
      ]),
    ),
    developmentDocuments: store.count(`documents WHERE split = 'dev'`),
    pairs: store.count('candidates'),
    impliedNegatives: store.count(
      `candidates p WHERE (SELECT complete FROM documents WHERE id = p.document_id)
       AND NOT EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND origin <> 'fact')`,
    ),
    unanalysed: store.count('sentences WHERE NOT analysed'),
    mentionTypes: store.column(`SELECT DISTINCT type FROM mentions WHERE type <> '' ORDER BY 1`),
    annotators,
  })
  for (const { id: relationId } of readRelations(store))
    for (const { id, support, pending, accepted, rejected } of listPatterns(store, relationId)) {
      const cited = (role: string) =>
        store.all<{ id: number; status: string }>(
          'SELECT id, status FROM facts WHERE id IN (SELECT fact_id FROM evidence WHERE pattern_id = ? AND role = ?)',
          id,
          role,
        )
      const byLabels = listDecidedByLabels(store, relationId)
      const statuses = cited('found').map(({ id, status }) =>
        byLabels.accepted.includes(id) ? 'accepted' : byLabels.rejected.includes(id) ? 'rejected' : status,
      )
      expect([support, pending, accepted, rejected]).toEqual([
        cited('support').filter(({ status }) => status !== 'rejected').length,
        ...[['pending'], ['seed', 'accepted'], ['rejected']].map(
          (all) => statuses.filter((status) => all.includes(status)).length,
        ),
      ])
    }
  for (const name of annotators)
    expect(labelCounts(store, name).mine).toBe(store.count('labels WHERE annotator = ?', name))
  for (const { name, labels } of relationViews(store))
    expect(labels).toBe(store.count('labels WHERE relation = ?', name))
  expect(
    searchEntities(store, '', 1000)
      .map(({ id, mentions }) => [id, mentions])
      .sort(),
  ).toEqual(
    store
      .all<{ id: number; n: number }>('SELECT entity_id AS id, count(*) AS n FROM mentions GROUP BY 1')
      .map(({ id, n }) => [id, n])
      .sort(),
  )
}

async function openOldProject() {
  const bytes = brotliDecompressSync(readFileSync(join(root, 'test/fixtures/version-1.relata.br')))
  const workspace = await openWorkspace()
  await workspace.invoke('project.open', { path: scratchFile('old.relata', bytes) })
  return workspace
}

it('counts exactly in an old project, through edits, imports, undo, redo and sweeps', async () => {
  const workspace = await openOldProject()
  const { store } = workspace.session
  const random = seededRandom(1)
  const any = <Value>(values: readonly Value[]) => shuffled(values, random)[0]
  const idIn = (from: string) => any(store.column(`SELECT id FROM ${from}`))
  const type = () => any(['Person', 'Place', 'Ship', ''])
  const relation = () => any(relationViews(store))
  const edits = [
    () => label(workspace, idIn('pairs'), said(any([null, relation().name]))),
    () => label(workspace, idIn('pairs WHERE id IN (SELECT pair_id FROM labels)')),
    () => workspace.invoke('mentions.update', { mentionId: idIn('mentions'), type: type() }),
    () => workspace.invoke('mentions.reject', { mentionId: idIn('mentions'), everywhere: random() < 0.5 }),
    () =>
      workspace.invoke('mentions.add', {
        sentenceId: idIn('sentences'),
        span: { start: 0, end: 3 },
        type: type(),
      }),
    () => workspace.invoke('entities.merge', { entityId: idIn('entities'), intoId: idIn('entities') }),
    (old = relation()) =>
      workspace.invoke('relations.update', {
        name: old.name,
        relation: { ...old, headTypes: [type()], tailTypes: [type()] },
      }),
    () =>
      workspace.invoke('facts.judge', {
        factIds: [idIn('facts')],
        status: any(['accepted', 'rejected'] as const),
      }),
    () => workspace.invoke('facts.rejectPattern', { patternId: idIn('all_patterns') }),
    () => workspace.invoke('history.undo', {}),
    () => workspace.invoke('history.undo', {}),
    () => workspace.invoke('history.redo', {}),
  ]
  async function step(work: () => unknown) {
    await work()
    expectExact(store)
  }

  expectExact(store)
  const grown = store.value<string>('SELECT r.name FROM patterns JOIN relations r ON r.id = relation_id')!
  const round = () => workspace.invoke('facts.round', { relation: grown, method: 'dipre' })
  await step(() =>
    workspace.invoke('facts.judge', {
      factIds: store.column(`SELECT id FROM facts WHERE status = 'pending' AND id % 2`),
      status: 'accepted',
    }),
  )
  for (const work of [round, () => workspace.invoke('history.undo', {}), round]) await step(work)
  for (let count = 0; count < 120; count++) await step(any(edits))
  await step(() => workspace.invoke('import.run', { paths: [semevalFile(corpusOf(8))] }))
  await step(() =>
    workspace.invoke('mentions.find', { kind: 'terms', terms: ['the'], matchCase: false, type: 'Word' }),
  )
  for (const way of ['undo', 'undo', 'redo', 'undo'] as const)
    await step(() => workspace.invoke(`history.${way}`, {}))
  await step(edits[4])
  const stored = store.count('stored_pairs')
  await step(() => sweepImports(store))
  expect(store.count('stored_pairs')).toBeLessThan(stored)
  await step(() => store.run('DELETE FROM stored_documents WHERE id = ?', idIn('documents')))
})
