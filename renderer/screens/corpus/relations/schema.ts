import type { Relation } from '../../../../shared/relations.ts'

export const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9] as const

export const freeKey = (relations: readonly Relation[]): number | null =>
  digits.find((digit) => !relations.some(({ key }) => key === digit)) ?? null

/** "Person → Place, Organisation". */
export function describeTypes({ headTypes, tailTypes, symmetric }: Relation): string {
  const list = (types: readonly string[]) => types.join(', ') || 'Any'
  return `${list(headTypes)} ${symmetric ? '↔' : '→'} ${list(tailTypes)}`
}
