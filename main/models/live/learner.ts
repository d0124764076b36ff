import { setImmediate } from 'node:timers/promises'
import type { Learner, Model } from '../learner.ts'
import { decode, encode, probabilitiesOf, type Classifier } from './classifier.ts'
import { featuresOf } from './features.ts'
import { liveSettings, type LiveSettings } from './settings.ts'
import { LiveTrainer } from './trainer.ts'
import { wordsOf } from './words.ts'

/** After so many pairs, the event loop gets a turn. */
const batch = 200

function modelOf(classifier: Classifier): Model {
  return {
    classes: classifier.classes,
    async predict(instances) {
      const rows: Float32Array[] = []
      for (const instance of instances)
        if (rows.push(probabilitiesOf(classifier, featuresOf(wordsOf(instance)))) % batch === 0)
          await setImmediate()
      return rows
    },
    save: () => encode(classifier),
  }
}

export const live: Learner<LiveSettings> = {
  id: 'live',
  name: 'Live',
  summary: 'A linear model on words, types and WordNet, which needs few labels and trains in seconds.',
  settings: liveSettings,

  async fit(examples, settings, { random, signal, progress }) {
    const pause = async () => {
      await setImmediate()
      signal.throwIfAborted()
    }
    const trainer = new LiveTrainer(settings, random)
    for (const [id, { instance }] of examples.entries()) {
      if (id % batch === 0) {
        progress({ stage: 'Reading the pairs', fraction: id / examples.length })
        await pause()
      }
      trainer.add(id, instance)
    }
    progress({ stage: 'Fitting the weights' })
    const sweeps = trainer.learning(new Map(examples.map(({ verdict }, id) => [id, [verdict]])))
    do await pause()
    while (!sweeps.next().done)
    return modelOf(trainer.classifier)
  },

  load: (saved) => modelOf(decode(saved)),
}
