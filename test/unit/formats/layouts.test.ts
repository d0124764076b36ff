/** Other people's layouts come in with no flags. The files of `fixtures/layouts` all say the same of two sentences. */
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { getSurface } from '../../../main/formats/common/items.ts'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { readReported } from '../../support/tables.ts'

const fixtures = join(import.meta.dirname, '../../fixtures')

const listMentions = (documents: readonly DocumentRecord[]) =>
  documents.flatMap(({ text, mentions }) =>
    mentions.map((mention) => [getSurface(text, mention), mention.type].filter(Boolean).join(':')),
  )

const stated = [
  'Mara Voss | founder_of | Kitewell',
  'Kitewell | based_in | Dorn',
  'Ilo Brandt | founder_of | Ferrow Mills',
]
const typed = ['Mara Voss:PER', 'Kitewell:ORG', 'Dorn:LOC', 'Ferrow Mills:ORG', 'Ilo Brandt:PER']
const withoutTypes = /^(finred|t-rex|wiki-zsl|linearised|webnlg|unlabelled|pair-(?!klue|tokens|fewrel))/

test.each(readdirSync(join(fixtures, 'layouts')))('%s', async (name) => {
  const { documents, statements, problems } = await readReported(join(fixtures, 'layouts', name))
  const [kind] = name.split('-')
  const expected =
    kind === 'mentions'
      ? []
      : kind === 'unlabelled'
        ? stated.map((each) => each.replace(/\w+_\w+/, '?'))
        : stated
  const mentions =
    kind === 'facts' ? [] : withoutTypes.test(name) ? typed.map((each) => each.slice(0, -4)) : typed
  expect(problems).toEqual([])
  expect(statements.toSorted()).toEqual(expected.toSorted())
  expect(new Set(listMentions(documents))).toEqual(new Set(mentions))
  const listsRelations = !['pair', 'unlabelled', 'mentions'].includes(kind!)
  for (const { complete } of documents) expect(Boolean(complete)).toBe(listsRelations)
})

const founded = 'Mara Voss | founded | Kitewell'
const tagged = [
  'Mara Voss',
  'Kitewell Labs',
  'Ilo Brandt',
  'Ferrow Mills',
  'Tessa Quill',
  'Lumenix Group',
  'Oren Pike',
  'Oakmint Bank',
]
const numbered = [0, 0, 1, 18].map((label, at) => `${tagged[2 * at]} | ${label} | ${tagged[2 * at + 1]}`)

test.each<[string, string[], string[]]>([
  ['records/crossre.jsonl', ['Mara Voss:person', 'Kitewell:organisation'], ['Mara Voss | role | Kitewell']],
  [
    'records/dygie.jsonl',
    ['Mara Voss:PER', 'Kitewell:ORG', 'Ferrow:ORG', 'Ilo Brandt:PER'],
    [founded, 'Ilo Brandt | founded | Ferrow'],
  ],
  ['records/hf-tagged-sentences.jsonl', tagged, numbered],
  ['records/hf-tagged-sentences.parquet', tagged, numbered],
  ['records/ls-tasks-by-id.json', ['Mara Voss:PER', 'Kitewell Labs:ORG'], [`${founded} Labs`]],
  [
    'records/pipes.rel',
    ['fever', 'Zorex', 'rash', 'Belcin'],
    ['fever | related | Zorex', 'rash | related | Belcin'],
  ],
  ['records/rebel.jsonl', ['Mara Voss', 'Kitewell'], ['Kitewell | founded by | Mara Voss']],
  ['records/spo-list-h-t.jsonl', ['李明', '风筝公司'], ['李明 | 创办 | 风筝公司']],
  ['records/spo-list.jsonl', ['李明:人物', '风筝公司:企业'], ['李明 | 创办 | 风筝公司']],
  ['records/table-as-json.json', ['Mara Voss', 'Kitewell'], [founded]],
  ['records/triple-list.json', ['Mara Voss', 'Kitewell', 'Dorn'], [founded, 'Kitewell | based_in | Dorn']],
  ['tables/chinese-header.csv', ['李明', '王芳'], ['李明 | 同事 | 王芳']],
  ['tables/dict-cells.csv', ['Mara Voss:PER', 'Kitewell:ORG'], [founded]],
  ['tables/e1-is-an-offset.csv', ['Zorex', 'fever'], ['Zorex | cause | fever']],
  ['tables/ls-export.csv', ['Mara Voss:PER', 'Kitewell Labs:ORG'], []],
  [
    'tables/masked-with-header.tsv',
    ['@GENE$:GENE', '@DISEASE$:DISEASE', '@DISEASE$:DISEASE', '@GENE$:GENE'],
    ['@GENE$ | related | @DISEASE$', '@DISEASE$ | - | @GENE$'],
  ],
])('%s', async (name, mentions, statements) => {
  const corpus = await readReported(join(fixtures, 'cases', name))
  expect([listMentions(corpus.documents), corpus.statements, corpus.problems]).toEqual([
    mentions,
    statements,
    [],
  ])
})
