/**
 * UIMA CAS JSON 0.4, whose offsets count UTF-16 units unless its header says otherwise, and the earlier JSON that
 * INCEpTION calls legacy.
 */
import { z } from 'zod'
import { fileError } from '../../../shared/errors.ts'
import { parseJson } from '../common/json.ts'
import type { OffsetUnit } from '../common/offsets.ts'
import { BrokenRecord, validated } from '../common/records.ts'
import { classifyRange, type Structure, type Structures } from './structures.ts'

const object = z.record(z.string(), z.unknown())
type JsonObject = z.infer<typeof object>

const current = z.object({
  '%HEADER': object.nullish(),
  '%TYPES': z.record(z.string(), object).nullish(),
  '%FEATURE_STRUCTURES': z.union([z.array(object), z.record(z.string(), object)]),
  '%VIEWS': z.record(z.string(), z.object({ '%MEMBERS': z.array(z.unknown()).nullish() })).nullish(),
})
const feature = z.object({ '%RANGE': z.string() })

const legacy = z.object({
  _context: z.object({ _types: z.record(z.string(), z.object({ _id: z.string() })) }).nullish(),
  _views: z.record(z.string(), z.record(z.string(), z.array(z.unknown()))),
  _referenced_fss: z.record(z.string(), z.unknown()),
})

const offsetUnits: readonly (readonly [RegExp, OffsetUnit])[] = [
  [/^UTF.?8$/i, 'bytes'],
  [/^UTF.?32$/i, 'codePoints'],
]

export function parseCasJson(json: string, file: string): Structures {
  const value = parseJson(json, file, 1)
  try {
    return '_views' in validated(object, value)
      ? readLegacy(validated(legacy, value))
      : readCurrent(validated(current, value))
  } catch (error) {
    throw error instanceof BrokenRecord
      ? fileError({ file, cause: `it is no UIMA CAS: ${error.message}` })
      : error
  }
}

const listScalars = (value: unknown): string[] =>
  (Array.isArray(value) ? (value as unknown[]) : [value]).flatMap((each) =>
    (typeof each === 'string' && each) || typeof each === 'number' || typeof each === 'boolean'
      ? String(each)
      : [],
  )

/** Keywords start with `%`, or `_` in the legacy form. A sign before a feature's name says how its value is written. */
function toValues(
  structure: JsonObject,
  resolve: (key: string, value: unknown) => unknown,
): Structure['values'] {
  return new Map(
    Object.entries(structure)
      .filter(([key]) => !/^[%_]/.test(key))
      .map(([key, value]) => [key.replace(/^[@#^]/, ''), listScalars(resolve(key, value))] as const)
      .filter(([, values]) => values.length > 0),
  )
}

function readCurrent(cas: z.infer<typeof current>): Structures {
  const listed = cas['%FEATURE_STRUCTURES']
  const byId = new Map(
    Object.entries(listed).map(([key, each]) => [
      listScalars(each['%ID'])[0] ?? (Array.isArray(listed) ? `#${key}` : key),
      each,
    ]),
  )
  // An array is a structure of its own.
  const resolve = (key: string, value: unknown) => {
    const cited = key.startsWith('@') ? byId.get(listScalars(value)[0] ?? '') : undefined
    return cited && isArrayType(cited) ? cited['%ELEMENTS'] : value
  }
  const types = Object.entries(cas['%TYPES'] ?? {}).map(([name, type]) => {
    const features = Object.entries(type).flatMap(([key, value]) => {
      const range = feature.safeParse(value).data?.['%RANGE']
      return range ? [[key, classifyRange(range)] as const] : []
    })
    return [name, new Map(features)] as const
  })
  const declared = Object.entries(cas['%HEADER'] ?? {}).find(([key]) => /offset/i.test(key))?.[1]
  return {
    structures: [...byId]
      .filter(([, each]) => !isArrayType(each))
      .map(([id, each]) => ({ id, type: getType(each), values: toValues(each, resolve) })),
    members: new Set(Object.values(cas['%VIEWS'] ?? {}).flatMap((view) => listScalars(view['%MEMBERS']))),
    types: new Map(types),
    unit: offsetUnits.find(([name]) => name.test(listScalars(declared).join()))?.[1] ?? 'units',
  }
}

const getType = (structure: JsonObject) => listScalars(structure['%TYPE'] ?? structure._type).join()
const isArrayType = (structure: JsonObject) => /\[\]$|^uima\.cas\.\w+Array$/.test(getType(structure))

/** A view lists its members by type. One that others refer to stands in `_referenced_fss`, and is listed by its id. */
function readLegacy({
  _context: context,
  _views: views,
  _referenced_fss: referenced,
}: z.infer<typeof legacy>) {
  const structures: Structure[] = []
  const members = new Set<string>()
  const add = (id: string, value: unknown, listedAs = '') => {
    const structure = object.safeParse(value).data
    if (!structure) return
    const name = getType(structure) || listedAs
    structures.push({
      id,
      type: context?._types[name]?._id ?? name,
      values: toValues(structure, (_, own) => own),
    })
  }
  for (const [id, value] of Object.entries(referenced)) add(id, value)
  for (const [type, listed] of Object.values(views).flatMap((view) => Object.entries(view))) {
    for (const member of listed) {
      const id = listScalars(member)[0] ?? `#${members.size}`
      members.add(id)
      add(id, member, type)
    }
  }
  return { structures, members, types: new Map(), unit: 'units' } satisfies Structures
}
