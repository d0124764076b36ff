/** SIFT (Miller, Fox, Ramshaw and Weischedel 2000): one model for pairs within a sentence, and one for the rest. */
import { setImmediate } from 'node:timers/promises'
import { noRelation, verdictKey } from '../../../shared/relations.ts'
import { softmax } from '../../math/simplex.ts'
import type { Learner, Model } from '../learner.ts'
import { acrossScorer, isAcross } from './across.ts'
import { decode, encode, type Sift } from './saved.ts'
import { sentenceScorer } from './sentence.ts'
import { siftSettings, type SiftSettings } from './settings.ts'
import { batch, fitAcross, fitSentences } from './training.ts'

function modelOf(sift: Sift): Model {
  const { classes, settings, tables, sharpness } = sift
  const inSentence = sentenceScorer(tables, classes, settings)
  const across = sift.across && acrossScorer(sift.across, classes, settings)
  const hasTrees = tables.top.total > 0
  return {
    classes,
    async predict(instances) {
      const rows: Float32Array[] = []
      for (const instance of instances) {
        const scores =
          across && (isAcross(instance) || !hasTrees)
            ? across(instance)
            : inSentence(instance).map((score) => score * sharpness)
        const wary = scores.map(
          (score, at) => score + (classes[at]!.relation === null ? settings.caution : 0),
        )
        rows.push(new Float32Array(softmax(wary)))
        if (rows.length % batch === 0) await setImmediate()
      }
      return rows
    },
    save: () => encode(sift),
  }
}

export const sift: Learner<SiftSettings> = {
  id: 'sift',
  name: 'SIFT',
  summary: 'A grammar of parse trees that carry relations, with a second model for pairs across sentences.',
  settings: siftSettings,

  async fit(examples, settings, context) {
    const seen = new Map(examples.map(({ verdict }) => [verdictKey(verdict), verdict]))
    const classes = seen.size > 0 ? [...seen.values()] : [noRelation]
    const within = examples.filter(({ instance }) => !(settings.crossSentence && isAcross(instance)))
    const sentences = await fitSentences(within, classes, settings, context)
    const across =
      within.length < examples.length ? await fitAcross(examples, classes, settings, context) : undefined
    return modelOf({ classes, settings, ...sentences, across })
  },

  load: (saved) => modelOf(decode(saved)),
}
