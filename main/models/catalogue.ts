import { RelataError } from '../../shared/errors.ts'
import type { Learner } from './learner.ts'
import { live } from './live/learner.ts'
import { pcnn } from './pcnn/learner.ts'
import { rules } from './rules/learner.ts'
import { transformer } from './transformer/learner.ts'

export const learners: readonly Learner[] = [live, rules, pcnn, transformer]

export function learnerOf(id: string): Learner {
  const learner = learners.find((each) => each.id === id)
  if (learner) return learner
  const known = learners.map((each) => each.id).join(', ')
  throw new RelataError('not-found', `There is no model called “${id}”; choose from: ${known}.`)
}
