import { describe, expect, it } from 'vitest'
import { best } from '../../../main/models/decide.ts'
import type { Example } from '../../../main/models/learner.ts'
import { decode, encode, formats } from '../../../main/models/live/classifier.ts'
import { fitReadings } from '../../../main/models/live/cold-start.ts'
import { computeNoRelationBias } from '../../../main/models/live/confidence.ts'
import { live } from '../../../main/models/live/learner.ts'
import { listLinks } from '../../../main/models/live/links.ts'
import { describeOtherMentions } from '../../../main/models/live/other-mentions.ts'
import { buildPrototypes } from '../../../main/models/live/prototypes.ts'
import { SmartOrder } from '../../../main/models/live/queue.ts'
import { liveSettings } from '../../../main/models/live/settings.ts'
import { LiveTrainer } from '../../../main/models/live/trainer.ts'
import { listWords } from '../../../main/models/live/words.ts'
import { seededRandom } from '../../../shared/random.ts'
import { noRelation, relation } from '../../../shared/relations.ts'
import { slice } from '../../../shared/text.ts'
import { bornIn, pairIn, trainingExamples, writtenBy, wrote } from './examples.ts'

const goldOf = (examples: readonly Example[]) =>
  new Map(examples.map(({ relationClass }, id) => [id, [relationClass]]))

/** Has learnt the examples, under their indexes, and knows the sentences, from id 100 on. */
function trained(examples: readonly Example[], ...sentences: string[]) {
  const trainer = new LiveTrainer(liveSettings.parse({}), seededRandom(1))
  examples.forEach(({ instance }, id) => trainer.add(id, instance))
  sentences.forEach((sentence, index) => trainer.add(100 + index, pairIn(sentence)))
  trainer.learn(goldOf(examples))
  return trainer
}

const classOn = (trainer: LiveTrainer, id: number) =>
  best(trainer.classes, trainer.probabilities(id))?.relationClass

describe('wordsOf', () => {
  it('cuts given tokens at the edges of the arguments, and drops blank ones', () => {
    const tokens = [
      { start: 0, end: 11 },
      { start: 11, end: 12 },
      { start: 12, end: 17 },
    ]
    const { before, first, between, second, after } = listWords({
      ...pairIn('[Oslo]-BASED, [firm]s'),
      tokens,
    })
    expect([before, first, between, second, after].map((run) => run.map((word) => word.form))).toEqual([
      [],
      ['oslo'],
      ['-based,'],
      ['firm'],
      ['s'],
    ])
  })
})

describe('linksOf', () => {
  it('climbs from each argument to where they meet, and counts the mentions between', () => {
    const instance = pairIn('[Ann] moved from Kent to [Oslo].')
    const { first, second, via, intervening } = listLinks({
      ...instance,
      others: [{ start: 15, end: 19, type: 'LOC' }],
    })!
    expect([first, second].map(({ climb }) => climb.map(({ relation }) => relation))).toEqual([
      ['nsubj'],
      ['obl'],
    ])
    expect([...via, ...second.link.markers].map(({ lemma }) => lemma)).toEqual(['move', 'to'])
    expect(intervening).toEqual(['LOC'])
  })
})

describe('prototypesOf', () => {
  it('reads a relation with its roles or its name, whichever argument comes first', () => {
    const drafts = [
      { name: 'Cause-Effect', reading: '{tail} is caused by {head}' },
      { name: 'per:placeOfBirth' },
      { name: 'vague', reading: '{head} is vague' },
      { name: 'gone', removed: true },
    ]
    expect(buildPrototypes(drafts.map((draft) => relation.parse(draft)))).toEqual([
      {
        instance: pairIn('[effect] is caused by [cause]'),
        relationClass: { relation: 'Cause-Effect', reversed: true },
      },
      {
        instance: pairIn('[something] per place of birth [something]'),
        relationClass: { relation: 'per:placeOfBirth', reversed: false },
      },
    ])
  })
})

