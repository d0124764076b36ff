/** What the BioNLP shared tasks mean by brat's notation, in their `.a1`, `.a2` and `.rel` files. */
import type { MentionRecord } from '../../../shared/corpus.ts'
import type { Span } from '../../../shared/text.ts'
import { cited, getLabel, type Arrow } from '../common/graph.ts'
import { getEntity } from '../common/items.ts'
import { broken } from '../common/records.ts'

type Positions = ReadonlyMap<string, number>

/** The Bacteria Biotope tasks give a text's title and paragraphs as if they were entities. */
export const isLayout = (type: string, [first]: readonly Span[]): boolean =>
  type === 'Paragraph' || (type === 'Title' && first?.start === 0)

/**
 * An event gives an arrow from its trigger to each argument, named by the argument's role. An event with two arguments
 * and no trigger is a relation between them.
 */
export function readEvent(line: string, positions: Positions): { arrows: Arrow[]; hasTrigger: boolean } {
  const [, event = '', ...words] = line.trim().split(/\s+/)
  const parse = (word: string) => {
    const [, role = '', id = ''] =
      /^(.+):([^:]+)$/.exec(word) ?? broken(`"${word.slice(0, 40)}" is not a role with an id.`)
    return { role, position: cited(positions, id) }
  }
  const roles = words.map(parse)
  if (!/:T[^:]*$/.test(event)) {
    const [head, tail] = roles
    if (!head || !tail || roles.length > 2) broken('an event with no trigger should have two arguments.')
    return {
      arrows: [{ head: head.position, tail: tail.position, label: getLabel(event) }],
      hasTrigger: false,
    }
  }
  const head = parse(event).position
  // A role is numbered where an event has several of it.
  const arrows = roles.map(({ role, position }) => ({
    head,
    tail: position,
    label: getLabel(role.replace(/(?<=\D)\d+$/, '')),
  }))
  return { arrows: arrows.filter(({ tail }) => tail !== head), hasTrigger: true }
}

/** The positions of the mentions that an `Equiv` line joins. */
export function readEquivalence(line: string, positions: Positions): number[] {
  return line
    .trim()
    .split(/\s+/)
    .slice(2)
    .map((id) => cited(positions, id))
}

/**
 * Equivalent mentions, such as a name and its abbreviation, are one entity. The tasks annotate only one of them and
 * accept any, so each gets the others' arrows, or its pairs would be taken for "no relation".
 */
export function joinEquivalents(
  text: string,
  mentions: readonly MentionRecord[],
  arrows: readonly Arrow[],
  groups: readonly (readonly number[])[],
): Arrow[] {
  const equivalents = new Map<number, readonly number[]>()
  for (const group of groups) {
    const whole = [...new Set(group.flatMap((position) => equivalents.get(position) ?? position))]
    const members = whole.flatMap((position) => mentions[position] ?? [])
    const entity =
      members.find((member) => member.entity?.id)?.entity ?? (members[0] && getEntity(text, members[0]))
    for (const member of members) if (!member.entity?.id) member.entity = entity
    for (const position of whole) equivalents.set(position, whole)
  }
  const getKey = ({ head, tail, label }: Arrow) => `${head} ${tail} ${label?.relation ?? ''}`
  // Two events may share a trigger and an argument.
  const all = new Map(arrows.map((arrow) => [getKey(arrow), arrow]))
  for (const { head, tail, label } of arrows) {
    if (equivalents.get(head)?.includes(tail)) continue
    for (const from of equivalents.get(head) ?? [head])
      for (const to of equivalents.get(tail) ?? [tail]) {
        const copy = { head: from, tail: to, label: label && { ...label, extra: undefined } }
        if (!all.has(getKey(copy))) all.set(getKey(copy), copy)
      }
  }
  return [...all.values()]
}
