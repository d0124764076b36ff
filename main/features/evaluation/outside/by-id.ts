/**
 * Matching `id<TAB>label` lines to the test pairs. Pairs with no id of their own are numbered by their place,
 * which differs between an export of the project and the test file alone. The answers show which they cite.
 */
import type { DocumentRecord } from '../../../../shared/corpus.ts'
import { fileError } from '../../../../shared/errors.ts'
import { plural } from '../../../../shared/text.ts'
import type { RatedAnswer } from '../../../formats/answer-table.ts'
import { pairRows, type PairRow } from '../../../formats/common/pairs.ts'
import {
  inTextOrder,
  isScored,
  warningOf,
  type Matched,
  type OutsidePrediction,
  type Unscored,
} from './matching.ts'

export function matchById(
  file: string,
  answers: readonly RatedAnswer[],
  documents: readonly DocumentRecord[],
  unscored: Unscored,
): Matched {
  const tests = documents.filter(({ split }) => split === 'test')
  const numberings = [
    { numbering: 'an export of the project', ...getReading(answers, documents) },
    { numbering: 'the test split', ...getReading(answers, tests) },
  ]
  const {
    matched,
    unknown,
    unanswered: gaps,
    untested,
    byPlace,
    numbering,
  } = numberings.reduce((best, next) =>
    (next.matched.size - best.matched.size || best.unknown.length - next.unknown.length) > 0 ? next : best,
  )
  const [firstUnknown] = unknown
  const open = gaps.filter(({ pair }) => isScored(unscored, pair.ref))
  // A file may leave out the sealed part as a whole.
  const unanswered = unscored.sealed.isDisjointFrom(matched)
    ? open
    : gaps.filter(({ pair }) => !unscored.disputed.has(pair.ref ?? -1))
  const [gap] = unanswered
  if (firstUnknown) {
    const others = unknown.length > 1 ? `, nor ${plural(unknown.length - 1, 'more id')} of this file` : ''
    const hint = gap ? `; one that it lacks is ${gap.id}` : ''
    throw fileError({
      file,
      line: firstUnknown.line,
      cause: `no test pair has the id ${firstUnknown.id}${others}${hint}.`,
    })
  }
  if (matched.size === 0)
    throw fileError({ file, cause: `none of its ids is a test pair's${gap ? `, such as ${gap.id}` : ''}.` })
  // If some pairs are unanswered, another numbering could match by accident and be scored against the wrong pairs.
  if (gap && byPlace)
    throw fileError({
      file,
      cause: `the test pairs have no ids of their own and are numbered by their place, so all must be answered, but ${plural(unanswered.length, 'is', 'are')} not, such as ${gap.id}; or give the predictions in a format that has the sentences.`,
    })
  const warnings = [
    byPlace &&
      `The test pairs have no ids of their own, so the answers were matched by their place in ${numbering}.`,
    untested > 0 && warningOf.untested(untested),
  ]
  return {
    answers: matched,
    unpaired: [],
    unansweredWarning: open[0] && warningOf.unanswered(open.length, `id ${open[0].id}`),
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  }
}

/** Matches the answers to the ids that an export of these documents would give the pairs. */
function getReading(answers: readonly RatedAnswer[], documents: readonly DocumentRecord[]) {
  const rows = [...pairRows(documents.map((document) => ({ kind: 'document', document })))]
  const byId = new Map(rows.map((row) => [row.id, row]))
  const matched = new Map<number, OutsidePrediction[]>()
  const unknown: RatedAnswer[] = []
  let [untested, byPlace] = [0, false]
  for (const answer of answers) {
    const row = byId.get(answer.id)
    if (!row) unknown.push(answer)
    else if (row.pair.ref === undefined) untested++
    else {
      const said = { relationClass: inTextOrder(answer.relationClass, row), confidence: answer.confidence }
      matched.set(row.pair.ref, [...(matched.get(row.pair.ref) ?? []), said])
      byPlace ||= row.id !== row.pair.id?.trim()
    }
  }
  // A pair with several relations has a row for each.
  const open = rows.filter(({ pair: { ref } }) => ref !== undefined && !matched.has(ref))
  const unanswered = [...Map.groupBy(open, ({ pair }) => pair).values()].flatMap((own): PairRow[] =>
    own.slice(0, 1),
  )
  return { matched, unknown, unanswered, untested, byPlace }
}