describe('LiveTrainer', () => {
  it('suggests a relation from its reading alone, once the labels have two classes', () => {
    const trainer = trained([], '[Ann] married [Bob].')
    const prototypes = buildPrototypes([relation.parse({ name: 'spouse', reading: '{head} married {tail}' })])
    trainer.learn(new Map(), prototypes)
    expect(trainer.classes).toEqual([noRelation])
    trainingExamples.forEach(({ instance }, id) => trainer.add(id, instance))
    trainer.learn(goldOf(trainingExamples), prototypes)
    expect(classOn(trainer, 100)).toEqual({ relation: 'spouse', reversed: false })
    trainer.learn(goldOf(trainingExamples), [])
    expect(trainer.classes.map(({ relation }) => relation)).not.toContain('spouse')
  })

  it('follows the labels as they come, change and go', () => {
    const trainer = trained([], '[Eco] wrote [Baudolino].', '[Eco] was born in [Alessandria].')
    expect([trainer.classes, ...trainer.probabilities(100)]).toEqual([[noRelation], 1])
    trainer.learn(new Map([[100, [wrote]]]))
    expect(trainer.classes).toEqual([wrote])
    trainer.learn(
      new Map([
        [100, [bornIn]],
        [101, [wrote]],
      ]),
    )
    expect([classOn(trainer, 100), classOn(trainer, 101)]).toEqual([bornIn, wrote])
    trainer.learn(
      new Map([
        [100, [wrote]],
        [101, [bornIn]],
      ]),
    )
    expect([classOn(trainer, 100), classOn(trainer, 101)]).toEqual([wrote, bornIn])
    trainer.learn(new Map([[100, []]]))
    expect([trainer.classes, trainer.labelled]).toEqual([[noRelation], []])
  })

  it('leaves nothing of a label in the weights once it is undone', () => {
    const trainer = trained(trainingExamples)
    const heaviest = () =>
      Math.max(...trainer.classifier.weights.cells().map(([, , weight]) => Math.abs(weight)))
    expect(heaviest()).toBeGreaterThan(0.1)
    trainer.learn(new Map())
    expect(heaviest()).toBeLessThan(1e-6)
  })

  it('learns a replaced pair afresh, and refuses a forgotten one', () => {
    const trainer = trained(trainingExamples, '[Ann] penned [Tales].')
    trainer.add(2, pairIn('[Ann] penned [Tales].'))
    trainer.learn(goldOf(trainingExamples))
    expect(classOn(trainer, 100)).toEqual(bornIn)
    trainer.forget(2)
    expect(trainer.has(2)).toBe(false)
    expect(() => trainer.learn(goldOf(trainingExamples))).toThrow(/not been given pair 2/)
  })

  it('shares a pair’s probability between its several relations', () => {
    const trainer = trained(trainingExamples, '[Ann] both ruled and described [Kent].')
    trainer.learn(goldOf(trainingExamples).set(100, [wrote, bornIn]))
    const probabilities = trainer.probabilities(100)
    expect(trainer.classes.filter((_, index) => (probabilities[index] ?? 0) > 0.2)).toEqual([wrote, bornIn])
  })

  it('knows through WordNet what kinds of thing a relation joins, in either order', () => {
    const trainer = trained(
      [
        { instance: pairIn('[poet] / [sonnet]'), relationClass: wrote },
        { instance: pairIn('[Xq] / [Zv]'), relationClass: writtenBy },
        { instance: pairIn('[calf] / [barn]'), relationClass: bornIn },
      ],
      '[novelists] / [ballads]',
      '[ballads] / [novelists]',
      '[foals] / [stables]',
    )
    expect([100, 101, 102].map((id) => classOn(trainer, id))).toEqual([wrote, writtenBy, bornIn])
  })

  it('explains a class by the words behind it', () => {
    const sentence = 'Few recall that [Eco] wrote [Baudolino] so late.'
    const trainer = trained(trainingExamples, sentence)
    expect(trainer.explain(100, wrote).map((span) => slice(pairIn(sentence).text, span))).toEqual(['wrote'])
    expect(trainer.explain(100, { relation: 'unheard of', reversed: false })).toEqual([])
  })
})

describe('SmartOrder', () => {
  const rankQueue = (trainer: LiveTrainer, pool: number[], count: number) =>
    new SmartOrder(trainer).rank(pool, count)
  const twins = ['[Ann] founded [Acme] in 1990.', '[Ann] founded [Acme] in 1991.']

  it('starts with a typical pair and then an unlike one', () => {
    const trainer = trained([], 'The [smoke] came from a [fire].', ...twins)
    expect(rankQueue(trainer, [100, 101, 102], 3)[1]).toBe(100)
  })

  it('looks away from the labels while they are of one class', () => {
    const examples = [{ instance: pairIn('[Ann] founded [Acme] in 1989.'), relationClass: noRelation }]
    const trainer = trained(examples, ...twins, 'The [smoke] came from a [fire].')
    expect(rankQueue(trainer, [100, 101, 102], 1)).toEqual([102])
  })

  it('puts doubt first, and holds back a near-duplicate', () => {
    const trainer = trained(
      trainingExamples,
      '[Eco] was born in [Alessandria].',
      ...twins,
      'The [smoke] came from a [fire].',
    )
    const ahead = rankQueue(trainer, [100, 101, 102, 103], 2).sort()
    expect(ahead).toEqual([expect.toBeOneOf([101, 102]), 103])
  })

  it('gives each pair once, and no more than were asked for', () => {
    const trainer = trained([], ...Array.from({ length: 150 }, (_, year) => `[Ann] left [Kent] in ${year}.`))
    const pool = Array.from({ length: 150 }, (_, index) => 100 + index)
    expect(rankQueue(trainer, pool, 500).sort()).toEqual(pool)
    expect(rankQueue(trainer, pool, 7)).toHaveLength(7)
    expect(rankQueue(trainer, [], 7)).toEqual([])
  })
})

describe('a saved model', () => {
  it.each([
    ['feature', 10, [255, 255, 255, 255]],
    ['column', 6, [255, 255]],
    ['weight', 4, [255, 255, 255, 127]],
  ])('is refused with an impossible %s', (_, fromEnd, bytes) => {
    const saved = encode({ ...trained(trainingExamples).classifier, format: formats.parsed, encoder: 'none' })
    saved.set(bytes, saved.length - fromEnd)
    expect(() => decode(saved)).toThrow(/damaged/)
  })
})

