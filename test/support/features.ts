/** For each feature that a format may hold: a small corpus that has it, and how to see it in a corpus. */
import { listDocuments, listFacts, getSurface } from '../../main/formats/common/items.ts'
import type { Feature } from '../../main/formats/common/features.ts'
import type {
  CorpusItem,
  DocumentRecord,
  FactRecord,
  LabelRecord,
  MentionRecord,
  PairRecord,
} from '../../shared/corpus.ts'
import { noRelation, relation } from '../../shared/relations.ts'
import { entityType } from '../../shared/teaching.ts'
import { slice } from '../../shared/text.ts'
import { asItems, mentionOf, statementsOf } from './formats.ts'

interface Probe {
  readonly corpus: CorpusItem[]
  readonly view: (items: CorpusItem[]) => unknown
}

const text = 'Ada Byron met Babbage in London and admired Babbage'
const tokens = [...text.matchAll(/\S+/g)].map(({ index, 0: word }) => ({
  start: index,
  end: index + word.length,
}))
const sentence = { start: 0, end: text.length }
const [ada, babbage, london] = [
  mentionOf(text, 'Ada Byron'),
  mentionOf(text, 'Babbage'),
  mentionOf(text, 'London'),
]
const met: LabelRecord = { relation: 'met', reversed: false }
const known = { name: 'Babbage', id: 'Q2' }
const fact: FactRecord = {
  head: { name: 'Ada' },
  relation: 'met',
  tail: { name: 'Babbage' },
  status: 'accepted',
}

const document = (changes: Partial<DocumentRecord> = {}) =>
  asItems({
    text,
    pairing: 'given',
    sentences: [sentence],
    mentions: [ada, babbage],
    pairs: [{ e1: 0, e2: 1, labels: [met] }],
    ...changes,
  })
const pair = (changes: Partial<PairRecord>) =>
  document({ pairs: [{ e1: 0, e2: 1, labels: [met], ...changes }] })
const mentions = (...list: MentionRecord[]) => document({ mentions: list })
const facts = (...list: FactRecord[]): CorpusItem[] => list.map((fact) => ({ kind: 'fact', fact }))

const ofDocuments = (view: (document: DocumentRecord) => unknown) => (items: CorpusItem[]) =>
  [...listDocuments(items)].flatMap(view)
const ofMentions = (view: (mention: MentionRecord, text: string) => unknown) =>
  ofDocuments(({ mentions, text }) => mentions.map((mention) => view(mention, text)).sort())
const ofPairs = (view: (pair: PairRecord) => unknown) => ofDocuments(({ pairs }) => pairs.flatMap(view))
const ofLabels = (view: (label: LabelRecord) => unknown) => ofPairs(({ labels }) => labels.map(view).sort())
const ofFacts = (view: (fact: FactRecord) => unknown) => (items: CorpusItem[]) =>
  [...listFacts(items)].map(view)
const ofKind = (wanted: CorpusItem['kind']) => (items: CorpusItem[]) =>
  items.filter(({ kind }) => kind === wanted)
const surfaces = ofMentions((mention, text) => getSurface(text, mention))
const words = (items: CorpusItem[]) => ofDocuments(({ text }) => text.split(/\s+/).filter(Boolean))(items)
const tokensIn = ({ sentences = [] }: DocumentRecord) => sentences.flatMap(({ tokens = [] }) => tokens)

const pattern: CorpusItem = {
  kind: 'pattern',
  pattern: {
    ref: 0,
    relation: 'met',
    method: 'dipre',
    round: 1,
    specificity: 5,
    definition: { kind: 'affix', headFirst: true, urlPrefix: '', prefix: '', infix: ' met ', suffix: '' },
  },
}
const run: CorpusItem = {
  kind: 'run',
  run: {
    model: 'live',
    settings: {},
    seed: 1,
    fingerprint: 'f',
    at: '2020-01-01T00:00:00Z',
    seconds: 1,
    trainPairs: 1,
    silverPairs: 2,
    assertions: null,
    converged: false,
    calibrated: true,
    outside: null,
    testPairs: 0,
    scores: null,
    predictions: [{ ...met, pair: 0, confidence: 0.5 }],
  },
}

