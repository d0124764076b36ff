/** The relation models that a user can train, in the order in which they are offered. */
import { RelataError } from '../../shared/errors.ts'
import { checked } from './checked.ts'
import { entailment } from './entailment/learner.ts'
import { dependencyKernel, shallowKernel } from './kernels/learner.ts'
import type { Learner } from './learner.ts'
import { live } from './live/learner.ts'
import { llm } from './llm/learner.ts'
import { maxent } from './maxent/learner.ts'
import { pcnn } from './pcnn/learner.ts'
import { rules } from './rules/learner.ts'
import { sift } from './sift/learner.ts'
import { svm } from './svm/learner.ts'
import { transformer } from './transformer/learner.ts'

export const learners: readonly Learner[] = [
  live,
  entailment,
  llm,
  rules,
  maxent,
  svm,
  shallowKernel,
  dependencyKernel,
  sift,
  pcnn,
  transformer,
].map(checked)

export function getLearner(id: string): Learner {
  const learner = learners.find((each) => each.id === id)
  if (learner) return learner
  const known = learners.map((each) => each.id).join(', ')
  throw new RelataError('not-found', `There is no model called “${id}”; choose from: ${known}.`)
}

/** An episode gives a model a few examples and perhaps the relations' names, but no rules and no server. */
export const answersEpisodes = (learner: Learner): boolean => !learner.written || learner.id === entailment.id
