import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { markPassages } from '../../../../main/features/entities/extractor/mark-passages.ts'
import { readExtractorKey } from '../../../../main/features/entities/extractor/definition.ts'
import {
  loadRunExtractor,
  readExtractor,
} from '../../../../main/features/entities/extractor/project-extractor.ts'
import { fitProjectTagger } from '../../../../main/features/entities/extractor/remark.ts'
import { estimateTraining } from '../../../../main/features/training/estimate.ts'
import { weighByMentions } from '../../../../main/features/training/mention-confidence.ts'
import { predictFile } from '../../../../main/features/training/predict.ts'
import { createRetyper } from '../../../../main/features/training/run-model.ts'
import { train } from '../../../../main/features/training/train.ts'
import { hasStalePassages, passagesToRemark } from '../../../../main/store/corpus/analysis.ts'
import { insertRelation } from '../../../../main/store/corpus/relations.ts'
import { checkSentence } from '../../../../main/store/entities/checks.ts'
import { holdPairs } from '../../../../main/store/entities/dependence.ts'
import { addMention, moveMention, retypeMention } from '../../../../main/store/entities/mention-edits.ts'
import {
  deleteMentionRule,
  insertMentionRule,
  readMentionRules,
} from '../../../../main/store/entities/mention-rules.ts'
import { readTaggerBytes } from '../../../../main/store/entities/taggers.ts'
import { readMarkedSentencesKey } from '../../../../main/store/entities/tagging-examples.ts'
import { removeType } from '../../../../main/store/entities/type-edits.ts'
import { act, travel } from '../../../../main/store/history/history.ts'
import { saveLabels } from '../../../../main/store/labels/labels.ts'
import { deleteRun } from '../../../../main/store/runs/runs.ts'
import { writeSettings } from '../../../../main/store/settings.ts'
import type { Store } from '../../../../main/store/store.ts'
import { relation } from '../../../../shared/relations.ts'
import { tinyEncoder } from '../../../support/encoder.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { analyseRawText, emptyStore, exportFrom, importInto } from '../../../support/importing.ts'
import { corpusOf, said, semevalFile } from '../../../support/workspace.ts'

const context = { signal: new AbortController().signal, progress() {} }
const step = { title: 'test', subject: { kind: 'corpus' } } as const

const addList = (store: Store, type: string, ...terms: string[]) =>
  insertMentionRule(store, {
    name: type,
    enabled: true,
    rule: { kind: 'terms', terms, matchCase: false, type },
  })

async function importText(store: Store, text: string) {
  await importInto(store, scratchFile('notes.txt', text), { split: 'train' })
  await analyseRawText(store)
}

async function remark(store: Store) {
  using extractor = readExtractor(store)
  return await markPassages(store, passagesToRemark(store, extractor.key), extractor, '', context)
}

const listMentions = (store: Store) =>
  store.column<string>(`SELECT text || '/' || type FROM mentions ORDER BY sentence_id, start, end`)

const pairsWithText = `SELECT p.id, a.text || '+' || b.text AS text FROM pairs p
  JOIN mentions a ON a.id = first_id JOIN mentions b ON b.id = second_id`
const listPairs = (store: Store) => store.column<string>(`SELECT text FROM (${pairsWithText}) ORDER BY text`)
const findPair = (store: Store, text: string) =>
  store.value(`SELECT id FROM (${pairsWithText}) WHERE text = ?`, text)!

const labelPair = (store: Store, pairId: number, name: string | null = null) =>
  act(store, step, () => saveLabels(store, pairId, [said(name)], { annotator: 'me', origin: 'typed' }))

async function projectWithLists(text: string) {
  const store = emptyStore()
  const drugs = addList(store, 'Drug', 'aspirin', 'heparin', 'codeine', 'quinine')
  addList(store, 'Effect', 'nausea', 'bleeding', 'rash', 'fever')
  await importText(store, text)
  return { store, drugs }
}

