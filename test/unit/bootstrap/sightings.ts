import type { Sighting } from '../../../main/bootstrap/method.ts'

const entities = new Map<string, number>()

export const entityId = (name: string) => entities.get(name) ?? entities.set(name, entities.size + 1).size

/** "url|text", with the two entities in brackets. An entity that starts with a digit is a Year. */
export function sightingOf(line: string, pairId: number): Sighting {
  const [url = '', before = '', first = '', infix = '', second = '', after = ''] = line.split(/[|[\]]/)
  const secondStart = (before + first + infix).length
  return {
    pairId,
    url,
    text: before + first + infix + second + after,
    firstStart: before.length,
    firstEnd: (before + first).length,
    firstType: /^\d/.test(first) ? 'Year' : 'Name',
    firstEntity: entityId(first),
    secondStart,
    secondEnd: secondStart + second.length,
    secondType: 'Name',
    secondEntity: entityId(second),
  }
}
