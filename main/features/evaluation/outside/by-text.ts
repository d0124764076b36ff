/** Matching a labelled corpus to the test pairs, by their text and the places of their mentions in it. */
import type { DocumentRecord } from '../../../../shared/corpus.ts'
import { fileError } from '../../../../shared/errors.ts'
import { noRelation, type RelationClass } from '../../../../shared/relations.ts'
import { plural } from '../../../../shared/text.ts'
import { listSentences } from '../../../formats/common/items.ts'
import { isScored, warningOf, type Matched, type ProjectDocument, type Unscored } from './matching.ts'
import { byPlace, placedPairs, textKey, getWhole, type PlacedPair } from './places.ts'
import { locateUnpaired } from './unpaired.ts'

export function matchByText(
  file: string,
  predicted: readonly DocumentRecord[],
  documents: readonly ProjectDocument[],
  unscored: Unscored,
): Matched {
  const answers = predicted.flatMap(placedPairs).filter(({ said }) => said.length > 0)
  if (answers.length === 0 && !predicted.some(({ complete }) => complete))
    throw fileError({ file, cause: 'it labels no pair of mentions, so it holds no predictions.' })
  const answersAt = byPlace(answers)
  // If a format lists only the relations of a text, every other pair in that text is predicted as "no relation".
  const completeTexts = new Set(
    predicted
      .filter(({ pairing }) => pairing === 'all')
      .flatMap((document) =>
        [getWhole(document), ...listSentences(document)].map((span) => textKey(document, span)),
      ),
  )

  const partners = pairCopies(predicted, documents)
  const mayAnswer = (answer: PlacedPair, pair: PlacedPair) =>
    (partners.get(pair.document) ?? answer.document) === answer.document

  const ours = documents.flatMap(placedPairs)
  const tested = ours.filter(({ ref }) => ref !== undefined)
  const used = new Set<PlacedPair>()
  const said = new Map<PlacedPair, RelationClass[]>()
  for (const pair of tested) {
    // Copies of a sentence are told apart by their ids, or else take their answers in order.
    const candidates = pair.places
      .flatMap((place) => answersAt.get(place) ?? [])
      .filter((each) => mayAnswer(each, pair))
    const answer =
      candidates.find((each) => each.id !== undefined && each.id === pair.id && !used.has(each)) ??
      candidates.find((each) => !used.has(each)) ??
      candidates[0]
    if (answer) used.add(answer)
    if (answer) said.set(pair, [...answer.said])
    else if (pair.frames.some(({ key }) => completeTexts.has(key))) said.set(pair, [noRelation])
  }

  const [testedAt, oursAt] = [byPlace(tested), byPlace(ours)]
  const others: PlacedPair[] = []
  let untested = 0
  for (const answer of answers.filter((each) => !used.has(each))) {
    const pair = answer.places
      .flatMap((place) => testedAt.get(place) ?? [])
      .find((each) => mayAnswer(answer, each))
    const known = answer.places.flatMap((place) => oursAt.get(place) ?? [])
    // A file of all the project's pairs also answers the training split's copy of a test sentence.
    const isForCopy = pair && known.some(({ ref }) => ref === undefined)
    if (pair && !isForCopy) said.get(pair)?.push(...answer.said)
    else if (!pair && answer.said.some(({ relation }) => relation !== null)) others.push(answer)
    else if (known.length > 0) untested++
  }
  const { falsePositives, unannotated, ...located } = locateUnpaired(others, documents, ours)
  if (said.size + falsePositives.length === 0)
    throw fileError({ file, cause: "none of its pairs has a test pair's sentence and mentions." })

  const { inProject = [], unknown = [] } = Object.groupBy(located.untested, ({ places }) =>
    places.some((place) => oursAt.has(place)) ? 'inProject' : 'unknown',
  )
  untested += inProject.length
  const unanswered = tested.filter((pair) => isScored(unscored, pair.ref) && !said.has(pair))
  // Beside a seal, the example might be a prediction on sealed text.
  const example = unannotated[0] && unscored.sealed.size === 0 ? `, such as ${unannotated[0].name}` : ''
  const warnings = [
    unannotated[0] &&
      `Not scored: ${plural(unannotated.length, 'relation')} between spans that nobody has labelled${example}. Their test text is not completely annotated, so they may be right or wrong.`,
    unknown[0] &&
      `Passed over ${plural(unknown.length, 'relation')} in text that is not tested on, such as between ${unknown[0].name}.`,
    untested > 0 && warningOf.untested(untested),
  ]
  return {
    answers: new Map(
      said
        .entries()
        .flatMap(([{ ref }, relationClasses]) =>
          ref === undefined
            ? []
            : [[ref, relationClasses.map((relationClass) => ({ relationClass }))] as const],
        ),
    ),
    unpaired: falsePositives,
    unansweredWarning: unanswered[0] && warningOf.unanswered(unanswered.length, unanswered[0].name),
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  }
}

/**
 * Where the file has as many copies of a text as the test split, they go together in order. A copy that leaves a pair out
 * then says "no relation", whatever the other copies say.
 */
function pairCopies(
  predicted: readonly DocumentRecord[],
  documents: readonly ProjectDocument[],
): Map<DocumentRecord, DocumentRecord | undefined> {
  const groupByText = (some: readonly DocumentRecord[]) =>
    Map.groupBy(some, (document) => textKey(document, getWhole(document)))
  const given = groupByText(predicted.filter(({ pairing }) => pairing === 'all'))
  const tested = groupByText(documents.filter(({ testSentences }) => testSentences.length > 0))
  return new Map(
    tested.entries().flatMap(([key, copies]) => {
      const own = given.get(key) ?? []
      if (copies.length < 2 || own.length !== copies.length) return []
      return copies.map(
        (copy, at) => [copy, own.find(({ id }) => id !== undefined && id === copy.id) ?? own[at]] as const,
      )
    }),
  )
}
