/** What the reader says of its mapping: what it assumed, what it leaves out, and why it refuses a file. */
import { describeCounting, roleNames, type RecordRole } from '../../../shared/mapping.ts'
import { isFlat, marksPairs } from './flat.ts'
import { isNamed, suggests } from './hints.ts'
import { mapsMentions } from './mentions.ts'
import { getKeys, getLists } from './paths.ts'
import { findRelationList } from './rows.ts'
import type { Survey } from './survey.ts'

const listAll = (parts: readonly string[]) => new Intl.ListFormat('en-GB').format(parts)
const quote = (path: string) => `"${path.slice(0, 60)}"`
const quoteSome = (paths: readonly string[]) =>
  listAll([...paths.slice(0, 12).map(quote), ...(paths.length > 12 ? ['others'] : [])])
const advice = 'Choose the roles of its fields in the import preview, or in a mapping file.'

export function findRefusal({ mapping, sample, opening, isInferred }: Survey): string | undefined {
  const { roles } = mapping
  const keys = [...new Set(sample.fields.map((path) => getKeys(path)[0] ?? path))]
  if (keys.length === 0) return 'it holds no records with fields.'
  const text = roles.text ?? roles.taggedText
  const hasFields = `its records have the fields ${quoteSome(keys)}`
  if (!isInferred) {
    if (text !== undefined && !sample.fields.includes(text))
      return `the mapping takes the text from ${quote(text)}, but ${hasFields}.`
    return text === undefined && !isFlat(mapping) ? 'no field has the role of the text.' : undefined
  }
  // One object with some prose in it is more often a description of the data than a document.
  const isDescription =
    opening.length === 1 && isFlat(mapping) && roles.relation === undefined && !isNamed(text ?? '', 'text')
  if (roles.head === undefined && (text === undefined || isDescription))
    return `${hasFields}, among which Relata finds neither a text nor a head, a relation and a tail. ${advice}`

  const used = Object.values(roles).map((path) => getKeys(path)[0])
  const unexplained = sample.lists.filter(
    ({ path, columns }) => columns.length > 0 && !used.includes(getKeys(path)[0]) && !suggests(path, 'guess'),
  )
  const relations = unexplained.find(({ path, columns }) => suggests(path, 'relations') && columns.length > 1)
  if (relations && findRelationList(mapping) === undefined)
    return `${quote(relations.path)} seems to list relations, but their heads and tails are neither in the text nor among its mentions. ${advice}`
  if (!isFlat(mapping) || (roles.head ?? roles.headStart) !== undefined) return undefined
  if (roles.relation !== undefined && !marksPairs(opening, roles))
    return `${quote(roles.relation)} seems to be a label, but no field or tag gives a head and a tail. ${advice}`
  const numbered = sample.lists
    .flatMap(({ columns }) => columns)
    .find(({ path, kind }) => kind === 'integer' && /(ner|tags?|labels)\[\]$/i.test(path))
  if (numbered && getLists(text ?? '').length > 0)
    return `${quote(numbered.path)} seems to hold tags as numbers, and the file does not say what they stand for. Import the data set's Parquet file, or name them as "classes" in a mapping file.`
  const mentions = unexplained.find(({ path, columns }) => {
    const integers = columns.filter(({ kind }) => kind === 'integer').length
    return columns.length > 2 && integers > 1 && (suggests(path, 'mentions') || integers < columns.length)
  })
  return (
    mentions &&
    `${quote(mentions.path)} seems to list mentions, but its offsets do not fit the text, however they are counted. ${advice}`
  )
}

export function listNotes(survey: Survey): string[] {
  const { mapping, sample, isInferred, rivalCounting, isDirectionAssumed } = survey
  const { roles, counting } = mapping
  const mapped = Object.entries(roles) as [RecordRole, string][]
  const absent = mapped
    .map(([, path]) => path)
    .filter((path) => !sample.fields.includes(path.replace(/#1?$/, '')) && !path.includes('#'))
  const list = findRelationList(mapping)
  const [head, unread] = [
    roles.head ?? roles.headKey ?? roles.headStart,
    isFlat(mapping) ? [] : listUnreadFields(survey),
  ]
  const isByName = list && (roles.headStart ?? roles.headKey) === undefined
  return [
    isInferred && mapping.records !== undefined && `The records were taken from ${quote(mapping.records)}.`,
    isInferred &&
      `From their contents, Relata read ${listAll(mapped.map(([role, path]) => `${quote(path)} as ${roleNames[role].replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase())}`))}.`,
    !isInferred &&
      absent.length > 0 &&
      `The mapping names ${quoteSome(absent)}, which the first records do not have.`,
    counting && `Offsets were read as ${describeCounting(counting)}.`,
    rivalCounting &&
      `The file does not spell out its mentions, and its offsets would also fit as ${describeCounting(rivalCounting)}. Check the mentions' edges.`,
    isDirectionAssumed &&
      head !== undefined &&
      `Nothing says which end of a relation is the head, so the first, ${quote(head)}, was taken.`,
    isByName &&
      'Relations give only names. Where a name occurs more than once, the closest occurrences were paired.',
    list !== undefined &&
      roles.relation === undefined &&
      !mapping.relation &&
      'No field names a relation, so the pairs are unlabelled.',
    list &&
      !mapping.unlisted &&
      (roles.relation ?? mapping.relation) &&
      `Two mentions that a record does not relate were taken as "no relation"${mapsMentions(mapping) ? '' : ', and its only mentions are those of its relations'}.`,
    unread.length > 0 && `Passed over ${quoteSome(unread)}.`,
  ].filter((note) => typeof note === 'string' && note !== '') as string[]
}

/** The fields that stand beside the mapped ones in a list. Whole lists that are left out are counted as they are read. */
function listUnreadFields({ mapping, sample }: Survey): string[] {
  const used = Object.values(mapping.roles)
  const usedKeys = new Set(used.map((path) => getKeys(path).join('.')))
  const getTuple = (path: string) => /^(.*)\[\d+\]$/.exec(path)?.[1]
  return sample.fields.filter((path, at, all) => {
    const [list] = getLists(path)
    if (
      list === undefined ||
      path.endsWith('#') ||
      used.includes(path) ||
      !used.some((other) => getLists(other)[0] === list)
    )
      return false
    if (getTuple(path) !== undefined && used.some((other) => getTuple(other) === getTuple(path)))
      return !path.endsWith('[-1]')
    const key = getKeys(path).join('.')
    return !usedKeys.has(key) && all.findIndex((other) => getKeys(other).join('.') === key) === at
  })
}
