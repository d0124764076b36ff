/** Reads one record as a document, by a mapping. */
import type { AssertionRecord, DocumentRecord, MentionRecord } from '../../../shared/corpus.ts'
import type { Mapping } from '../../../shared/mapping.ts'
import { classKey } from '../../../shared/relations.ts'
import { byPosition, hull, overlaps } from '../../../shared/text.ts'
import { parseSplit } from '../../../shared/splits.ts'
import { collectFields } from '../common/fields.ts'
import { listPairs, type Arrow } from '../common/graph.ts'
import { getSurface } from '../common/items.ts'
import { closestTwo } from '../common/pairs.ts'
import { broken, type EachPart } from '../common/records.ts'
import { markChecked } from '../common/unmarked.ts'
import { ends } from '../tables/columns.ts'
import type { RowLabelReader } from '../tables/labels.ts'
import { readBody, type Body } from './body.ts'
import { mapsMentions, readMentions, withoutNested, type Listed } from './mentions.ts'
import { getKeys, getLists, isList, isObject, select } from './paths.ts'
import { readLinks, type Link } from './relations.ts'
import { findList, findRelationList, readRows } from './rows.ts'
import { getNameKey } from './spans.ts'

export function readDocument(
  record: unknown,
  mapping: Mapping,
  labels: RowLabelReader,
  eachPart: EachPart,
): DocumentRecord {
  const body = readBody(record, mapping.roles)
  if (!body.text.trim()) broken('the text is missing or empty.')
  const relationList = findRelationList(mapping)
  const isOnePair = relationList === ''
  let brokenParts = 0
  const each: EachPart = (parts, convert) => {
    const sound = eachPart(parts, convert)
    brokenParts += parts.length - sound.length
    return sound
  }
  const listed = readMentions(record, body, mapping, each)
  // A record that is one pair has nothing left if that pair is broken.
  const links = readLinks(
    record,
    { body, listed, mapping },
    labels,
    isOnePair ? (all, read) => all.map(read) : each,
  )
  const graph = buildGraph(body.text, listed, links)
  const document = { ...describeRecord(record, body, mapping), ...graph.parts }
  const { id, mentions, pairs } = document

  if (isOnePair) {
    const sentences = document.sentences ?? [{ start: 0, end: body.text.length }]
    return { ...document, pairing: 'given', sentences, pairs: pairs.map((pair) => ({ ...pair, id })) }
  }
  const hasRelations = hasList(record, relationList)
  if (mentions.length === 0) {
    const mentionField = mapping.roles.tags ?? mapping.roles.taggedText ?? findList(mapping, 'mention')
    const isChecked = brokenParts === 0 && mapsMentions(mapping) && hasList(record, mentionField)
    const bare = { ...document, pairing: 'raw' } as const
    return isChecked ? markChecked(bare) : bare
  }
  const complete = hasRelations && brokenParts === 0 && graph.isExact && mapping.unlisted !== 'unlabelled'
  return { ...document, pairing: 'all', complete }
}

/** Whether a record has a list, even an empty one. Without it, nobody has looked for what it would hold. */
function hasList(record: unknown, path: string | undefined): boolean {
  if (path === undefined) return false
  const holder = getLists(path)[0]?.slice(0, -2) ?? path
  return select(record, holder).some(({ value }) => isList(value) || isObject(value) || holder === path)
}

function describeRecord(record: unknown, { text, tokens, parts }: Body, mapping: Mapping) {
  const [{ cells } = broken('the record is empty.')] = readRows(record, '', mapping)
  const [split] = cells('split')
  const used = Object.values(mapping.roles)
    .filter((path) => path !== mapping.roles.title)
    .map((path) => getKeys(getLists(path)[0] ?? path).join('.'))
  const copiesText = (value: string) =>
    value.length >= text.length / 2 && getNameKey(value) === getNameKey(text)
  const fields = Object.entries((isObject(record) && collectFields(record, used)) || {}).filter(
    ([, value]) => !copiesText(value),
  )
  return {
    id: cells('id')[0],
    name: cells('name')[0],
    split:
      (split && (parseSplit(split) ?? broken(`the split "${split}" is not train, dev or test.`))) ||
      undefined,
    fields: fields.length > 0 ? Object.fromEntries(fields) : undefined,
    text,
    sentences: tokens && [...parts],
  }
}

