/**
 * Whether a document without arrows says "no relation", or was never annotated for relations. Annotation tools
 * write both alike, so the import as a whole must tell.
 */
import type { DocumentRecord } from '../../../shared/corpus.ts'
import type { Silence } from '../../../shared/mapping.ts'
import { plural } from '../../../shared/text.ts'
import type { SilenceCounts } from '../../../shared/views/corpus.ts'

/**
 * A run of documents without arrows counts as unannotated if it is at least this long and this improbable. Related
 * sentences come in clusters, so even a finished corpus has long gaps: a run in the middle needs stronger evidence.
 */
const proof = {
  atEitherEnd: { documents: 10, probability: 1e-3 },
  inTheMiddle: { documents: 20, probability: 1e-6 },
}

/** Whether a document has an arrow. Undefined if a missing arrow would not mean "no relation" there anyway. */
export function hasArrow({ complete, mentions, pairs }: DocumentRecord): boolean | undefined {
  if (pairs.some(({ labels }) => labels.length > 0)) return complete ? true : undefined
  return complete && mentions.length > 1 ? false : undefined
}

export interface SilenceDecision {
  /** The positions of the documents whose pairs are unlabelled, ascending. */
  readonly unlabelled: readonly number[]
  readonly counts: SilenceCounts
}

/**
 * Decides which documents are unlabelled. `arrows` holds each defined result of `hasArrow`, in the order of the import.
 * The user's answer applies to every document without arrows. Without an answer, such documents mean "no relation"
 * where they are scattered among annotated ones.
 */
export function judgeSilence(arrows: readonly boolean[], answer?: Silence): SilenceDecision {
  const withArrows = arrows.filter(Boolean).length
  const stretches = silentStretches(arrows)
  const unannotated = stretches.filter((stretch) => isUnannotated(stretch, arrows.length, withArrows))
  const inStretches = unannotated.reduce((sum, { length }) => sum + length, 0)
  const chosen = answer === undefined ? unannotated : answer === 'unlabelled' ? stretches : []
  return {
    unlabelled: chosen.flatMap(({ start, length }) => Array.from({ length }, (_, index) => start + index)),
    counts: { withArrows, unannotated: inStretches, scattered: arrows.length - withArrows - inStretches },
  }
}

/** What was assumed, for an import's notes. Where the user answered, nothing was. */
export function silenceNotes(
  { withArrows, unannotated, scattered }: SilenceCounts,
  answer?: Silence,
): string[] {
  if (answer !== undefined) return []
  return [
    unannotated > 0 &&
      (withArrows === 0
        ? `No relation is marked anywhere in this import, so the pairs of ${plural(unannotated, 'document')} are unlabelled, not "no relation".`
        : `No relation is marked in long stretches of this import, so the pairs of ${plural(unannotated, 'document')} there are unlabelled, not "no relation".`),
    scattered > 0 &&
      `The pairs of ${plural(scattered, 'document')} with no relation marked, among ${withArrows.toLocaleString('en')} with some, were taken as "no relation".`,
  ].filter((note) => note !== false)
}

interface Stretch {
  readonly start: number
  length: number
}

function silentStretches(arrows: readonly boolean[]): Stretch[] {
  const stretches: Stretch[] = []
  for (const [position, arrow] of arrows.entries()) {
    if (arrow) continue
    const last = stretches.at(-1)
    if (last && last.start + last.length === position) last.length++
    else stretches.push({ start: position, length: 1 })
  }
  return stretches
}

function isUnannotated({ start, length }: Stretch, documents: number, withArrows: number): boolean {
  if (withArrows === 0) return true
  const atEnd = start === 0 || start + length === documents
  const needed = atEnd ? proof.atEitherEnd : proof.inTheMiddle
  if (length < needed.documents) return false
  // The chance that documents with arrows, placed at random, all miss the stretch. A gap could have followed any of them.
  let probability = atEnd ? 1 : withArrows
  for (let taken = 0; taken < length; taken++)
    probability *= (documents - withArrows - taken) / (documents - taken)
  return probability < needed.probability
}