describe('re-marking', () => {
  const text =
    'The aspirin caused nausea. The heparin caused bleeding. The codeine caused rash. The quinine eased fever.'

  it('removes a rule’s mentions, but not those that are labelled, checked or on the screen', async () => {
    const { store, drugs } = await projectWithLists(text)
    const effectIds = () => store.column(`SELECT id FROM mentions WHERE type = 'Effect'`)
    const before = effectIds()
    labelPair(store, findPair(store, 'aspirin+nausea'))
    checkSentence(store, 2, { annotator: 'me', blind: false, types: ['Drug', 'Effect'] })
    holdPairs(store, [findPair(store, 'codeine+rash')])
    deleteMentionRule(store, drugs)

    expect(await remark(store)).toMatchObject({ added: 0, changed: 0, removed: 1 })
    expect(listPairs(store)).toEqual(['aspirin+nausea', 'codeine+rash', 'heparin+bleeding'])
    expect(effectIds()).toEqual(before)
    expect(hasStalePassages(store, readExtractorKey(store))).toBe(false)
  })

  it('gives a checked sentence only the types that it was not checked for', async () => {
    const { store } = await projectWithLists('The aspirin and insulin hurt the liver.')
    checkSentence(store, 1, { annotator: 'me', blind: false, types: ['Drug'] })
    addList(store, 'Drug', 'insulin')
    addList(store, 'Organ', 'liver')
    await remark(store)
    expect(listMentions(store)).toEqual(['aspirin/Drug', 'liver/Organ'])
  })

  it('leaves undo and redo working', async () => {
    const { store, drugs } = await projectWithLists(text)
    act(store, step, () => addMention(store, 2, { start: 12, end: 18 }, 'Verb'))
    labelPair(store, findPair(store, 'aspirin+nausea'))
    for (let steps = 0; steps < 2; steps++) travel(store, 'undo')
    deleteMentionRule(store, drugs)
    await remark(store)
    for (let steps = 0; steps < 2; steps++) travel(store, 'redo')

    expect(listPairs(store)).toEqual(['aspirin+nausea', 'caused+bleeding'])
    expect(store.count('labels')).toBe(1)
    expect(store.all('PRAGMA foreign_key_check')).toEqual([])
  })

  it('gives another type the words of a removed one, and undo brings its labels back', async () => {
    const { store } = await projectWithLists(text)
    labelPair(store, findPair(store, 'aspirin+nausea'))
    const before = listPairs(store)
    act(store, step, () => removeType(store, 'Drug'))
    expect(listPairs(store)).toEqual([])
    const medicines = addList(store, 'Medicine', 'heparin')
    await remark(store)
    expect(listPairs(store)).toEqual(['heparin+bleeding'])

    deleteMentionRule(store, medicines)
    travel(store, 'undo')
    await remark(store)
    expect(listPairs(store)).toEqual(before)
    expect(store.count('labels')).toBe(1)
    expect(store.all('PRAGMA foreign_key_check')).toEqual([])
  })

  it('keeps the matches of a list that an earlier release did not store', async () => {
    const { store, drugs } = await projectWithLists(text)
    store.run('UPDATE stored_mentions SET replaceable = 0')
    deleteMentionRule(store, drugs)
    expect(await remark(store)).toMatchObject({ removed: 0 })
  })

  it('pairs across sentences within the reach, and never one entity with itself', async () => {
    const { store } = await projectWithLists(
      'We gave aspirin, and more aspirin. Then came nausea. Later came fever.',
    )
    expect(listPairs(store)).toEqual([])
    writeSettings(store, { reach: 1 })
    await remark(store)
    expect(listPairs(store)).toEqual(['aspirin+nausea', 'nausea+fever'])
    writeSettings(store, { reach: 0 })
    await remark(store)
    expect(listPairs(store)).toEqual([])
  })
})

it('drops the value of a mention that is resized or retyped', async () => {
  const store = emptyStore()
  await importText(store, 'It opened on 3 May 1990. It grew in 1995. It closed in 2001.')
  const [resized, retyped] = store.column('SELECT id FROM mentions WHERE value IS NOT NULL ORDER BY id')
  moveMention(store, resized!, '3 May '.length, 0)
  retypeMention(store, retyped!, 'Product')
  expect(store.column('SELECT value FROM mentions ORDER BY id')).toEqual([null, null, '2001'])
})

it('notices that annotated sentences have gone, so that they teach no longer', async () => {
  const store = emptyStore()
  await importInto(store, semevalFile(corpusOf(2)), { split: 'train' })
  const before = readMarkedSentencesKey(store)
  store.run('DELETE FROM stored_documents WHERE id = 1')
  expect(readMarkedSentencesKey(store)).not.toBe(before)
})

it('gives a run the former types of a whole document too', () => {
  const mention = { start: 0, end: 3, type: 'Firm' }
  const document = { sentences: [{ text: 'Abc' }], entities: [{ mentions: [{ ...mention, sentence: 0 }] }] }
  const pair = { text: 'Abc', first: mention, second: mention, entities: { document, first: 0, second: 0 } }
  const [one, other] = [pair, pair].map(createRetyper(() => 'ORG'))
  expect(JSON.stringify(one)).not.toContain('Firm')
  expect(one!.entities!.document).toBe(other!.entities!.document)
})

it('carries a name through a book', async () => {
  const store = emptyStore()
  addList(store, 'Person', 'Marie Curie', 'Curie')
  const filler = Array.from(
    { length: 26 },
    (_, n) => `${`it rained${' on'.repeat(300)} for ${n} days. `.repeat(3)}`,
  )
  await importText(store, ['Marie Curie was a chemist.', ...filler, 'Then Curie left.'].join('\n\n'))
  expect(store.count('passages')).toBeGreaterThan(12)
  expect(
    store.column(`SELECT name FROM mentions m JOIN entities e ON e.id = entity_id WHERE text = 'Curie'`),
  ).toEqual(['Marie Curie'])
})