it('reads a pronoun as the name of its entity', () => {
  const place = { start: 16, end: 22, type: 'Place' }
  const she = { start: 0, end: 3, type: 'Person', entity: 'Marie Curie', form: 'pronoun' } as const
  const { first } = listWords({ text: 'She was born in Warsaw.', first: she, second: place })
  expect(first.map(({ form, start, end }) => [form, start, end])).toEqual([
    ['marie', 0, 3],
    ['curie', 0, 3],
  ])
})

describe('the sentence’s other mentions', () => {
  /** The same words each time, so that only the others' types tell the classes apart. */
  function withOthers(between: string, form?: 'pronoun') {
    const instance = pairIn('[Ann] told Kim of [Acme].', 'Person', 'Firm')
    return { ...instance, others: [{ start: 9, end: 12, type: between, form }] }
  }

  it('are described by their order and their types', () => {
    expect(describeOtherMentions(withOthers('Person'))).toEqual({
      count: 1,
      first: { type: 'Person', index: 0, isFirstOfType: true, isOnlyOfType: false, hasRival: true },
      second: { type: 'Firm', index: 2, isFirstOfType: true, isOnlyOfType: true, hasRival: false },
    })
    expect(describeOtherMentions(withOthers('Person', 'pronoun'))).toBeUndefined()
  })

  it('are read only by a model that was trained on them', async () => {
    const later = (type: string) => ({ ...withOthers(type), others: [{ start: 20, end: 21, type }] })
    const { classifier } = trained([
      { instance: later('Place'), relationClass: wrote },
      { instance: later('Person'), relationClass: noRelation },
    ])
    const predict = (readsWholeSentence: boolean) =>
      live
        .load(encode({ ...classifier, format: formats.parsed, encoder: 'none', readsWholeSentence }))
        .predict([later('Place'), later('Person')])
    const [[alone, rivalled], [unread, alsoUnread]] = [await predict(true), await predict(false)]
    const at = classifier.classes.findIndex(({ relation }) => relation === 'wrote')
    expect(alone[at]).toBeGreaterThan(rivalled[at])
    expect(unread).toEqual(alsoUnread)
  })
})

it('keeps its bias against “no relation” longer where the same labels are spread over more relations', () => {
  const biasFor = (classes: number) =>
    computeNoRelationBias(Array.from({ length: 1000 }, (_, at) => [at < 800 ? 0 : 2 + (at % classes)]))
  expect(biasFor(20)).toBeGreaterThan(2 * biasFor(2))
})

describe('negation', () => {
  it.each([
    ['[Orrin] didn’t buy [Apex].', true],
    ['[Aspirin] caused no [bleeding].', true],
    ['[Reed] no longer works for [Orrin].', true],
    ['Orrin denied that [it] had bought [Apex].', true],
    ['[Orrin] not only bought [Apex] but sold it.', false],
    ['[Reed], who founded [Orrin], is not rich.', false],
    ['[Orrin] bought [Apex], not Beta.', false],
  ])('of %s is %s', (sentence, isNegated) => {
    expect(listLinks(pairIn(sentence))?.doubts).toEqual(isNegated ? ['negation'] : [])
  })

  it('means no relation until labels say otherwise', () => {
    const sentences = ['[Eco] was born in [Alessandria].', '[Eco] was not born in [Alessandria].']
    const answer = (examples: readonly Example[]) =>
      [100, 101].map((id) => classOn(trained(examples, ...sentences), id))
    expect(answer(trainingExamples)).toEqual([bornIn, noRelation])
    const denials = ['Austen', 'Stoker', 'Shelley', 'Achebe'].map((name) => ({
      instance: pairIn(`[${name}] was not born in [Leeds].`),
      relationClass: bornIn,
    }))
    expect(answer([...trainingExamples, ...denials])).toEqual([bornIn, bornIn])
  })

  it('lowers a reading’s fit, unless the reading is negated too', () => {
    const fit = (sentence: string, reading: string) =>
      fitReadings(pairIn(sentence), [relation.parse({ name: 'effect', reading })])[0].score
    const [stated, denied] = ['[Aspirin] can cause [nausea].', '[Aspirin] did not cause [nausea].']
    expect(fit(denied, '{head} causes {tail}')).toBeLessThan(fit(stated, '{head} causes {tail}') / 2)
    expect(fit(denied, '{head} does not cause {tail}')).toBeGreaterThan(0.5)
  })
})

it('does not give a relative’s fact to the owner, with no such label', () => {
  const sentences = ['[Eco]’s wife was born in [Frankfurt].', '[Eco]’s novel was born in [Milan].']
  const trainer = trained(trainingExamples, ...sentences)
  expect([100, 101].map((id) => classOn(trainer, id))).toEqual([noRelation, bornIn])
  expect(listLinks(pairIn('[Eco]’s wife is [Renate].'))?.doubts).toEqual([])
})
