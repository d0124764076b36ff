/** Commands that search the facts of all relations, and walk the graph that they make. */
import { InvalidArgumentError, Option } from '@commander-js/extra-typings'
import { factStatus, type FactStatus } from '../../../../shared/corpus.ts'
import { RelataError } from '../../../../shared/errors.ts'
import { nameKey } from '../../../../shared/names.ts'
import { getTitle } from '../../../../shared/relations.ts'
import { plural, squeeze } from '../../../../shared/text.ts'
import {
  describeConfidence,
  describeSource,
  factColumn,
  type FactFilter,
  type GraphEntity,
  type GraphFact,
} from '../../../../shared/views/graph.ts'
import { describeNearMatches } from '../../../features/entities/chains/decisions.ts'
import {
  filterFacts,
  quoteFact,
  readKnowledge,
  searchFacts,
  type Sentence,
} from '../../../features/graph/knowledge.ts'
import {
  defaultPathCount,
  findPaths,
  indexByEntity,
  measureDistances,
  type Path,
} from '../../../features/graph/walks.ts'
import { requireRelation } from '../../../store/corpus/relations.ts'
import { entitiesCalled } from '../../../store/entities/entities.ts'
import { listEntityMentions, readEntityPage } from '../../../store/graph/entity-page.ts'
import { readGraphEntities } from '../../../store/graph/facts.ts'
import type { Store } from '../../../store/store.ts'
import { fraction, projectArgument, repeatedOption, under, wholeNumber, type Cli } from '../../options.ts'
import { paragraphs, table } from '../../output.ts'

interface FilterOptions {
  readonly relation?: string[]
  readonly status?: FactStatus[]
  readonly minConfidence: number
  readonly evidence?: true
}

const entityHelp = 'a name, an imported id, or # and the id that --json gives'

function parseStatuses(text: string, earlier: FactStatus[] = []): FactStatus[] {
  const statuses = factStatus.array().safeParse(text.split(',')).data
  if (!statuses)
    throw new InvalidArgumentError(
      `It should be some of ${factStatus.options.join(', ')}, with commas between.`,
    )
  return [...earlier, ...statuses]
}

export function addGraphCommands(cli: Cli): void {
  const { workspace, command, print } = under('The graph', cli)
  const filteringCommand = (name: string, summary: string) =>
    command(name, summary)
      .addArgument(projectArgument())
      .addOption(repeatedOption('--relation <name>', 'only this relation', String))
      .option(
        '--status <list>',
        `some of ${factStatus.options.join(', ')}; all but rejected if left out`,
        parseStatuses,
      )
      .option(
        '--min-confidence <number>',
        'leave out facts with a lower confidence, from 0 to 1',
        fraction,
        0,
      )
      .option('--evidence', 'give each fact’s sentences, with their documents and pages')

  async function open(project: string, options: FilterOptions) {
    const { store } = await workspace.open(project)
    const knowledge = readKnowledge(store)
    const findRelation = (name: string) => requireRelation(knowledge.relations, name)
    const { status = ['seed', 'accepted', 'pending'], relation = [], minConfidence, evidence } = options
    const filter: FactFilter = {
      statuses: status.includes('accepted') ? [...status, 'seed'] : status,
      relations: relation.map((name) => findRelation(name).name),
      minConfidence,
    }
    const quote = (facts: readonly GraphFact[]): QuotedFact[] =>
      facts.map((fact) => (evidence ? { ...fact, evidence: quoteFact(store, knowledge, fact) } : fact))
    const describe = (facts: readonly QuotedFact[]) =>
      describeFacts(facts, (name) => getTitle(findRelation(name)))
    return { store, knowledge, filter, quote, describe, findRelation }
  }

  filteringCommand('search-facts', 'list the facts of all relations, or those that hold some words')
    .argument('[words...]', 'each must be in the head’s name, the relation’s or the tail’s')
    .addOption(
      new Option('--sort <column>', 'the order').choices(factColumn.options).default('confidence' as const),
    )
    .option('--reverse', 'reverse the order')
    .option('--limit <number>', 'the most facts to list', wholeNumber(0))
    .action(async (project, words, { sort, reverse, limit, ...options }) => {
      const { knowledge, filter, quote, describe } = await open(project, options)
      const found = searchFacts(knowledge, {
        filter,
        query: words.join(' '),
        sort,
        reversed: Boolean(reverse),
      })
      const facts = quote(found.slice(0, limit))
      print({
        json: { facts, total: found.length },
        text: paragraphs(describe(facts), describeCount(found.length, facts.length, 'fact')),
      })
    })

  filteringCommand('entity', 'show an entity’s names, type, facts and mentions')
    .argument('<entity>', entityHelp)
    .option('--mentions <number>', 'the most mentions to list', wholeNumber(0), 20)
    .action(async (project, name, { mentions: limit, ...options }) => {
      const { store, knowledge, filter, quote, describe } = await open(project, options)
      const entityId = findEntity(store, knowledge.facts, name).id
      const entity = readEntityPage(store, entityId)
      const facts = quote(
        searchFacts(knowledge, { filter, entityId, query: '', sort: 'confidence', reversed: false }),
      )
      const mentions = listEntityMentions(store, { entityId, limit }).items
      const text = paragraphs(
        [
          [entity.name, entity.type, entity.externalId].filter(Boolean).join(' · '),
          ...(entity.names.length > 0
            ? [`Names: ${entity.names.map((each) => `${each.name} (${each.mentions})`).join(', ')}`]
            : []),
        ].join('\n'),
        describe(facts) || 'It has no facts.',
        mentions
          .map(
            ({ documentName: document, page, text }) =>
              `${describeSource({ document, page })}: ${squeeze(text)}`,
          )
          .join('\n'),
        describeCount(entity.mentions, mentions.length, 'mention'),
      )
      print({ json: { entity, facts, mentions }, text })
    })

  filteringCommand('neighbours', 'list the entities that facts join to an entity, and those facts')
    .argument('<entity>', entityHelp)
    .option('--depth <number>', 'how many facts away they may be', wholeNumber(1), 1)
    .action(async (project, name, { depth, ...options }) => {
      const { store, knowledge, filter, quote, describe } = await open(project, options)
      const entity = findEntity(store, knowledge.facts, name)
      const incidence = indexByEntity(filterFacts(knowledge, filter))
      const distances = measureDistances(incidence, entity.id, depth)
      const inner = [...distances].flatMap(([id, distance]) => (distance < depth ? [id] : []))
      const facts = quote([...new Set(inner.flatMap((id) => incidence.get(id) ?? []))])
      const neighbours = [...readGraphEntities(store, distances.keys().drop(1)).values()].map((each) => ({
        ...each,
        distance: distances.get(each.id),
      }))
      print({
        json: { entity, neighbours, facts },
        text: paragraphs(
          describe(facts),
          `${entity.name} has ${plural(neighbours.length, 'neighbour')}, by ${plural(facts.length, 'fact')}.`,
        ),
      })
    })

  filteringCommand('between', 'find the shortest paths of facts between two entities')
    .argument('<from>', entityHelp)
    .argument('<to>', 'the same')
    .option('--limit <number>', 'the most paths to list', wholeNumber(1, 1000), defaultPathCount)
    .action(async (project, one, other, { limit, ...options }) => {
      const { store, knowledge, filter, quote, describe, findRelation } = await open(project, options)
      const [from, to] = [findEntity(store, knowledge.facts, one), findEntity(store, knowledge.facts, other)]
      if (from.id === to.id) throw new RelataError('bad-input', `Both names mean ${from.name}.`)
      const paths = findPaths(indexByEntity(filterFacts(knowledge, filter)), from.id, to.id, limit)
      const spellStep = ({ entity, facts }: Path[number]) => {
        const arrows = facts.map(({ relation, tail }) => {
          const found = findRelation(relation)
          const title = getTitle(found)
          return found.symmetric ? `-${title}-` : tail.id === entity.id ? `-${title}->` : `<-${title}-`
        })
        return ` ${arrows.join(' / ')} ${entity.name}`
      }
      const used = [...new Set(paths.flat().flatMap(({ facts }) => facts))]
      print({
        json: {
          from,
          to,
          paths: paths.map((path) => path.map(({ entity, facts }) => ({ entity, facts: quote(facts) }))),
        },
        text:
          paths.length === 0
            ? `No path of facts joins ${from.name} and ${to.name}.`
            : paragraphs(
                paths.map((path) => from.name + path.map(spellStep).join('')).join('\n'),
                describe(quote(used)),
              ),
      })
    })
}

