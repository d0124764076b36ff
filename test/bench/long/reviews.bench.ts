/**
 * True facts among 100 reviews, on the cased sentences of Wiki80 with their labels hidden. For every fourth relation
 * by name: five random seeds, then ten rounds of ten reviews, with the hidden label as the reviewer.
 *
 * `entailment=none,NAME` runs only `combined`, once with each of those models, which judge the readings of `readings.ts`.
 * `encoder=NAME` takes only the contestants with that encoder, or with `none`. `relations=A,B` takes other relations.
 */
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { ensureRelation } from '../../../main/features/corpus/handlers/relations.ts'
import { hasEncoder } from '../../../main/language/encoder/checkpoint.ts'
import { Store } from '../../../main/store/store.ts'
import { noEncoder, smallEncoder } from '../../../shared/encoders.ts'
import { noEntailment } from '../../../shared/entailment.ts'
import { seededRandom, shuffled } from '../../../shared/random.ts'
import { normalise } from '../../../shared/text.ts'
import type { NamePair } from '../../../shared/views/facts.ts'
import { scratchFile, scratchFolder } from '../../support/files.ts'
import { mean, relata, type Options, type Row } from '../bench.ts'
import { wiki80Relations } from '../readings.ts'
import { runRound } from '../rounds.ts'
import { readWiki80 } from '../wiki80.ts'

interface Contestant {
  readonly title: string
  readonly method: string
  readonly settings?: Record<string, unknown>
  readonly target?: string
}

const contestants: readonly Contestant[] = [
  { title: 'dipre', method: 'dipre' },
  { title: 'dipre, minSupport=1', method: 'dipre', settings: { minSupport: 1 } },
  { title: 'snowball', method: 'snowball' },
  { title: 'snowball, minSupport=1', method: 'snowball', settings: { minSupport: 1 } },
  { title: 'combined', method: 'combined', target: '≥ 45' },
  {
    title: 'combined with MiniLM',
    method: 'combined',
    settings: { encoder: smallEncoder.name },
    target: '≥ 65',
  },
]

const listJudged = (entailments: readonly string[]): Contestant[] =>
  contestants
    .filter(({ method }) => method === 'combined')
    .flatMap((plain) =>
      entailments.map((entailment) =>
        entailment === noEntailment
          ? plain
          : {
              title: `${plain.title}, judged by ${entailment}`,
              method: plain.method,
              settings: { ...plain.settings, entailment },
              target: plain.settings && '≥ 72',
            },
      ),
    )

const keyOf = ({ head, tail }: NamePair) => `${normalise(head)}\t${normalise(tail)}`

async function trueOfHundred(
  corpus: string,
  truths: NamePair[],
  how: { relation: string; method: string; settings?: Record<string, unknown> },
) {
  const project = join(scratchFolder(), 'reviews.relata')
  copyFileSync(corpus, project)
  const reading = wiki80Relations.find(({ name }) => name === how.relation)?.reading
  {
    using store = new Store(project)
    store.transaction(() => ensureRelation(store, { name: how.relation, reading }))
  }
  const known = new Set(truths.map(keyOf))
  let reviewed = { seeds: shuffled(truths, seededRandom(1)).slice(0, 5), rejects: new Array<NamePair>() }
  let found = 0
  for (let round = 0; round < 10; round++) {
    const facts = await runRound(project, { limit: 10, ...how, ...reviewed })
    const { seeds = [], rejects = [] } = Object.groupBy(facts, (fact) =>
      known.has(keyOf(fact)) ? 'seeds' : 'rejects',
    )
    reviewed = { seeds, rejects }
    found += seeds.length
    if (facts.length === 0) break
  }
  return found
}

export default async function* reviews(dataFolder: string, options: Options): AsyncIterable<Row> {
  const given = readWiki80(dataFolder)
  const corpus = join(scratchFolder(), 'wiki80.relata')
  const hidden = given.map(({ token, h, t }) => JSON.stringify({ token, h, t }))
  relata('import', corpus, scratchFile('hidden.jsonl', hidden.join('\n')))
  const byRelation = Map.groupBy(given, ({ relation }) => relation)
  const names =
    options.relations?.split(',') ?? [...byRelation.keys()].sort().filter((_, index) => index % 4 === 0)
  const listTruths = (name: string) =>
    byRelation.get(name)!.map(({ h, t }) => ({ head: h.name, tail: t.name }))
  const entailments = options.entailment?.split(',') ?? []
  const entered = (entailments.length > 0 ? listJudged(entailments) : contestants).filter(
    ({ settings }) => options.encoder === undefined || options.encoder === (settings?.encoder ?? noEncoder),
  )

  if (options.encoder !== noEncoder) relata('download', smallEncoder.name)
  for (const name of entailments) if (name !== noEntailment && !hasEncoder(name)) relata('download', name)
  for (const { title, target, ...how } of entered) {
    const counts = []
    for (const relation of names) {
      counts.push(await trueOfHundred(corpus, listTruths(relation), { relation, ...how }))
      console.error(`    ${relation}: ${counts.at(-1)}`)
    }
    yield {
      measure: `${title}: true facts of 100, mean of ${counts.length} relations`,
      value: `${mean(counts).toFixed(1)} (${counts.join(', ')})`,
      target,
    }
  }
}
