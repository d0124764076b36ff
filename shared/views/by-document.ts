/** The scores of a run that relates a document's entities, as DocRED and CDR are scored. */
import { z } from 'zod'
import { countedEstimate, type CountedEstimate } from '../metrics/types.ts'
import { plural } from '../text.ts'

/** All are directed micro F1, whatever the project's metric. A score is null where it has no gold fact. */
export const documentScores = z.object({
  documents: z.int().nonnegative(),
  all: countedEstimate.nullable(),
  /** Also null without training facts. Its `hits` and `predicted` are without the hits that the training split has. */
  ign: countedEstimate.nullable(),
  within: countedEstimate.nullable(),
  across: countedEstimate.nullable(),
})
export type DocumentScores = z.infer<typeof documentScores>

export const documentScoreNames = {
  all: 'F1',
  ign: 'Ign F1',
  within: 'F1 within a sentence',
  across: 'F1 across sentences',
} as const
type DocumentScoreKey = keyof typeof documentScoreNames

export const listDocumentScores = (
  scores: DocumentScores,
): (CountedEstimate & { readonly key: DocumentScoreKey; readonly name: string })[] =>
  (Object.keys(documentScoreNames) as DocumentScoreKey[]).flatMap((key) => {
    const estimate = scores[key]
    return estimate ? [{ ...estimate, key, name: documentScoreNames[key] }] : []
  })

export const titleDocumentScores = ({ documents }: DocumentScores): string =>
  `By document, on ${plural(documents, 'test document')}`

export const documentScoresNote =
  'Ign F1 leaves out of the precision the hits that the training split has under the same names. A fact is within a sentence if one sentence mentions both its entities.'
