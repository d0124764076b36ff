import { setImmediate } from 'node:timers/promises'
import { openEncoder, type Encoder } from '../../language/encoder/encoder.ts'
import type { Learner, Model } from '../learner.ts'
import { decode, encode, formats, probabilitiesOf, type Saved } from './classifier.ts'
import { featuresOf } from './features.ts'
import { prototypesOf } from './prototypes.ts'
import { liveSettings, type LiveSettings } from './settings.ts'
import { LiveTrainer } from './trainer.ts'
import { liveVectors } from './vectors.ts'
import { parsedWordsOf, wordsOf } from './words.ts'

/** After so many pairs, the event loop gets a turn. */
const batch = 200

function modelOf(classifier: Saved): Model {
  const read = classifier.format === formats.unparsed ? wordsOf : parsedWordsOf
  let encoder: Encoder | undefined
  return {
    classes: classifier.classes,
    async predict(instances) {
      const rows: Float32Array[] = []
      const encoded = await (encoder ??= openEncoder(classifier.encoder))?.pairs(instances)
      for (const [index, instance] of instances.entries()) {
        rows.push(probabilitiesOf(classifier, featuresOf(read(instance), encoded?.[index], classifier.table)))
        if (rows.length % batch === 0) await setImmediate()
      }
      return rows
    },
    save: () => encode(classifier),
  }
}

export const live: Learner<LiveSettings> = {
  id: 'live',
  name: 'Live',
  summary:
    'A linear model on words, syntax, types and WordNet, which needs few labels and trains in seconds.',
  settings: liveSettings,

  async fit(examples, settings, context) {
    const { random, signal, progress, relations = [] } = context
    const pause = async () => {
      await setImmediate()
      signal.throwIfAborted()
    }
    using encoder = openEncoder(settings.encoder)
    const encoded = await encoder?.pairs(
      examples.map(({ instance }) => instance),
      { signal, progress },
    )
    const table = await liveVectors(examples, settings, context)
    const trainer = new LiveTrainer(settings, random, table)
    for (const [id, { instance }] of examples.entries()) {
      if (id % batch === 0) {
        progress({ stage: 'Reading the pairs', fraction: id / examples.length })
        await pause()
      }
      trainer.add(id, instance, encoded?.[id])
    }
    progress({ stage: 'Fitting the weights' })
    const sweeps = trainer.learning(
      new Map(examples.map(({ verdict }, id) => [id, [verdict]])),
      prototypesOf(relations),
    )
    do await pause()
    while (!sweeps.next().done)
    const format = table ? formats.withVectors : formats.parsed
    return modelOf({ format, ...trainer.classifier, encoder: settings.encoder, table })
  },

  load: (saved) => modelOf(decode(saved)),
}
