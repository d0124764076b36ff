/**
 * What each step from an entailment model's answers to a prediction is worth on CoNLL04, with no labels.
 *
 * Options: `entailment` (a checkpoint), `bits=32` (without 8-bit products), and `split=dev`.
 */
import { EntailmentCheckpoint } from '../../../main/models/entailment/checkpoint.ts'
import { weighCloseness } from '../../../main/models/entailment/competition.ts'
import { Judge } from '../../../main/models/entailment/judge.ts'
import type { Judgements } from '../../../main/models/entailment/judgements.ts'
import { listQuestions } from '../../../main/models/entailment/questions.ts'
import { listCandidates } from '../../../main/models/entailment/shortlist.ts'
import { sigmoid } from '../../../main/math/simplex.ts'
import { readInstance } from '../../../main/store/corpus/excerpts.ts'
import { readRelations } from '../../../main/store/corpus/relations.ts'
import { smallEntailment } from '../../../shared/entailment.ts'
import { score } from '../../../shared/metrics/scores.ts'
import { asSet } from '../../../shared/metrics/tally.ts'
import type { Options, Row } from '../bench.ts'
import { fitContext } from '../semeval.ts'
import { openCorpus } from './entailment.bench.ts'

const keepSurest = (judgements: Judgements): Judgements =>
  judgements.toSorted((a, b) => b.probability - a.probability).slice(0, 1)

export default async function* competition(dataFolder: string, options: Options): AsyncIterable<Row> {
  const { gold, ...opened } = await openCorpus(dataFolder, 'conll04', options.split === 'dev')
  using store = opened.store
  const relations = readRelations(store)
  const instances = gold.test.map(({ pairId }) => readInstance(store, pairId))
  const checkpoint = new EntailmentCheckpoint(options.entailment ?? smallEntailment.name, {
    quantised: options.bits !== '32',
  })
  using judge = new Judge(checkpoint)
  const whole = await judge.judge(instances, relations, fitContext())
  const withoutRivals = await judge.judge(
    instances.map((instance) => ({ ...instance, others: [] })),
    relations,
  )
  const plain = instances.map((instance) =>
    listCandidates(instance, relations).map(({ relationClass, relation, head, tail }) => ({
      relationClass,
      probability: sigmoid(checkpoint.lookUp(listQuestions(instance.text, relation, head, tail)[0])!),
    })),
  )
  const byDistance = plain.map((judgements, index) =>
    judgements.map((each) => ({ ...each, probability: sigmoid(weighCloseness(instances[index])) })),
  )

  function measure(judged: readonly Judgements[], threshold: number): string {
    const items = gold.test.map(({ relationClasses, passageId }, index) => ({
      gold: relationClasses,
      predicted: asSet(
        judged[index].flatMap(({ relationClass, probability }) =>
          probability > threshold ? [relationClass] : [],
        ),
      ),
      group: passageId,
    }))
    const { f1, precision, recall } = score(items, { countOther: false }).directed.micro
    return `${f1.toFixed(1)} (precision ${precision.toFixed(1)}, recall ${recall.toFixed(1)})`
  }

  const related = gold.test.flatMap(({ relationClasses }) =>
    relationClasses.filter(({ relation }) => relation),
  )
  yield { measure: 'pairs; gold relations', value: `${instances.length}; ${related.length}` }
  for (const [rule, judged] of [
    ['every class that passes', plain],
    ['the surest class of a pair', plain.map(keepSurest)],
    ['and the arguments’ distance', withoutRivals.map(keepSurest)],
    ['and rivals', whole.map(keepSurest)],
    ['types and distance, with no model', byDistance.map(keepSurest)],
  ] as const)
    yield { measure: `${rule}: F1 at 0.5; at 0.9`, value: `${measure(judged, 0.5)}; ${measure(judged, 0.9)}` }
}
