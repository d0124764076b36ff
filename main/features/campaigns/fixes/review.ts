/** Listing the open fixes, and taking or declining them. */
import type { FixChange } from '../../../../shared/campaigns.ts'
import { RelataError } from '../../../../shared/errors.ts'
import { createRelationNamer } from '../../../../shared/relations.ts'
import { overlaps, plural, shift, slice } from '../../../../shared/text.ts'
import type { FixView, FixesAnswered, Page } from '../../../../shared/views/campaigns.ts'
import type { MarkedSpan } from '../../../../shared/views/teaching.ts'
import { closeFix, listOpenFixes, type StoredFix } from '../../../store/campaigns/fixes.ts'
import { readRelations, updateClass, type StoredRelation } from '../../../store/corpus/relations.ts'
import { sentenceRow } from '../../../store/corpus/sentences.ts'
import { hasLabelledPair } from '../../../store/entities/dependence.ts'
import { createTypeTranslator } from '../../../store/entities/type-renamings.ts'
import { act } from '../../../store/history/history.ts'
import type { Store } from '../../../store/store.ts'
import { applyFix, findFixedMention, readSecondSentence } from './apply.ts'
import { fixKey } from './collect.ts'

/** The first of some equal fixes, with them all. */
interface OpenFix extends StoredFix {
  readonly copies: readonly StoredFix[]
}

function groupOpenFixes(store: Store): OpenFix[] {
  const groups = Map.groupBy(listOpenFixes(store), fixKey).values()
  return [...groups.flatMap((copies) => copies.slice(0, 1).map((first) => ({ ...first, copies })))]
}

/** The change in the present names of types and relations. */
function updateNames(
  store: Store,
  relations: readonly StoredRelation[],
  { change, mergedAt }: StoredFix,
): FixChange {
  const { toCurrent } = createTypeTranslator(store, mergedAt)
  const update = (mention: MarkedSpan) => ({ ...mention, type: toCurrent(mention.type) ?? '' })
  const mention = update(change.mention)
  if (change.kind === 'change') return { ...change, mention, to: update(change.to) }
  if (change.kind !== 'pair') return { ...change, mention }
  return {
    ...change,
    mention,
    second: update(change.second),
    labels: change.labels.map((label) => updateClass(relations, label)),
  }
}

function viewFix(
  store: Store,
  relations: readonly StoredRelation[],
  fix: StoredFix,
): Pick<FixView, 'text' | 'first' | 'second' | 'description'> {
  const change = updateNames(store, relations, fix)
  const { mention } = change
  let { text } = sentenceRow(store, fix.sentenceId)
  const quote = (span: MarkedSpan) => `“${slice(text, span)}”`
  const spell = (span: MarkedSpan) => (span.type ? `${quote(span)} (${span.type})` : quote(span))
  const warn = () => {
    const stored = findFixedMention(store, fix.sentenceId, mention)
    return stored && hasLabelledPair(store, stored.id) ? ' Its labelled pairs are set aside.' : ''
  }
  switch (change.kind) {
    case 'add':
      return { text, first: mention, description: `Add ${spell(mention)}.` }
    case 'reject':
      return { text, first: mention, description: `Reject ${spell(mention)}.${warn()}` }
    case 'change': {
      const description = `Change ${spell(mention)} to ${spell(change.to)}.${overlaps(mention, change.to) ? '' : warn()}`
      return { text, first: change.to, description }
    }
    case 'pair': {
      let { second } = change
      if (change.sentencesOn > 0) {
        text += change.sentencesOn === 1 ? ' ' : ' … '
        second = shift(second, text.length)
        text += readSecondSentence(store, fix.sentenceId, change).text
      }
      const nameRelation = createRelationNamer(relations)
      const said = change.labels.map(({ relation, reversed }) =>
        relation === null
          ? 'no relation'
          : (reversed ? [second, mention] : [mention, second]).map(quote).join(` ${nameRelation(relation)} `),
      )
      const parts = [
        `Add the pair of ${spell(mention)} and ${spell(second)}${said.length > 0 ? `, labelled: ${said.join('; ')}` : ''}.`,
        (change.unsure || change.note) && `It is flagged${change.note && `: “${change.note}”`}.`,
      ]
      return { text, first: mention, second, description: parts.filter(Boolean).join(' ') }
    }
  }
}

export function listFixes(store: Store, offset = 0, limit = Infinity): Page<FixView> {
  const open = groupOpenFixes(store)
  const relations = readRelations(store)
  const items = open.slice(offset, offset + limit).map((fix) => ({
    id: fix.id,
    kind: fix.change.kind,
    annotators: [...new Set(fix.copies.map(({ annotator }) => annotator))],
    ...viewFix(store, relations, fix),
  }))
  return { count: open.length, items }
}

/** Whether different people made different fixes to the same words. */
const contradict = (one: OpenFix, other: OpenFix) =>
  one.change.kind !== 'pair' &&
  other.change.kind !== 'pair' &&
  overlaps(one.change.mention, other.change.mention) &&
  !one.copies.some(({ annotator }) => other.copies.some((copy) => copy.annotator === annotator))

function listUncontradicted(open: readonly OpenFix[]): OpenFix[] {
  return [...Map.groupBy(open, ({ sentenceId }) => sentenceId).values()].flatMap((own) => {
    const contradicted = own.filter((fix) => own.some((other) => contradict(fix, other)))
    // A pair would bring in one side's mention.
    const waits = ({ change }: OpenFix) =>
      change.kind === 'pair' &&
      [change.mention, ...(change.sentencesOn === 0 ? [change.second] : [])].some((end) =>
        contradicted.some((fix) => overlaps(end, fix.change.mention)),
      )
    return own.filter((fix) => !contradicted.includes(fix) && !waits(fix))
  })
}

/** Takes or declines some fixes, in one step of the history. With no `ids` it is all, but none is taken that another contradicts. */
export function answerFixes(
  store: Store,
  ids: readonly number[] | undefined,
  answer: 'taken' | 'declined',
): FixesAnswered {
  const open = groupOpenFixes(store)
  const stray = ids?.find((id) => !open.some((fix) => fix.id === id))
  if (stray !== undefined) throw new RelataError('not-found', `Fix ${stray} is not among the open fixes.`)
  const chosen = ids
    ? open.filter(({ id }) => ids.includes(id))
    : answer === 'taken'
      ? listUncontradicted(open)
      : open
  const title = `${answer === 'taken' ? 'take' : 'decline'} ${plural(chosen.length, 'fix', 'fixes')}`
  // Pairs come last, since a mention of a later sentence may be their second.
  const inOrder = chosen.toSorted(
    (a, b) => Number(a.change.kind === 'pair') - Number(b.change.kind === 'pair'),
  )
  const relations = readRelations(store)
  act(store, { title, subject: { kind: 'corpus' } }, () => {
    for (const { sentenceId, change, copies } of inOrder)
      for (const [index, fix] of copies.entries()) {
        // Each annotator's label of a pair is their own. A mention is changed once.
        if (answer === 'taken' && (index === 0 || change.kind === 'pair'))
          applyFix(store, sentenceId, updateNames(store, relations, fix), fix.annotator)
        closeFix(store, fix.id, answer)
      }
  })
  return { answered: chosen.length, open: open.length - chosen.length }
}