/** An entity's own name counts before another's short form, and an entity with facts before one without. */
function findEntity(store: Store, facts: readonly GraphFact[], name: string): GraphEntity {
  const ids = /^#\d{1,15}$/.test(name) ? [Number(name.slice(1))] : entitiesCalled(store, name)
  const prefer = (entities: GraphEntity[], isBetter: (entity: GraphEntity) => boolean) =>
    entities.some(isBetter) ? entities.filter(isBetter) : entities
  const named = prefer(
    [...readGraphEntities(store, ids).values()],
    (each) => nameKey(each.name) === nameKey(name),
  )
  const candidates = prefer(named, ({ id }) =>
    facts.some(({ head, tail }) => head.id === id || tail.id === id),
  )
  const [entity, another] = candidates
  if (!entity)
    throw new RelataError(
      'not-found',
      `No entity is called "${name}". ${describeNearMatches(store, name)}`.trim(),
    )
  if (!another) return entity
  const choices = candidates.map(
    ({ id, name, type }) => `#${id} (${[name, type].filter(Boolean).join(', ')})`,
  )
  throw new RelataError(
    'bad-input',
    `Several entities are called "${name}". Give one of ${choices.join(', ')}.`,
  )
}

type QuotedFact = GraphFact & { readonly evidence?: readonly Sentence[] }

/** Laying out a table takes time that grows with the square of its rows, so a long list is of lines with tabs. */
const mostTabled = 500

function describeFacts(facts: readonly QuotedFact[], getRelationTitle: (name: string) => string): string {
  if (facts.length === 0) return ''
  const head = ['Head', 'Relation', 'Tail', 'Status', 'Confidence']
  const rows = facts.map((fact) => [
    fact.head.name,
    getRelationTitle(fact.relation),
    fact.tail.name,
    fact.status,
    describeConfidence(fact),
  ])
  const laidOut =
    rows.length > mostTabled ? [head, ...rows].map((row) => row.join('\t')) : table(rows, head).split('\n')
  const listQuotes = (fact?: QuotedFact) =>
    fact?.evidence?.map((quote) => `    ${describeSource(quote)}: ${squeeze(quote.text)}`) ?? []
  return laidOut.flatMap((line, place) => [line, ...listQuotes(facts[place - 1])]).join('\n')
}

const describeCount = (total: number, listed: number, noun: string) =>
  `${plural(total, noun)}${listed < total ? `, of which the first ${listed} are listed` : ''}.`
