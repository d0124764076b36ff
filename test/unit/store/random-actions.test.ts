/** The model of the history is a stack of whole snapshots and a place in it. RELATA_SEEDS asks for more runs. */
import { expect, it } from 'vitest'
import type { Workspace } from '../../../main/features/workspace.ts'
import { readRelations } from '../../../main/store/corpus/relations.ts'
import { factSummary } from '../../../main/store/facts/facts.ts'
import type { Store } from '../../../main/store/store.ts'
import { peek } from '../../../main/store/history/history.ts'
import { RelataError } from '../../../shared/errors.ts'
import { seededRandom, type Random } from '../../../shared/random.ts'
import {
  contentsOf,
  corpusOf,
  label,
  said,
  semevalFile,
  unlabelled,
  workspaceWith,
} from '../../support/workspace.ts'

const seeds = Array.from({ length: Number(process.env.RELATA_SEEDS ?? 2) }, (_, index) => index + 1)

it.each(seeds)('random actions, undo, redo and reopening match the model, seed %i', async (seed) => {
  const random = seededRandom(seed)
  const workspace = await workspaceWith([...corpusOf(6), ...unlabelled(corpusOf(10, 6))])
  const latest = () => peek(workspace.session.store, 'undo')?.id
  const states = [await snapshot(workspace)]
  let at = 0
  let actions = 0
  for (let turn = 0; turn < 300; turn++) {
    const draw = random()
    if (draw < 0.02) await workspace.open(workspace.session.store.path)
    else if (draw < 0.25 && at > 0) {
      await workspace.invoke('history.undo', {})
      at--
    } else if (draw < 0.4) {
      const entry = await workspace.invoke('history.redo', {})
      expect(entry !== null).toBe(at < states.length - 1)
      if (entry) at++
    } else {
      const before = latest()
      // Some are refused, as a user's would be.
      await randomAction(workspace, random).catch((error: unknown) => {
        if (!(error instanceof RelataError) || error.code === 'internal') throw error
      })
      if (latest() !== before) {
        states.splice(++at, Infinity, await snapshot(workspace))
        actions++
      }
    }
    expect(await snapshot(workspace)).toEqual(states[at])
  }
  expect(actions).toBeGreaterThan(60)
  while (at > 0) {
    await workspace.invoke('history.undo', {})
    expect(await snapshot(workspace)).toEqual(states[--at])
  }
  expect(workspace.session.store.all('PRAGMA foreign_key_check')).toEqual([])
})

/** All that the project holds. The counts that the window shows must be those of the rows. */
async function snapshot(workspace: Workspace) {
  const { store } = workspace.session
  expect(await workspace.invoke('corpus.summary', {})).toMatchObject({
    documents: store.count('documents'),
    sentences: store.count('sentences'),
    mentions: store.count('mentions'),
    pairs: store.count('candidates'),
    labels: store.count('labels'),
    facts: store.count('facts'),
  })
  expect(store.all('SELECT * FROM document_progress')).toEqual(
    store.all(`SELECT id AS document_id, (SELECT count(*) FROM stored_sentences WHERE document_id = d.id) AS sentences,
      (SELECT count(*) FROM stored_pairs WHERE document_id = d.id AND id IN (SELECT pair_id FROM stored_labels)) AS labelled,
      0 AS checked FROM stored_documents d ORDER BY id`),
  )
  expect(store.count(`sentence_index('wrote')`)).toBe(
    store.count(`stored_sentences WHERE text LIKE '% wrote %'`),
  )
  const kept = summariseFacts(store)
  store.run(`UPDATE statement_revision SET token = token || '+'`)
  expect(kept).toEqual(summariseFacts(store))
  return contentsOf(store)
}

/** The facts that labels give are kept until the token in `statement_revision` changes. */
const summariseFacts = (store: Store) => readRelations(store).map(({ id }) => factSummary(store, id))

async function randomAction(workspace: Workspace, random: Random): Promise<unknown> {
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)]!
  const anyOf = (from: string) => pick(workspace.session.store.column(`SELECT id FROM ${from}`)) ?? 1
  const either = () => random() < 0.5
  const call = workspace.invoke.bind(workspace)
  const relations = await call('relations.list', {})
  const relation = pick(relations)
  const { name } = relation
  const [pairId, mentionId, factId, patternId] = ['pairs', 'mentions', 'facts', 'all_patterns'].map(anyOf)
  const names = (n = pick([0, 4, 8, 12])) => ({ head: `Author${n}`, tail: `Book${pick([n, n, 0])}` })
  const status = pick(['accepted', 'rejected'] as const)

  const jobs = [
    () => call('import.run', { paths: [semevalFile(corpusOf(6, pick([4, 12, 20])))], annotator: 'file' }),
    () => call('corpus.remove', { target: { importId: anyOf('imports WHERE id > 1') } }),
    () => call('mentions.find', { kind: 'terms', terms: ['wrote', 'beside'], matchCase: false, type: 'T' }),
    () => call('facts.round', { relation: name, method: pick(['dipre', 'rules']), settings: {} }),
  ]
  const edits = [
    () => label(workspace, pairId, said(name, either())),
    () => label(workspace, pairId, said(name), said(pick(relations).name, true)),
    () => label(workspace, pairId, ...(either() ? [said(null)] : [])),
    () => call('label.mark', { pairId, skipped: either(), note: pick(['', 'it’s "odd" 😀']) }),
    () => call('corpus.link', { headId: mentionId, tailId: mentionId + 1, relation: either() ? name : null }),
    () => call('suspects.keep', { pairIds: [pairId] }),
    () => call('suspects.change', { pairId, relationClass: said(name), origin: 'typed' }),
    () => call('preferences.set', { annotator: pick(['me', 'other']) }),
    () => call('samples.draw', { name: pick(['a', 'b']), size: 2, stratified: false }),
    () => call('relations.add', { name: pick(['p', 'q', 'r', 's']), key: pick([1, 2, null]) }),
    () => call('relations.update', { name, relation: { ...relation, name: pick(['p', 'x', 'y']) } }),
    () => call('relations.update', { name, relation: { ...relation, headTypes: either() ? ['A'] : [] } }),
    () =>
      call('relations.update', { name, relation: { ...relation, removed: either(), symmetric: either() } }),
    () => call('relations.merge', { name, into: pick(relations).name, reversed: either() }),
    () => call('facts.seed', { relation: name, pairs: [names(), names()] }),
    () => call('facts.judge', { factIds: [factId], status }),
    () => call('facts.correct', { factId, ...names() }),
    () => call('facts.removeSeed', { factId }),
    () => call('facts.judgePattern', { patternId, status }),
    () => call(either() ? 'facts.rejectPattern' : 'facts.allowPattern', { patternId }),
    () => call('facts.audit', { relation: name, size: 2 }),
    () => call('rules.add', { relation: name, sources: [pick(['HEAD wrote TAIL', 'HEAD ... TAIL'])] }),
    () => call('rules.remove', { ruleId: patternId }),
    () => call('mentions.add', { sentenceId: anyOf('sentences'), span: { start: 0, end: 3 }, type: 'T' }),
    () => call('mentions.update', { mentionId, moveEnd: -1, type: pick(['A', 'B']) }),
    () => call('mentions.reject', { mentionId, everywhere: either() }),
    () => call('corpus.remove', { target: { documentIds: [anyOf('documents')] } }),
    () => call('entities.merge', { entityId: anyOf('entities'), intoId: anyOf('entities') }),
  ]
  return pick<() => Promise<unknown>>(random() < 0.03 ? jobs : edits)()
}
