import { describe, expect, it, vi } from 'vitest'
import { best } from '../../../main/models/decide.ts'
import { Judge, openJudge } from '../../../main/models/entailment/judge.ts'
import { entailment } from '../../../main/models/entailment/learner.ts'
import { writePremise } from '../../../main/models/entailment/questions.ts'
import { shortlistSizes } from '../../../main/models/entailment/shortlist.ts'
import type { Example, Instance, Learner, Model } from '../../../main/models/learner.ts'
import { live } from '../../../main/models/live/learner.ts'
import { liveSettings } from '../../../main/models/live/settings.ts'
import { LiveTrainer } from '../../../main/models/live/trainer.ts'
import { seededRandom } from '../../../shared/random.ts'
import { noRelation, relation, type Relation } from '../../../shared/relations.ts'
import { unwatched } from '../../support/context.ts'
import { asked, describedRelations } from '../../support/entailment.ts'
import {
  bornIn,
  examplesAbout,
  pairIn,
  trainingExamples,
  unseenExamples,
  writtenBy,
  wrote,
} from './examples.ts'

vi.mock('../../../main/language/encoder/classifier.ts', () => import('../../support/entailment.ts'))

const unseen = unseenExamples.map(({ instance }) => instance)
const unseenClasses = unseenExamples.map(({ relationClass }) => relationClass)

const many = Array.from({ length: 30 }, (_, index) =>
  relation.parse({ name: `r${index}`, reading: `{head} sold ${index} {tail}` }),
)

async function judgePair(instance: Instance, relations: readonly Relation[], name = 'two') {
  using judge = openJudge(name)!
  asked.length = 0
  return (await judge.judge([instance], relations))[0]
}

const fit = (learner: Learner, examples: readonly Example[], settings = {}, relations = describedRelations) =>
  learner.fit(examples, learner.settings.parse({ entailment: 'two', ...settings }), {
    ...unwatched(),
    relations,
  })

const predictClasses = async (model: Model, instances: readonly Instance[]) =>
  (await model.predict(instances)).map((row) => best(model.classes, row)?.relationClass)

describe('the judge', () => {
  it('asks each reading in the directions that the types allow, and takes the surest', async () => {
    const typed = { ...describedRelations[0], headTypes: ['person'], tailTypes: ['work'] }
    const judged = await judgePair(pairIn('[Emma] is a novel by [Austen].', 'work', 'person'), [typed])
    expect(asked.map(({ second }) => second).sort()).toEqual([
      'Austen wrote Emma.',
      'Emma is a novel by Austen.',
    ])
    expect(judged).toEqual([{ relationClass: writtenBy, probability: expect.closeTo(0.99, 1) }])
  })

  it('asks a symmetric relation both ways round, and a removed one not at all', async () => {
    const met = relation.parse({ name: 'met', reading: '{tail} met {head}', symmetric: true })
    const judged = await judgePair(pairIn('[Ann] met [Bo].'), [
      met,
      { ...describedRelations[1], removed: true },
    ])
    expect(judged).toEqual([
      { relationClass: { relation: 'met', reversed: false }, probability: expect.closeTo(0.99, 1) },
    ])
  })

  it('weighs entailment against both other labels of three, and refuses other classifiers', async () => {
    const [judged] = await judgePair(pairIn('[Ann] wrote [Odes].'), describedRelations, 'three')
    const [ofTwo] = await judgePair(pairIn('[Ann] wrote [Odes].'), describedRelations)
    const toOdds = (probability: number) => probability / (1 - probability)
    expect(toOdds(judged.probability) / toOdds(ofTwo.probability)).toBeCloseTo(0.5, 2)
    expect(() => openJudge('sentiment')).toThrow(/not an entailment model/)
    expect(openJudge('none')).toBeUndefined()
  })

  it('reads a pronoun as its entity’s name, in the premise too', async () => {
    const pair = pairIn('Later [she] wrote [Persuasion].')
    const first = { ...pair.first, form: 'pronoun', entity: 'Jane Austen' } as const
    const [judged] = await judgePair({ ...pair, first }, describedRelations)
    expect(asked).toContainEqual({
      first: 'Later Jane Austen wrote Persuasion.',
      second: 'Jane Austen wrote Persuasion.',
    })
    expect(judged.probability).toBeGreaterThan(0.9)
  })

  it('lets a mention’s rivals compete with it', async () => {
    const pair = pairIn('[Ann] wrote [Odes], and Bo wrote to her.', 'person', 'work')
    const rival = { start: 20, end: 22, type: 'person' }
    const logOdds = new Map([
      ['Ann wrote Odes.', 1],
      ['Bo wrote Odes.', 4],
    ])
    const judge = new Judge({
      lookUp: ({ hypothesis }) => logOdds.get(hypothesis) ?? -9,
      answer: () => Promise.resolve(),
      [Symbol.dispose]: () => undefined,
    })
    const judged = await judge.judge(
      [pair, { ...pair, others: [rival] }, { ...pair, others: [{ ...rival, type: 'firm' }] }],
      describedRelations,
    )
    expect(judged.map(([{ probability }]) => probability > 0.5)).toEqual([true, false, true])
  })

  it('cuts a long text around both arguments', () => {
    const filler = 'and so on '.repeat(500)
    const { text, first, second } = pairIn(`${filler}[Ann] wrote ${filler}the book [Odes] ${filler}`)
    const premise = writePremise(text, first, second)
    expect(premise).toMatch(/on Ann wrote .* … .* the book Odes and/)
    expect(premise.length).toBeLessThan(850)
  })

  it('pays once for a question, whichever judge asks it', async () => {
    const pair = pairIn('[Cy] wrote [Hymns].')
    using judge = openJudge('two')!
    expect(judge.peek([pair], describedRelations)).toEqual([undefined])
    const judged = await judgePair(pair, describedRelations)
    expect(asked).toHaveLength(6)
    expect(judge.peek([pair], describedRelations)).toEqual([judged])
    await judgePair(
      pair,
      describedRelations.with(1, { ...describedRelations[1], reading: '{head} hails from {tail}' }),
    )
    expect(asked).toHaveLength(2)
  })

  it('judges only the classes that are asked for', async () => {
    using judge = openJudge('two')!
    const judged = await judge.judge(unseen.slice(0, 2), describedRelations, undefined, (index) => [
      index === 0 ? wrote : writtenBy,
    ])
    expect(
      judged.map((row) =>
        row.flatMap(({ relationClass, probability }) => (probability > 0 ? [relationClass] : [])),
      ),
    ).toEqual([[wrote], [writtenBy]])
  })

  it('shortlists many relations by the words of their readings', async () => {
    const judged = await judgePair(pairIn('[Di] was born in [Leeds].'), [...many, describedRelations[1]])
    expect(asked).toHaveLength(shortlistSizes.most)
    expect(judged.filter(({ probability }) => probability > 0)).toHaveLength(shortlistSizes.most)
    expect(
      judged.filter(({ probability }) => probability > 0.9).map(({ relationClass }) => relationClass),
    ).toEqual([bornIn])
  })
})

