import { RelataError } from '../../shared/errors.ts'
import { dipre } from './dipre.ts'
import type { BootstrapMethod } from './method.ts'
import { snowball } from './snowball.ts'

/** The first is the default. */
export const methods: readonly BootstrapMethod[] = [dipre, snowball]

export function methodOf(id?: string): BootstrapMethod {
  const method = methods.find((candidate) => id === undefined || candidate.id === id)
  if (method) return method
  const ids = methods.map((candidate) => candidate.id).join(', ')
  throw new RelataError('bad-input', `There is no bootstrapping method "${id ?? ''}"; choose from ${ids}.`)
}
