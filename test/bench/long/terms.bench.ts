/**
 * The paper's protocol on nine relations of Hetionet and CoDEx-S, for every method. RELATA_GLOVE names a
 * text file of GloVe's 100-dimension vectors.
 */
import { termMethodOf } from '../../../main/models/terms/catalogue.ts'
import { runProtocol } from '../../../main/models/terms/protocol.ts'
import { termContext } from '../../support/term-pairs.ts'
import { mean, timed, type Row } from '../bench.ts'
import { encoderVectors, meanVectors, problemOf, readKnowledgeBase, type Vectors } from '../term-problems.ts'

const seeds = [1, 2, 3]
const hetionetRelations = ['treats', 'palliates', 'presents', 'localizes', 'includes']
const codexRelations = ['genre', 'country of citizenship', 'record label', 'influenced by']

type Run = readonly [name: string, method: string, settings?: object, target?: string]

const onVectors: readonly Run[] = [
  ['joint', 'joint', {}, '≥ 21, and above both rows of concat'],
  ['joint, θ = 0', 'joint', { theta: 0 }],
  ['joint, no expansions', 'joint', { expansions: false }],
  ['concat', 'concat'],
  ['concat with expansions', 'concat', { expansions: true }],
  ['affine', 'affine'],
  ['affine with expansions', 'affine', { expansions: true }],
  ['combined', 'combined', {}, '≥ 27'],
]

/** With the eigenvectors as a textbook scales them. */
const unfaded: readonly Run[] = [
  ['joint, fading = 0', 'joint', { fading: 0 }],
  ['joint, fading = 0, θ = 0', 'joint', { fading: 0, theta: 0 }],
]

/** These read no vectors, so they are run once, on the terms that GloVe has. */
const onFacts: readonly Run[] = ['popularity', 'rescal', 'transe'].map((id) => [id, id])

export default async function* terms(dataFolder: string): AsyncIterable<Row> {
  const hetionet = readKnowledgeBase(dataFolder, 'hetionet', 'pairs.tsv')
  const codex = readKnowledgeBase(dataFolder, 'codex-s', 'named-triples.tsv')
  const names = [...hetionet.names, ...codex.names]

  async function* table(source: string, vectors: Vectors, runs: readonly Run[]): AsyncIterable<Row> {
    const problems = [
      ...hetionetRelations.map((relation) => problemOf(hetionet, relation, vectors)),
      ...codexRelations.map((relation) => problemOf(codex, relation, vectors)),
    ]
    for (const [name, id, given = {}, target] of runs) {
      const [method, start] = [termMethodOf(id), process.cpuUsage()]
      const settings = method.settings.parse(given)
      const scores = problems.map((): number[] => [])
      const { seconds } = await timed(async () => {
        for (const [index, problem] of problems.entries())
          for (const seed of seeds)
            scores[index].push((await runProtocol(problem, method, settings, termContext(seed))).f1)
      })
      const { user, system } = process.cpuUsage(start)
      const byRelation = scores.map((each) => mean(each).toFixed(1)).join(' ')
      yield {
        measure: `${source}, ${name}: test F1`,
        value: `${mean(scores.flat()).toFixed(2)} [${byRelation}], in ${seconds.toFixed(0)} s (${((user + system) / 1e6).toFixed(0)} s of CPU)`,
        target: source === 'GloVe' ? target : undefined,
      }
    }
  }

  yield {
    measure: `The mean of ${seeds.length} seeds and of the relations`,
    value: [...hetionetRelations, ...codexRelations].join(', '),
  }
  const file = process.env.RELATA_GLOVE
  const glove = file ? await meanVectors(file, names) : undefined
  if (glove) yield* table('GloVe', glove, [...onVectors, ...unfaded])
  else yield { measure: 'GloVe', value: 'not measured: set RELATA_GLOVE to a file of its vectors' }
  const encoded = await encoderVectors(names)
  yield* table('MiniLM', encoded, onVectors)
  yield* table('No vectors', glove ?? encoded, onFacts)
}
