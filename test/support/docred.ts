/** Small DocRED documents, and predictions of them. */
import { scratchFile } from './files.ts'

interface Fact {
  readonly h: number
  readonly t: number
  readonly r: string
}

/** The first is within a sentence, and the second across two. */
export const lifeFacts = [
  { h: 0, t: 1, r: 'born' },
  { h: 0, t: 2, r: 'works' },
] as const

const entity = (name: string, type: string, sentence: number, word: number) => [
  { name, type, sent_id: sentence, pos: [word, word + 1] },
]

export const docredDocument = (n: number, labels: readonly Fact[] = lifeFacts) => ({
  title: `Life ${n}`,
  sents: [
    [`Ann${n}`, 'was', 'born', 'in', `Town${n}`, '.'],
    ['She', 'works', 'at', `Firm${n}`, '.'],
  ],
  vertexSet: [
    entity(`Ann${n}`, 'PER', 0, 0),
    entity(`Town${n}`, 'LOC', 0, 4),
    entity(`Firm${n}`, 'ORG', 1, 3),
  ],
  labels,
})
type Document = ReturnType<typeof docredDocument>

export const docredFile = (documents: readonly Document[]) =>
  scratchFile('docred.json', JSON.stringify(documents))

export const docredResults = (documents: readonly Document[]) =>
  scratchFile(
    'result.json',
    JSON.stringify(
      documents.flatMap(({ title, labels }) =>
        labels.map(({ h, t, r }) => ({ title, h_idx: h, t_idx: t, r })),
      ),
    ),
  )
