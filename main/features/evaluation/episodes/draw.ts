/** Draws a design's episodes from a project's labelled pairs. Gold holds no sealed pair, so no episode does. */
import { createHash, hash } from 'node:crypto'
import type { EpisodeDesign, EpisodePool } from '../../../../shared/episodes.ts'
import { RelataError } from '../../../../shared/errors.ts'
import type { Relation } from '../../../../shared/relations.ts'
import { splitNames } from '../../../../shared/splits.ts'
import { normalise, plural } from '../../../../shared/text.ts'
import { readPairContext } from '../../../store/corpus/excerpts.ts'
import { readRelations, requireRelation } from '../../../store/corpus/relations.ts'
import { readGold } from '../../../store/labels/gold.ts'
import type { Store } from '../../../store/store.ts'
import { drawEpisodes, type Drawable, type Episode } from './sampler.ts'

export interface EpisodePair extends Drawable {
  readonly pairId: number
  readonly relation: Relation
  /** Whether the head is the later mention. */
  readonly reversed: boolean
  /** A hash of its text and its arguments. */
  readonly key: string
}

export interface Draw {
  readonly design: EpisodeDesign
  readonly episodes: readonly Episode<EpisodePair>[]
  readonly pool: EpisodePool
  readonly fingerprint: string
}

/** The most examples in all of a draw's episodes, which are held in memory. */
const mostExamples = 5_000_000

export const listEpisodePairs = ({ support, queries }: Episode<EpisodePair>): EpisodePair[] => [
  ...support.flat(),
  ...queries.map(({ item }) => item),
]

function readPool(store: Store, { split, shots, queries }: EpisodeDesign) {
  const schema = readRelations(store)
  const gold = readGold(store)[split]
  const pairs = gold.flatMap(({ pairId, relationClasses: [only, another] }): EpisodePair[] => {
    if (!only?.relation || another) return []
    const { text, first, second, sentences } = readPairContext(store, pairId)
    const key = hash('sha256', JSON.stringify([text, first.spans, second.spans, only.reversed]), 'base64')
    const relation = requireRelation(schema, only.relation)
    // FewRel always names a head. If a symmetric relation's always came first, that would give the relation away.
    const reversed = relation.symmetric ? key.charCodeAt(0) % 2 === 1 : only.reversed
    return [{ pairId, relation, reversed, key, sentences: sentences.map(({ text }) => normalise(text)) }]
  })
  // In the order of their content, the pairs give the same episodes in any project that has them.
  pairs.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
  const all = [...Map.groupBy(pairs, ({ relation }) => relation).values()]
  const relations = all.filter(
    (items) => new Set(items.map(({ sentences }) => sentences.join('\n'))).size >= shots + queries,
  )
  const pool: EpisodePool = {
    pairs: relations.flat().length,
    relations: relations.length,
    smallRelations: all.length - relations.length,
    ambiguousPairs: gold.filter(({ relationClasses }) => relationClasses.length > 1).length,
  }
  return { relations, pool }
}

export function drawFromProject(store: Store, design: EpisodeDesign): Draw {
  const { ways, shots, queries, split } = design
  const size = design.episodes * ways * (shots + queries)
  if (size > mostExamples)
    throw new RelataError(
      'too-large',
      `These episodes hold ${plural(size, 'example')} in all, and the limit is ${mostExamples.toLocaleString('en')}: ask for fewer.`,
    )
  const { relations, pool } = readPool(store, design)
  if (relations.length < ways)
    throw new RelataError(
      'bad-input',
      `An episode needs ${ways} relations with ${shots + queries} labelled sentences each, and the ${splitNames[split]} split has ${plural(relations.length, 'such relation')}: ask for fewer ways, shots or queries, or draw from another split.`,
    )
  const episodes = drawEpisodes(relations, design)
  const digest = createHash('sha256')
  for (const episode of episodes) {
    const answers = episode.queries.map(({ answer }) => answer)
    digest.update(JSON.stringify([listEpisodePairs(episode).map(({ key }) => key), answers]))
  }
  return { design, episodes, pool, fingerprint: digest.digest('hex').slice(0, 12) }
}