async function projectWithLabels() {
  const drugs = ['aspirin', 'heparin', 'codeine', 'quinine']
  const sentences = drugs.flatMap((drug) => [
    `The ${drug} caused nausea.`,
    `The ${drug} caused bleeding.`,
    `We saw no ${drug} near the rash.`,
  ])
  const { store, drugs: ruleId } = await projectWithLists(sentences.join(' '))
  insertRelation(store, relation.parse({ name: 'causes', headTypes: ['Drug'], tailTypes: ['Effect'] }))
  for (const { id, text } of store.all<{ id: number; text: string }>(pairsWithText))
    labelPair(store, id, text.endsWith('rash') ? null : 'causes')
  return { store, ruleId }
}

it('trains a run on a list’s mentions that reads a new folder, also after an export', async () => {
  const { store, ruleId } = await projectWithLabels()
  await train({ project: store.path, model: 'live', settings: {}, seed: 1 }, context)
  await fitProjectTagger({ project: store.path }, context)
  deleteMentionRule(store, ruleId)

  const copy = emptyStore()
  await importInto(copy, await exportFrom(store, 'relata'))
  expect(readMentionRules(copy).map(({ name }) => name)).toEqual(['Effect'])
  expect(readTaggerBytes(copy)?.equals(readTaggerBytes(store)!)).toBe(true)
  using extractor = loadRunExtractor(copy, 1)
  expect(extractor.tagger?.types.toSorted()).toEqual(['Drug', 'Effect'])

  const folder = join(scratchFolder(), 'next')
  mkdirSync(folder)
  for (const name of ['may.txt', 'same.txt'])
    writeFileSync(join(folder, name), 'It was a calm ward. The quinine caused fever.')
  const predict = async (format: string) => {
    const path = join(scratchFolder(), 'out')
    await predictFile({ project: copy.path, runId: 1, file: folder, format, path }, context)
    return readFileSync(path, 'utf8')
  }
  expect(await predict('facts-csv')).toMatch(
    /quinine,causes,fever,pending,0\.\d+.*The quinine caused fever\.,?.*may\.txt/s,
  )
  expect(JSON.parse(await predict('docred'))).toMatchObject([
    {
      title: 'may.txt',
      vertexSet: [[{ name: 'quinine', type: 'Drug' }], [{ name: 'fever', type: 'Effect' }]],
      labels: [{ h: 0, t: 1, r: 'causes', evidence: [1] }],
    },
    { title: 'same.txt', labels: [{ r: 'causes' }] },
  ])
  expect(await predict('pubtator')).toMatch(/^may\tcauses\tquinine\tfever$/m)
  writeFileSync(join(folder, 'ward.md'), '# A calm ward\n\nThe quinine caused fever.')
  expect(JSON.parse(await predict('docred')).at(-1)).toMatchObject({ title: 'ward.md' })
}, 60_000)

it('tries the tagger and the test text to estimate a run’s time', async () => {
  const { store } = await projectWithLabels()
  const entities = [
    { type: 'Drug', start: 1, end: 2 },
    { type: 'Effect', start: 3, end: 4 },
  ]
  const record = { tokens: 'Some insulin brought fever .'.split(' '), entities, relations: [] }
  await importInto(store, scratchFile('test.json', JSON.stringify([record])), { split: 'test' })
  const stages = new Set<string>()
  const progress = ({ stage }: { stage: string }) => void stages.add(stage)
  const cost = await estimateTraining(
    { project: store.path, model: 'live', settings: {} },
    { ...context, progress },
  )
  expect(cost?.seconds).toBeGreaterThan(0)
  expect([...stages]).toEqual(expect.arrayContaining(['Reading the mentions', 'Analysing']))
})

it('weighs a relation by the tagger’s confidence in its mentions', async () => {
  const { store } = await projectWithLists('The aspirin caused nausea.')
  const pairId = findPair(store, 'aspirin+nausea')
  const weigh = (confidence: number) =>
    weighByMentions(store, { pairId, relationClass: said('causes'), confidence })
  expect(weigh(0.25)).toMatchObject({ relationClass: said('causes'), confidence: 0.25 })
  store.run(`UPDATE stored_mentions SET origin = 'model', confidence = 0.5 WHERE text = 'nausea'`)
  expect(weigh(0.8)).toMatchObject({ relationClass: said('causes'), confidence: 0.4 })
  expect(weigh(0.2)).toMatchObject({ relationClass: said('causes'), confidence: 0.1 })
})

it('uses a run’s fine-tuned tagger as the project’s, until the run is deleted', async () => {
  const { store } = await projectWithLabels()
  const tagger = tinyEncoder()
  const run = await train({ project: store.path, model: 'live', settings: {}, seed: 1, tagger }, context)
  expect(run.tagger).toBe(tagger)
  const listTaggedTypes = () => {
    using extractor = readExtractor(store)
    return extractor.tagger?.types.toSorted()
  }
  writeSettings(store, { taggerRun: run.at })
  expect(listTaggedTypes()).toEqual(['Drug', 'Effect'])
  expect(hasStalePassages(store, readExtractorKey(store))).toBe(true)
  await remark(store)
  deleteRun(store, run.id)
  expect(listTaggedTypes()).toBeUndefined()
}, 60_000)
