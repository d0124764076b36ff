/**
 * BioC leaves a relation's meaning to each corpus. Its arguments are either nodes that cite annotations, or infons that
 * cite concept ids: by their roles (`role1`, `entity1`), or by their types (`Chemical`, `Disease`).
 */
import { findInfon, spellInfon, type Infons, type Relation } from './document.ts'

const nameKeys = [/^relation([ _-]?(type|name))?$/i, /^type$/i, /^(label|predicate)$/i]
const sideKeys = /^(score|confidence|novel(ty)?|note|comment|annotator|updated_at|source|id)$/i
const tailRole = /^(\D*2|obj(ect)?|target|tail|to|dependent)$/i

export interface Argument {
  readonly role: string
  readonly id: string
}

export interface ParsedRelation {
  readonly name: string | undefined
  readonly isByNodes: boolean
  /** The head first. */
  readonly ends: readonly Argument[]
  /** The infons that neither name it nor cite an argument. */
  readonly others: Infons
}

/** `isArgument` says whether an infon's key is a type of the document's mentions, or its value one of their ids. */
export function parseRelation(
  { infons, nodes }: Relation,
  isArgument: (infon: Argument) => boolean,
): ParsedRelation {
  const nameKey = findInfon(infons, nameKeys)
  const candidates = Object.entries(infons)
    .map(([role, value]) => ({ role, id: spellInfon(value) }))
    .filter(({ role, id }) => id && role !== nameKey && !sideKeys.test(role))
  const numbered = candidates.filter(
    ({ role }) =>
      /^\D+[12]$/.test(role) &&
      ['1', '2'].every((number) => Object.hasOwn(infons, role.slice(0, -1) + number)),
  )
  const cited = [numbered.filter(isArgument), numbered, candidates.filter(isArgument), candidates].find(
    ({ length }) => length === 2,
  )
  // PubTator 3 adds one node, which cites no annotation.
  const isByNodes = nodes.length > 1 || !cited
  const ends = isByNodes ? nodes.map(({ refid = '', role = '' }) => ({ role, id: refid })) : cited
  const [first, second] = ends.map(({ role }) => tailRole.test(role))
  const isUsed = (key: string) => key === nameKey || (!isByNodes && ends.some(({ role }) => role === key))
  return {
    name: nameKey && spellInfon(infons[nameKey]),
    isByNodes,
    ends: first && !second ? ends.toReversed() : ends,
    others: Object.fromEntries(
      Object.entries(infons).filter(([key, value]) => !isUsed(key) && spellInfon(value)),
    ),
  }
}