export const probes: Record<Feature, Probe> = {
  documents: { corpus: document(), view: words },
  context: {
    corpus: document({
      text: `${text} It rained`,
      sentences: [sentence, { start: text.length + 1, end: text.length + 10 }],
    }),
    view: words,
  },
  documentNames: {
    corpus: document({ name: 'letters', pairing: 'all' }),
    view: ofDocuments(({ name }) => name),
  },
  urls: { corpus: document({ url: 'https://example.org/ada' }), view: ofDocuments(({ url }) => url) },
  fields: {
    corpus: document({
      fields: { source: 'The "Times"', year: '1843', text: 'a note', 'is label': 'false' },
    }),
    view: ofDocuments(({ fields }) => fields),
  },
  markup: {
    corpus: document({ markup: [{ start: 0, end: 3, kind: 'italic' }] }),
    view: ofDocuments(({ markup }) => markup),
  },
  splits: { corpus: document({ split: 'test' }), view: ofDocuments(({ split }) => split) },
  tokens: {
    corpus: document({ sentences: [{ ...sentence, tokens: [{ start: 0, end: 9 }, ...tokens.slice(2)] }] }),
    view: ofDocuments((found) => tokensIn(found).map((token) => slice(found.text, token))),
  },
  trees: {
    corpus: document({
      sentences: [
        {
          ...sentence,
          tokens: tokens.map((token, index) => ({
            ...token,
            xpos: 'NN',
            head: index - 1,
            deprel: index ? 'dep' : 'root',
          })),
        },
      ],
    }),
    view: ofDocuments((found) => tokensIn(found).map(({ xpos, head, deprel }) => ({ xpos, head, deprel }))),
  },
  loneMentions: { corpus: mentions(ada, babbage, london), view: surfaces },
  repeats: {
    corpus: mentions(
      ada,
      { ...babbage, entity: known },
      { spans: tokens.slice(-1), type: '', entity: known },
    ),
    view: surfaces,
  },
  mentionTypes: {
    corpus: mentions({ ...ada, type: 'Poet' }, { ...babbage, type: 'Engineer' }),
    view: ofMentions(({ type }) => type),
  },
  entityIds: {
    corpus: mentions({ ...ada, entity: { name: 'Ada Byron', id: 'Q1' } }, { ...babbage, entity: known }),
    view: ofMentions(({ entity }) => entity?.id),
  },
  discontinuous: {
    corpus: mentions(ada, { spans: [...babbage.spans, ...london.spans], type: '' }),
    view: surfaces,
  },
  blanks: { corpus: mentions(mentionOf(text, ' '), babbage, london), view: surfaces },
  rejectedMentions: {
    corpus: mentions(ada, babbage, { ...london, rejected: true }),
    view: ofMentions(({ rejected }) => rejected),
  },
  checks: {
    corpus: document({
      sentences: [
        {
          ...sentence,
          check: { annotator: 'first', blind: true, types: ['Poet'], at: '2020-01-01T00:00:00.000Z' },
        },
      ],
    }),
    view: ofDocuments(({ sentences = [] }) => sentences.map(({ check }) => check)),
  },
  typeDefinitions: {
    corpus: [
      { kind: 'settings', settings: {}, entityTypes: [entityType.parse({ name: 'Poet', key: 3 })] },
      ...document(),
    ],
    view: ofKind('settings'),
  },
  relations: {
    corpus: pair({ labels: [met, { relation: 'taught', reversed: true }] }),
    view: (items) => statementsOf(items).sort(),
  },
  negatives: {
    corpus: pair({ labels: [noRelation] }),
    view: ofDocuments(({ complete, pairs }) =>
      pairs[0]?.labels[0] ? pairs[0].labels[0].relation === null : complete,
    ),
  },
  unlabelled: {
    corpus: pair({ labels: [] }),
    view: (items) => [
      surfaces(items),
      ofDocuments(
        ({ complete, pairs }) => Boolean(complete) || pairs.some(({ labels }) => labels.length > 0),
      )(items),
    ],
  },
  pairIds: { corpus: pair({ id: '77' }), view: ofPairs(({ id }) => id) },
  annotators: {
    corpus: pair({ labels: [{ ...met, annotator: 'first' }] }),
    view: ofLabels(({ annotator }) => annotator),
  },
  disputes: {
    corpus: pair({
      labels: [
        { ...met, annotator: 'first' },
        { relation: 'taught', reversed: false, annotator: 'second' },
      ],
    }),
    view: ofLabels(({ relation }) => relation),
  },
  silver: { corpus: pair({ labels: [{ ...met, origin: 'fact' }] }), view: ofLabels(({ origin }) => origin) },
  marks: {
    corpus: pair({ marks: [{ annotator: 'first', skipped: false, unsure: true, note: 'When?' }] }),
    view: ofPairs(({ marks }) => marks),
  },
  assertions: {
    corpus: document({
      mentions: [
        { ...ada, entity: { name: 'Ada Byron', id: 'Q1' } },
        { ...babbage, entity: known },
      ],
      pairs: [],
      assertions: [{ head: { name: 'Ada Byron', id: 'Q1' }, relation: 'met', tail: known }],
    }),
    view: ofDocuments(({ assertions = [] }) =>
      assertions.map(({ head, relation, tail }) => [head.name, relation, tail.name]),
    ),
  },
  extras: {
    corpus: document({ extra: { elsewhere: 1 } }),
    view: ofDocuments(({ extra }) => extra?.elsewhere),
  },
  definitions: {
    corpus: [{ kind: 'relation', relation: relation.parse({ name: 'met', symmetric: true }) }, ...document()],
    view: ofKind('relation'),
  },
  merges: {
    corpus: [{ kind: 'merge', entity: { name: 'Ada' }, into: { name: 'Ada Byron' } }, ...document()],
    view: ofKind('merge'),
  },
  facts: {
    corpus: facts(fact, { ...fact, head: { name: '=Zoë, "the" 🦉' }, status: 'seed' }),
    view: ofFacts(({ head, relation, tail }) => [head.name, relation, tail.name]),
  },
  otherFacts: {
    corpus: facts(
      { ...fact, status: 'pending', confidence: 0.25 },
      { ...fact, relation: 'taught', status: 'rejected', reason: 'false' },
    ),
    view: ofFacts(({ status, confidence, reason }) => [status, confidence, reason]),
  },
  factIds: { corpus: facts({ ...fact, tail: known }), view: ofFacts(({ tail }) => tail.id) },
  evidence: {
    corpus: [
      ...pair({ ref: 0 }),
      pattern,
      ...facts({ ...fact, evidence: [{ pair: 0, pattern: 0, role: 'found' }] }),
    ],
    view: ofFacts(({ evidence }) => evidence),
  },
  patterns: { corpus: [...document(), pattern], view: ofKind('pattern') },
  pathTags: {
    corpus: [...document(), { kind: 'pathTag', tag: { like: 'X met Y', path: 'X saw Y', right: true } }],
    view: ofKind('pathTag'),
  },
  runs: { corpus: [...pair({ ref: 0 }), run], view: ofKind('run') },
}
