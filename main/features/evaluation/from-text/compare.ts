/** Comparing what was extracted from the gold texts with their gold: the scores, and the errors behind them. */
import { countOutcomes, estimateOutcomes, type Outcome } from '../../../../shared/metrics/counts.ts'
import {
  matchFacts,
  matchMentions,
  matchRelations,
  type MentionRelation,
  type TextFact,
  type TextMention,
} from '../../../../shared/metrics/extraction.ts'
import { createDiagnoser, stages, type Stage } from '../../../../shared/metrics/stages.ts'
import type { Relation } from '../../../../shared/relations.ts'
import type { Span } from '../../../../shared/text.ts'
import { mostErrorsListed, type ExtractionReport } from '../../../../shared/views/extraction.ts'
import { sentenceAt } from '../../../store/staging/layout.ts'
import { groupIntoFacts, type Statement } from './annotations.ts'
import { describeError, type WrongFact } from './errors.ts'
import type { GoldText } from './gold.ts'

/** All that was found in one text, whether or not the gold speaks of that part of it. */
export interface Extracted {
  readonly mentions: readonly TextMention[]
  readonly statements: readonly Statement[]
}

interface Comparison {
  readonly mentions: readonly (Outcome & { readonly type: string })[]
  readonly facts: readonly Outcome[]
  readonly strict: readonly Outcome[]
  readonly boundaries: readonly Outcome[]
  readonly wrong: readonly WrongFact[]
}

function compareText(
  text: GoldText,
  extracted: Extracted,
  relations: readonly Relation[],
  isOutside: boolean,
): Comparison {
  const locate = (mention: Span | undefined) => sentenceAt(text.sentences, mention?.start ?? 0)
  const getGroup = (mention: Span | undefined) => locate(mention)?.passageId ?? 0

  const names = extracted.mentions.filter((mention) => {
    const types = locate(mention)?.types ?? []
    const isUntyped = types.length === 1 && types[0] === ''
    // An outside system was made for the corpus's types, so in a completely annotated text any other type is wrong.
    const countsAny = isUntyped || (isOutside && text.reachesAcross && types.length > 0)
    return mention.name !== null && (countsAny || types.includes(mention.type))
  })
  const mentions = matchMentions(text.names, names).map(({ result, mention }) => ({
    result,
    type: mention.type,
    group: getGroup(mention),
  }))

  const isScored = (pair: TextFact['evidence'][number]) => {
    const [one, other] = pair.map(locate)
    return one?.facts === 'known' && other?.facts === 'known' && (one === other || text.reachesAcross)
  }
  // A table of facts has no row that relates an entity to itself.
  const statements = extracted.statements.filter(
    ({ head, tail, evidence }) =>
      head !== tail && (evidence.length === 0 ? text.byDocument : evidence.some(isScored)),
  )
  const [gold, predicted] = [text.annotations, { ...extracted, facts: groupIntoFacts(statements, relations) }]
  const facts = matchFacts(gold, predicted)
  const diagnose = {
    missed: createDiagnoser(gold, predicted, text.byDocument),
    false: createDiagnoser(predicted, gold, text.byDocument),
  }
  const listRelations = (among: readonly TextFact[]): MentionRelation[] =>
    among.flatMap(({ relation, symmetric, evidence }) =>
      evidence.filter(isScored).map(([head, tail]) => ({ head, relation, tail, symmetric })),
    )
  // Assertions do not say which mentions state them.
  const [goldRelations = [], foundRelations = []] = text.byDocument
    ? []
    : [gold.facts, groupIntoFacts(extracted.statements, relations)].map(listRelations)
  const compareRelations = (criterion: 'strict' | 'boundaries') =>
    matchRelations(goldRelations, foundRelations, criterion).map(({ result, relation }) => ({
      result,
      group: getGroup(relation.head),
    }))
  return {
    mentions,
    strict: compareRelations('strict'),
    boundaries: compareRelations('boundaries'),
    facts: facts.map(({ result, fact }) => ({
      result,
      group: getGroup(text.byDocument ? undefined : fact.evidence[0]?.[0]),
    })),
    wrong: facts.flatMap(({ result, fact }) =>
      result === 'hit' ? [] : [{ text, predicted, result, fact, ...diagnose[result](fact) }],
    ),
  }
}

/** `extracted` is in the order of `texts`. */
export function compareWithGold(
  texts: readonly GoldText[],
  extracted: readonly Extracted[],
  relations: readonly Relation[],
  { isOutside = false } = {},
): ExtractionReport {
  const comparisons = texts.map((text, index) =>
    compareText(text, extracted[index] ?? { mentions: [], statements: [] }, relations, isOutside),
  )
  const mentions = comparisons.flatMap((each) => each.mentions)
  const wrong = Map.groupBy(
    comparisons.flatMap((each) => each.wrong),
    ({ result, stage }) => `${result} ${stage}`,
  )
  const countByStage = (result: WrongFact['result']) =>
    Object.fromEntries(
      stages.map((stage) => [stage, wrong.get(`${result} ${stage}`)?.length ?? 0]),
    ) as Record<Stage, number>
  const checked = texts.flatMap(({ sentences }) => sentences.filter(({ types }) => types))
  return {
    scores: {
      sentences: checked.length,
      factSentences: checked.filter(({ facts }) => facts === 'known').length,
      skippedSentences: checked.filter(({ facts }) => facts === 'skipped').length,
      entities: scoreOutcomes(mentions),
      fromText: scoreOutcomes(comparisons.flatMap((each) => each.facts)),
      strict: scoreOutcomes(comparisons.flatMap((each) => each.strict)),
      boundaries: scoreOutcomes(comparisons.flatMap((each) => each.boundaries)),
      ...(isOutside && hasGoldMentions(comparisons) && { givenMentions: true }),
      types: [...Map.groupBy(mentions, ({ type }) => type)]
        .map(([type, outcomes]) => ({ type, ...countOutcomes(outcomes) }))
        .sort((a, b) => b.gold - a.gold || b.predicted - a.predicted),
      missed: countByStage('missed'),
      false: countByStage('false'),
    },
    errors: [...wrong.values()].flatMap((same) => same.slice(0, mostErrorsListed)).map(describeError),
  }
}

/** Whether the mentions are exactly the gold's, in every text in which any was found. */
function hasGoldMentions(comparisons: readonly Comparison[]): boolean {
  const answered = comparisons.filter(({ mentions }) => mentions.some(({ result }) => result !== 'missed'))
  return (
    answered.length > 0 && answered.every(({ mentions }) => mentions.every(({ result }) => result === 'hit'))
  )
}

function scoreOutcomes(outcomes: readonly Outcome[]) {
  const counts = countOutcomes(outcomes)
  return counts.gold > 0 ? { ...estimateOutcomes(outcomes), ...counts } : null
}