/**
 * Joins the listed mentions with those that only relations give. `isExact` says that the pairs without an arrow are
 * surely unrelated, which a relation between names or entities leaves open for their other mentions.
 */
function buildGraph(text: string, listed: readonly Listed[], links: readonly Link[]) {
  const byPlace = new Map<string, MentionRecord>()
  const getPlace = ({ spans }: MentionRecord) => spans.map(({ start, end }) => `${start}-${end}`).join()
  function keep(mention: MentionRecord, type = ''): MentionRecord {
    const kept = byPlace.get(getPlace(mention)) ?? mention
    byPlace.set(getPlace(mention), kept)
    kept.type ||= mention.type || type
    return kept
  }
  for (const mention of listed.flatMap(({ mentions }) => mentions)) keep(mention)

  const areEntities = links.some((link) => ends.some((end) => link[end].given === 'entity'))
  const offered = links.flatMap((link) =>
    ends.flatMap((end) => link[end].mentions.map(({ spans }) => hull(spans))),
  )
  const narrow = (all: MentionRecord[]) => {
    const free = withoutNested(all, offered)
    const kept = free.filter((mention) => byPlace.has(getPlace(mention)))
    return kept.length > 0 ? kept : free
  }
  const drawn = (areEntities ? [] : links).map(({ head, tail, labels }) => {
    const near = closestTwo(narrow(head.mentions), narrow(tail.mentions))
    const [from, to] = overlaps(hull(near[0].spans), hull(near[1].spans))
      ? closestTwo(head.mentions, tail.mentions)
      : near
    const isByName = head.given === 'name' || tail.given === 'name'
    return { from: keep(from, head.type), to: keep(to, tail.type), labels, isByName }
  })
  const assertions = areEntities ? listAssertions(text, listed, links) : undefined

  const mentions = [...byPlace.values()].sort((a, b) => byPosition(hull(a.spans), hull(b.spans)))
  const positions = new Map(mentions.map((mention, at) => [mention, at]))
  const arrows = new Map<string, Arrow>()
  for (const { from, to, labels } of drawn) {
    const [head = 0, tail = 0] = [positions.get(from), positions.get(to)]
    for (const label of labels.length > 0 ? labels : [undefined])
      arrows.set([head, tail, label && classKey(label), label?.annotator].join(), { head, tail, label })
  }
  const pairs = listPairs([...arrows.values()])
  const getName = (mention: MentionRecord) => getNameKey(getSurface(text, mention))
  const byName = drawn.some(({ isByName }) => isByName) ? Map.groupBy(mentions, getName) : undefined
  const isRepeated = (mention: MentionRecord) => (byName?.get(getName(mention))?.length ?? 0) > 1
  const isExact =
    !areEntities &&
    pairs.every(({ labels }) => labels.length > 0) &&
    !drawn.some(({ from, to, isByName }) => isByName && (isRepeated(from) || isRepeated(to)))
  return { parts: { mentions, pairs, assertions }, isExact }
}

/** Makes one entity of the mentions that share a key, and gives the relations between those entities. */
function listAssertions(text: string, listed: readonly Listed[], links: readonly Link[]): AssertionRecord[] {
  const getEntity = (mention: MentionRecord) => mention.entity ?? { name: getSurface(text, mention) }
  for (const same of Map.groupBy(listed, ({ key }) => key).values()) {
    const mentions = same.flatMap((each) => each.mentions)
    const [entity] = mentions.map(getEntity).sort((a, b) => b.name.length - a.name.length)
    for (const mention of mentions) mention.entity = entity
  }
  return links.flatMap(({ labels, ...link }) => {
    const [head, tail] = ends.flatMap((end) => link[end].mentions.slice(0, 1).map(getEntity))
    return labels.flatMap(({ relation, reversed }) =>
      relation === null || !head || !tail
        ? []
        : [{ head: reversed ? tail : head, relation, tail: reversed ? head : tail }],
    )
  })
}
