import type { z } from 'zod'
import { fitOnVectors } from './detector.ts'
import { featuresOf } from './features.ts'
import { jointSpace, neighbourhoodsOf } from './joint-space.ts'
import type { TermMethod } from './method.ts'
import { factsOf } from './pairs.ts'
import { spaceSettings, vectorSettings } from './settings.ts'

const schema = spaceSettings.extend(vectorSettings(true))

export const joint: TermMethod<z.infer<typeof schema>> = {
  id: 'joint',
  name: 'Joint space',
  summary: 'Maps both terms into a space made for the relation, in which related terms lie close.',
  settings: schema,
  async fit(lesson, settings, context) {
    const features = featuresOf(lesson, settings.types)
    const nearest = await neighbourhoodsOf(features, settings.theta > 0 ? settings.k : 0, context)
    const problem = { features, nearest, facts: factsOf(lesson.sets[1]), rejected: lesson.rejected }
    const space = await jointSpace(problem, settings, context)
    return { ...(await fitOnVectors(space, lesson, settings, context)), space }
  },
}