describe('the entailment model', () => {
  it('needs no label, but a relation', async () => {
    expect(await predictClasses(entailment.load((await fit(entailment, [])).save()), unseen)).toEqual(
      unseenClasses,
    )
    await expect(fit(entailment, [], {}, [])).rejects.toThrow(/no relations/)
  })

  it('tunes its threshold on labels only if asked to', async () => {
    const strict = { threshold: 0.999 }
    expect(await predictClasses(await fit(entailment, trainingExamples, strict), unseen)).toEqual(
      unseen.map(() => noRelation),
    )
    expect(
      await predictClasses(await fit(entailment, trainingExamples, { ...strict, tune: true }), unseen),
    ).toEqual(unseenClasses)
  })
})

describe('the live model with judgements', () => {
  it('equals them with no labels', async () => {
    const [alone, joined] = [await fit(entailment, []), await fit(live, [])]
    expect(joined.classes).toEqual(alone.classes)
    expect(await joined.predict(unseen)).toEqual(await alone.predict(unseen))
  })

  it('learns to overrule a misleading reading, and is unchanged by saving', async () => {
    const misleading = describedRelations.with(1, {
      ...describedRelations[1],
      reading: 'Neither {head} nor {tail} came up',
    })
    expect(await predictClasses(await fit(live, [], {}, misleading), unseen)).toEqual([
      wrote,
      writtenBy,
      noRelation,
      bornIn,
    ])
    const examples = Array.from({ length: 10 }, (_, n) =>
      examplesAbout(`Ann${n}`, `Book${n}`, `Town${n}`),
    ).flat()
    const model = await fit(live, examples, {}, misleading)
    expect(await predictClasses(model, unseen)).toEqual(unseenClasses)
    expect(await live.load(model.save()).predict(unseen)).toEqual(await model.predict(unseen))
  })

  it('judges the classes that its labels suggest, though their readings share no word with the text', async () => {
    const unlike = relation.parse({ name: 'born in', reading: '{head} hails {tail}' })
    const examples = Array.from({ length: 20 }, (_, n) =>
      examplesAbout(`Ann${n}`, `Book${n}`, `Town${n}`),
    ).flat()
    const model = await fit(live, examples, {}, [...many, describedRelations[0], unlike])
    asked.length = 0
    expect(await predictClasses(model, [pairIn('[Ed] was born in [Hull].')])).toEqual([bornIn])
    expect(asked.map(({ second }) => second)).toContain('Ed hails Hull.')
    expect(asked.length).toBeLessThan(shortlistSizes.most)
  })

  it('takes judgements that come after the labels', () => {
    const trainer = new LiveTrainer(liveSettings.parse({ entailment: 'two' }), seededRandom(1))
    for (const [id, instance] of unseen.entries()) trainer.add(id, instance)
    trainer.learn(new Map([[3, [noRelation]]]))
    const predict = (id: number) => best(trainer.classes, trainer.probabilities(id))?.relationClass
    expect(predict(2)).toEqual(noRelation)
    trainer.setJudgements(2, [{ relationClass: bornIn, probability: 0.99 }])
    expect([predict(0), predict(2)]).toEqual([noRelation, bornIn])

    const { bias } = trainer.stacking
    trainer.setJudgements(3, [{ relationClass: bornIn, probability: 0.99 }])
    expect(trainer.labelled).toEqual([3])
    expect(trainer.stacking.bias).toBeLessThan(bias)
  })
})
